package graphfile

import (
	"errors"
	"strings"
	"testing"

	"example.com/hoptable/bfs"
)

var minutesAndKm = Options{Weight: "min", Along: "km"}

func TestAlong(t *testing.T) {
	const header = "from,to,km,min\n"
	check(t, []sample{
		{text: header + "p,q,0.5,2\n", graph: "p-q:2/0.5", note: `"km" as the second measure`, opts: minutesAndKm},
		{text: header + "p,q,5,2\n", graph: "p-q:2/5", opts: Options{Weighted: true, Along: "KM"}},
		{text: header + "p,q,5,2\n", graph: "p-q:1/5", note: "hops", opts: Options{Along: "km"}},
		{text: "from,to,min,cost\np,q,2,5\n", graph: "p-q:2/5", opts: Options{Weighted: true, Along: "cost"}},
		{text: "km,farm,mill\n2.5,p,q\n", graph: "p-q:1/2.5", opts: Options{Along: "km"}},
		{text: header + strings.Repeat("1,2,9,2\n", 6000) + "1,2,7,2\n1,2,1,3\n1,2,8,2\n",
			graph: "1-2:2/7", opts: minutesAndKm},
		{text: "p q 3 4\n", graph: "p-q:4/3", opts: Options{Weight: "4", Along: "3"}},
		{text: header + "p,q,Inf,\nq,r,-1,4\nr,s,,Inf\ns,p,1,2\n",
			graph: "p-s:2/1 q r", opts: Options{Weight: "min", Along: "km", NoEdge: []string{"-1"}}},
		{text: "from;to;km;min\np;q;0,5;2\nq;r;1,250;3\n", graph: "p-q:2/0.5 q-r:3/1.25", opts: minutesAndKm},
		{text: "from;to;km;min\np;q;1,250;2\n", note: "the comma in the km", opts: minutesAndKm},
		{text: header + "p,q,,2\n", note: "has no km", opts: minutesAndKm},
		{text: header + "p,q,-5,2\n", note: `the km "-5" is negative`, opts: minutesAndKm},
		{text: header + "p,q,5,2\nq,p,6,2\n", note: "different costs", opts: minutesAndKm},
		{text: header + "p,q,5,2\n", note: "give Options.Along a name", opts: Options{Along: "miles"}},
		{text: header + "1,2,5,2\n", note: "beside those of the nodes", opts: Options{Along: "to"}},

		{text: "u,v,oneway,km,min\n1,2,-1,5,2\n2,3,no,6,3\n", graph: "2>1:2/5 2>3:3/6 3>2:3/6", opts: minutesAndKm},
		{text: "u,v,km,cost,reverse_cost\n1,2,5,2,3\n2,3,6,-1,4\n",
			graph: "1>2:2/5 2>1:3/5 3>2:4/6", opts: Options{Weighted: true, Along: "km"}},
		{text: "u,v,km,cost,reverse_cost\n1,2,5,2,3\n2,3,6,-1,4\n",
			graph: "1>2:5/2 2>1:5/3 3>2:6/4", opts: Options{Weight: "km", Along: "cost"}},
		{text: "u,v,direction,km,t_ab,t_ba\n1,2,0,5,2,3\n2,3,1,6,4,\n",
			graph: "1>2:5/2 2>1:5/3 2>3:6/4", opts: Options{Weighted: true, Along: "t_ab"}},

		{text: "u,v,cost,reverse_cost\n1,2,5,2\n", graph: "1-2:5/2", opts: Options{Weight: "3", Along: "4"}},

		{text: "p q {'KM': 9, 'km': 5, 'min': 2}\n", graph: "p-q:2/5", opts: minutesAndKm},
		{name: "g.adjlist", text: "p 1\nq {'km': 5, 'min': 2}\n", graph: "p-q:2/5", opts: minutesAndKm},
		{text: "graph { edge [km=5] p -- q [min=2] q -- r [km=inf] }", graph: "p-q:2/5 r", opts: minutesAndKm},
		{text: "graph { p -- q [min=2 miles=3] }", note: `["miles" "min"] with Options.Along`, opts: minutesAndKm},
		{text: "graph [ edge [ source 1 target 2 value 2 km 5 ] ]",
			graph: "1-2:2/5", opts: Options{Weighted: true, Along: "km"}},
		{text: kmKeys + `<data key="1">5</data></edge></graph></graphml>`,
			graph: "a-b:1/5", opts: Options{Along: "km"}},
		{text: `<gexf><graph><edges><edge source="a" target="b" min="2"/>` +
			`<edge source="b" target="c" min="3" weight="4"/></edges></graph></gexf>`,
			graph: "a-b:2/1 b-c:3/4", opts: Options{Weight: "min", Along: "weight"}},
		{text: "p sp 2 1\na 1 2 7\n", note: "leave out Options.Along", opts: Options{Weighted: true, Along: "km"}},
	})
}

func TestExactCosts(t *testing.T) {
	check(t, []sample{
		{text: "p q 0.123456789012\nq r 1e3\n", graph: "p-q:0.123456789012 q-r:1000", opts: weighted},
		{text: "p;q;1.234.567.890,12\nq;r;999999999999\n", graph: "p-q:1234567890.12 q-r:999999999999", opts: weighted},
		{text: "p q 1e-400\n", note: "not a number that a cost can be", opts: weighted},
		{text: "p q 1e-12\nq r 1e9\n", note: "from 1e-12 to 1e+09", opts: weighted},
		{text: "p q 1e-12\nq r 1e9\n", note: "Options.Decimals N", opts: weighted},
		{text: "p q 1e-12\nq r 1e9\n",
			graph: "p-q:0 q-r:1000000000", note: "rounded 1 cost to 3 decimals", opts: Options{Weighted: true,
				Decimals: new(3)}},
	})
}

func TestZones(t *testing.T) {
	const network = "<NUMBER OF NODES> 5\n<FIRST THRU NODE> 3\n<NUMBER OF LINKS> 5\n1 2 0 0 1\n2 4 0 0 1\n1 3 0 0 2\n" +
		"3 4 0 0 2\n1 4 0 0 9\n"
	for _, c := range []struct {
		name, text string
		zones      Selection
		want       bfs.Distance
	}{
		{"the file's", network, nil, 4},
		{"the user's too", network, Nodes("3"), 9},
		{"none", strings.Replace(network, "NODE> 3", "NODE> 1", 1), nil, 2},
		{"by name", "1 inn 1\ninn 4 1\n1 4 7\n", Nodes("inn", "1", "4"), 7},
	} {
		space, _, err := Read("in", strings.NewReader(c.text), Options{Weighted: true, NoThrough: c.zones})
		if err != nil {
			t.Fatal(err)
		}
		from, _ := space.State("1")
		to, _ := space.State("4")
		tree, err := space.Search(from)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := tree.Distance(to); got != c.want || err != nil {
			t.Errorf("%s: the distance is %d (%v), want %d", c.name, got, err, c.want)
		}
	}
	_, _, err := Read("in", strings.NewReader("p q\n"), Options{NoThrough: Nodes("r", "p")})
	if !errors.Is(err, bfs.ErrState) {
		t.Errorf("an unknown zone gives %v", err)
	}
}
