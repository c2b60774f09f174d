package judge

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/hoptable/bfs"
	"example.com/hoptable/table"
)

var plain = Format{Ask: "{source} {target}", Expect: "{distance}", Unreachable: "-1"}

func trial(t *testing.T, space *bfs.Space, opts Options) *Trial {
	t.Helper()
	j, err := New(t.Context(), table.Live(space, table.Options{}), opts)
	if err != nil {
		t.Fatal(err)
	}
	return j
}

func TestTheClassicCasesAreHard(t *testing.T) {
	j := trial(t, bfs.Classic(), Options{Format: plain, Cases: 200, Seed: 1})
	var up, down bfs.Distance
	falling := 0
	for _, c := range j.cases {
		if c.Source > c.Target {
			down, falling = max(down, c.distance), falling+1
		} else {
			up = max(up, c.distance)
		}
	}
	// 75000 to 100000 is 25,000 steps up, or one move more by way of 50000.
	if j.Len() != 200 || up != 25_000 || down != 100_000 || falling > 60 {
		t.Errorf("%d of %d cases fall; the longest are %d up and %d down", falling, j.Len(), up, down)
	}
}

func TestTheCasesHaveTheMostWays(t *testing.T) {
	// Two moves lead from each state to the next, but only up to 40.
	space, _ := bfs.NewRange(0, 5000, "x+1, x+1 if x<40, x-1")
	format := plain
	format.Count = true
	j := trial(t, space, Options{Format: format, Cases: 40, Limits: Limits{Targets: Choice{{First: 0, Last: 100, Step: 1}}}})
	if !slices.ContainsFunc(j.cases, func(c solved) bool { return c.Target == 40 && c.count == "1099511627776" }) {
		t.Errorf("no case has 2^40 ways: %v", j.cases)
	}
}

func TestASmallProblemIsAskedInFull(t *testing.T) {
	limits := Limits{Choice{{First: 0, Last: 25, Step: 10}, {First: 10, Last: 10, Step: 1}}, Choice{{First: 1, Last: 12, Step: 1}}, "rising"}
	if j := trial(t, bfs.Classic(), Options{Limits: limits, Format: plain, Cases: 200}); j.Len() != 12+2 {
		t.Errorf("the cases are %v", j.cases)
	}
}

func TestChoicesAtTheEndsOf64Bits(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	for _, step := range []bfs.State{1, 2, 1 << 62} {
		c := Choice{{First: math.MinInt64, Last: math.MaxInt64, Step: step}}
		if lo, _, hi := c.landmarks(); lo != math.MinInt64 || hi != math.MaxInt64-(step-1) {
			t.Errorf("step %d: from %d to %d", step, lo, hi)
		}
		for range 1000 {
			if x := c.random(r); x%step != 0 {
				t.Fatalf("step %d: chose %d", step, x)
			}
		}
	}
}

func TestOutputsWithDecimalsAndNames(t *testing.T) {
	space, _, err := bfs.FromGraph(bfs.Graph{
		Nodes: bfs.Named([]string{"a", `b  "2"`, "c", "d"}),
		Edges: []bfs.Edge{{From: 0, To: 1}, {From: 1, To: 3}, {From: 0, To: 2}, {From: 2, To: 3}, {From: 0, To: 3}},
		Costs: []float64{0.1, 0.2, 0.15, 0.15, 0.31},
	})
	if err != nil {
		t.Fatal(err)
	}
	a, _ := space.State("a")
	d, _ := space.State("d")
	format := plain
	format.Path = true
	j := trial(t, space, Options{Format: format, Own: []table.Pair{{Source: a, Target: d}}})
	for output, want := range map[string]string{
		"0.3 a c d":                             "",
		"0.300\r\na\tc d\r\n":                   "",
		`0.30000000000000004 a "b  ""2""" d`:    "",
		"3e-1 a c d":                            "",
		"0.31 a d":                              `the distance is 0.3, not "0.31"`,
		`"0.3" a c d`:                           "the distance is 0.3, not",
		"NaN a c d":                             "the distance is 0.3, not",
		"0.3 a d":                               "the path costs 0.31, not 0.3",
		`0.3 a "b ` + strings.Repeat("x ", 999): "which is not a state",
	} {
		if _, got := j.check(j.cases, output); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%q: %q", output, got)
		}
	}
}

func TestAnExactRootPassesOnAMap(t *testing.T) {
	const n = 300
	g := bfs.Graph{Nodes: bfs.Cells(n+1, 1, slices.Repeat([]bool{true}, n+1)), Costs: slices.Repeat([]float64{math.Sqrt2}, n), Decimals: new(4)}
	for i := range bfs.State(n) {
		g.Edges = append(g.Edges, bfs.Edge{From: i, To: i + 1})
	}
	space, _, err := bfs.FromGraph(g)
	if err != nil {
		t.Fatal(err)
	}
	j := trial(t, space, Options{Format: plain, Own: []table.Pair{{Source: 0, Target: n}}})
	for output, right := range map[string]bool{"424.26406871": true, "424.26": true, "424.3": false} {
		if _, mistake := j.check(j.cases, output); (mistake == "") != right {
			t.Errorf("%s: %q", output, mistake)
		}
	}
}
