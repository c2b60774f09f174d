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

func read(space *bfs.Space, text string) ([]bfs.State, error) {
	return Read(records.NewScanner("list", strings.NewReader(text)), space)
}

func TestParse(t *testing.T) {
	space, _ := bfs.NewRange(-10, 100000, "x+1")
	for spec, want := range map[string]string{
		"all": "[]", "7,5,7": "[7 5]", "-2..1": "[-2 -1 0 1]", "0..100000:40000, 3": "[0 40000 80000 3]",
		"5,100": "[5 100]", "1..9:9223372036854775807": "[1]",
		"": "no states", "5..1": "empty", "1..5:0": "step", "0..100001": "range -10..100000", "1,000": "without commas", "1-5": "1..5",
		"0..100,000": "without commas", "1,000..2,000": "without commas", "001,002": "[1 2]",
	} {
		if got := outcome(Parse(space, spec)); !strings.Contains(got, want) {
			t.Errorf("%q gives %s, want %s", spec, got, want)
		}
	}
}

func TestRead(t *testing.T) {
	graph, _ := bfs.NewGraph([]string{"New York", "Oslo", "a,b", "007", "source"}, nil, false)
	for space, cases := range map[*bfs.Space]map[string]string{
		bfs.Classic(): {
			"5\r\n17..19 # note\r\n":            "[5 17 18 19]",
			"5, 6;7\n":                          "line 1",
			"5, 100\n1,2,3\n8 9\n\"1,000\"\n":   "[5 100 1 2 3 8 9 1000]",
			"My list\nid,Source\n1,5\n2,17.0\n": "[5 17]",
			"id,value\n1,5\n":                   "[5]",
			",0\n0,5\n":                         "line 1",
			"state\n5\n":                        "[5]",
			"1,000\n":                           "one number or a list",
			"l7\n5\n":                           "line 1",
			"5\n#N/A\n":                         "line 2",
			"# nothing\n":                       "no states",
		},
		graph: {
			"New York\n007\n\"a,b\",Oslo\n": "[0 3 2 1]",
			"source\nOslo\n":                "[4 1]",
			"name\nNew York\n":              "[0]",
			"Oslo\n7\n":                     `no node named "7"`,
		},
	} {
		for text, want := range cases {
			if got := outcome(read(space, text)); !strings.Contains(got, want) {
				t.Errorf("%q gives %s, want %s", text, got, want)
			}
		}
	}
}

func FuzzSources(f *testing.F) {
	f.Add("5,0..99:7")
	f.Add("Title\nfrom;to\n1;2\n")
	space, _ := bfs.NewRange(-20, 200, "x+1")
	f.Fuzz(func(t *testing.T, text string) {
		fromFile, _ := read(space, text)
		fromFlag, _ := Parse(space, strings.TrimLeft(text, "@"))
		for _, states := range [][]bfs.State{fromFile, fromFlag} {
			distinct := slices.Compact(slices.Sorted(slices.Values(states)))
			if len(distinct) != len(states) || slices.ContainsFunc(states, func(x bfs.State) bool { return !space.Contains(x) }) {
				t.Fatalf("%q gives %v", text, states)
			}
		}
	})
}
