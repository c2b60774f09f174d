package sources

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/records"
)

func outcome(states []bfs.State, err error) string {
	if err != nil {
		return err.Error()
	}
	return fmt.Sprint(states)
}

func parse(space *bfs.Space, spec string, opts Options) ([]bfs.State, error) {
	spans, err := Spans(space, spec, opts)
	if err != nil {
		return nil, err
	}
	return States(space, spans, false)
}

func read(space *bfs.Space, text string, opts Options) ([]bfs.State, error) {
	l := &list{Options: opts, space: space, name: "list"}
	if err := l.finish(l.read(records.NewScanner("list", strings.NewReader(text)))); err != nil {
		return nil, err
	}
	states, err := States(space, l.spans, false)
	if first, _ := space.Bounds(); space.IsGraph() { // nodes are given by their places
		for i := range states {
			states[i] -= first
		}
	}
	return states, err
}

func TestParse(t *testing.T) {
	space, _ := bfs.NewRange(-10, 100000, "x+1")
	for spec, want := range map[string]string{
		"all": "[]", "7,5,7": "[7 5]", "-2..1": "[-2 -1 0 1]", "0..100000:40000, 3": "[0 40000 80000 3]",
		"5,100": "[5 100]", "1..9:9223372036854775807": "[1]",
		"": "no states", "5..1": "empty", "1..5:0": "step", "0..100001": "range -10..100000", "1,000": "without commas", "1-5": "1..5",
		"0..100,000": "without commas", "1,000..2,000": "without commas", "001,002": "[1 2]",
	} {
		if got := outcome(parse(space, spec, Options{})); !strings.Contains(got, want) {
			t.Errorf("%q gives %s, want %s", spec, got, want)
		}
	}
}

func TestRead(t *testing.T) {
	graph, _ := bfs.NewGraph([]string{"New York", "Oslo", "a,b", "007", "source", "#go", "=1"}, nil, false)
	for space, cases := range map[*bfs.Space]map[string]string{
		bfs.Classic(): {
			"5\r\n17..19 # note\r\n":             "[5 17 18 19]",
			"5, 6;7\n":                           "line 1",
			"5, 100\n1,2,3\n8 9\n\"1,000\"\n":    "[5 100 1 2 3 8 9 1000]",
			"My list\nid,Source\n1,5\n2,17.0\n":  "[5 17]",
			"id,value\n1,5\n":                    `"id" or "value": choose with --source-column`,
			"id,lat,lon\n1,60.1,24.9\n":          "--source-column",
			"stop_id,x,y\n1,2,3\n":               "--source-column",
			"id,x,y,Nearest Node\n1,2,3,4\n":     "[4]",
			"node n\n7 1\n":                      "[7]",
			"id,n_nodes,node_type\n7,1,2\n":      "[7]",
			"zone,value\n2,4\n":                  "--source-column",
			"stop,value\n2,4\n":                  "--source-column",
			"zone,jobs\n2,4\n":                   "[2]",
			"node,zone\n2,4\n":                   "[2]",
			",value\n0,4\n":                      "[4]",
			"id,dist_to_node\n1,4\n":             "[1]",
			"id,hops_to_node\n1,4\n":             "--source-column",
			"id,centroid\n1,4\n":                 `"id" or "centroid"`,
			"node\n2\n\"\"\n3\n":                 "line 3",
			"node\n\"\"\n3\n":                    "line 2",
			"2\n\"\"\n3\n":                       "line 2",
			"name,node\n% Arabica,2\nB,3\n":      "a comment or a row",
			"name,node\n# north, by size\nB,3\n": "[3]",
			"depots\n7\n":                        "[7]",
			"\"x\"\n\"1\" 7\n\"2\" 9\n":          "[7 9]",
			"to_zone,from_zone\n7,8\n":           "[8]",
			",0\n0,5\n":                          "[5]",
			"state\n5\n":                         "[5]",
			"1,000\n":                            "one number or a list",
			"100001\n7O\nsource\n5\n":            "line 1",
			"7O\nsource\n5\n":                    "line 1",
			"l7\n5\n":                            "line 1",
			"5\n#N/A\n":                          "line 2",
			"# nothing\n":                        "no states",
		},
		graph: {
			"New York\n007\n\"a,b\",Oslo\n": "[0 3 2 1]",
			"source\nOslo\n":                "[4 1]",
			"#go\n# Oslo\n'=1\n":            "[5 6]",
			"name\nNew York\n":              "[0]",
			"Oslo\n7\n":                     `no node named "7"`,
		},
	} {
		for text, want := range cases {
			if got := outcome(read(space, text, Options{})); !strings.Contains(got, want) {
				t.Errorf("%q gives %s, want %s", text, got, want)
			}
		}
	}
}

func TestRangesAndUnknownStates(t *testing.T) {
	line, _ := bfs.NewRange(0, 10, "x+1")
	graph, _ := bfs.NewGraph([]string{"3", "1", "2", "York", "5", "7..8", "TP53"}, nil, false)
	for _, c := range []struct {
		space                *bfs.Space
		text, states, notice string
	}{
		{graph, "1..3\n7..8", "[1 2 0 5]", ""},
		{graph, "1..9:2", "[1 0 4]", `skipped 2 unknown states: "7", "9"`},
		{graph, "New York\nTP53, BRCA9\n1 2 x", "[6 1 2]", `skipped 3 unknown states: "New York", "BRCA9", "x"`},
		{graph, "My genes\nGene Symbol\nTP53", "[6]", `line 1, "My genes", as a title`},
		{graph, "a..b", "no states", `skipped 1 unknown state: "a..b"`},
		{graph, "1..99999999999", "far more numbers", ""},
		{line, "-7..20:5", "[3 8]", `skipped 4 unknown states: 4 of "-7..20:5"`},
		{line, "id,state\n#1,2\n2,3", "a comment or a row", `took "state" as the sources`},
		{graph, "school,town\nTP53,York", "--source-column", ""},
		{line, "-7..3:20\n-5..30:20\n11..12\n11\n4", "[4]", "skipped 6 unknown"},
		{line, "-9223372036854775808..9223372036854775807:4611686018427387904", "[0]", "skipped 3 unknown"},
		{line, "node\n2\n\"\"\n3", "[2 3]", "the empty cell on line 3"},
		{line, "4\n7O", "not an integer", ""},
	} {
		var notice string
		got := outcome(read(c.space, c.text, Options{SkipUnknown: true, Notice: func(message string) { notice += message }}))
		if !strings.Contains(got, c.states) || !strings.Contains(notice, c.notice) || c.notice == "" && notice != "" {
			t.Errorf("%q gives %s and %q, want %s and %q", c.text, got, notice, c.states, c.notice)
		}
		if _, err := read(c.space, c.text, Options{}); err == nil && strings.Contains(c.notice, "skipped") {
			t.Errorf("%q passes without SkipUnknown", c.text)
		}
	}
}

func FuzzSources(f *testing.F) {
	f.Add("5,0..99:7")
	f.Add("Title\nfrom;to\n1;2\n")
	space, _ := bfs.NewRange(-20, 200, "x+1")
	f.Fuzz(func(t *testing.T, text string) {
		opts := Options{SkipUnknown: len(text)%2 == 0}
		fromFile, _ := read(space, text, opts)
		fromFlag, _ := parse(space, strings.TrimLeft(text, "@"), opts)
		for _, states := range [][]bfs.State{fromFile, fromFlag} {
			distinct := slices.Compact(slices.Sorted(slices.Values(states)))
			if len(distinct) != len(states) || slices.ContainsFunc(states, func(x bfs.State) bool { return space.Check(x) != nil }) {
				t.Fatalf("%q gives %v", text, states)
			}
		}
	})
}
