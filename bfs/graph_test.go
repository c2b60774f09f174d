package bfs_test

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"

	"example.com/hoptable/bfs"
)

// chain returns a graph of one edge after another.
func chain(costs ...float64) bfs.Graph {
	g := bfs.Graph{Nodes: bfs.Numbered(1, len(costs)+1), Costs: costs}
	for i := range bfs.State(len(costs)) {
		g.Edges = append(g.Edges, bfs.Edge{From: i, To: i + 1})
	}
	return g
}

func TestDecimalsAreExact(t *testing.T) {
	for _, c := range []struct {
		costs    []float64
		decimals *int
		want     string
		rounded  int
	}{
		{[]float64{0.1, 0.2}, nil, "0.3", 0},
		{[]float64{1.25, 1.75}, nil, "3", 0},
		{[]float64{100, 0}, nil, "100", 0},
		{[]float64{1e-12, 2e-12}, nil, "0.000000000003", 0},
		{[]float64{2147483647}, nil, "2147483647", 0},
		{[]float64{21474836.46, 0.01}, nil, "21474836.47", 0},
		{[]float64{21474836.46, 0.02}, nil, "21474836.48", 0},
		{[]float64{1e9, 1e-8}, nil, "1000000000.00000001", 0},
		{[]float64{0.123456789012, 1e6}, nil, "1000000.123456789012", 0},
		{[]float64{1e-25, 2e-25}, nil, "0.0000000000000000000000003", 0},
		{[]float64{1.0 / 3, 1e9}, nil, "1000000000.333333", 1},
		{[]float64{0.30000000000000004, 1e9}, nil, "1000000000.3", 1},
		{[]float64{4e18}, nil, "4000000000000000000", 0},
		{[]float64{math.Sqrt2, 1}, nil, "2.41421356", 1},
		{[]float64{2.675, 1e-300}, new(2), "2.68", 2},
		{[]float64{0.5, 0.49}, new(0), "1", 2},
	} {
		g := chain(c.costs...)
		g.Decimals = c.decimals
		space, rounding, err := bfs.FromGraph(g)
		if err != nil {
			t.Fatalf("%v: %v", c.costs, err)
		}
		d := must(must(space.Search(1)).Distance(bfs.State(len(c.costs) + 1)))
		got := string(space.Measure().Append([]byte("0"), d))[1:]
		if got != c.want || space.Measure().FormatSum(big.NewInt(int64(d))) != c.want || rounding.Costs != c.rounded {
			t.Errorf("%v: got %s with %+v, want %s", c.costs, got, rounding, c.want)
		}
		if limit := space.Float(d); d < 1e15 && (space.Within(limit) != d || space.Within(math.Nextafter(limit, 0)) != d-1) {
			t.Errorf("%v: Within(%v) is %d, want %d", c.costs, limit, space.Within(limit), d)
		}
	}
}

func TestALimitMayHaveMoreDigitsThanAFloat(t *testing.T) {
	for limit, want := range map[string]bfs.Distance{"1000000000.00000001": 1e17 + 1, "0.000000019": 1, "1e-999999999": 0, "1e400": math.MaxInt64 - 1} {
		if got := (bfs.Measure{Decimals: 8}).Within(limit); got != want {
			t.Errorf("%s is %d units, want %d", limit, got, want)
		}
	}
}

// The costs of a star add up to far more than its longest distance.
func TestOnlyTheLongestDistanceHasToFit(t *testing.T) {
	g := bfs.Graph{Nodes: bfs.Numbered(0, 5001)}
	for i := range bfs.State(5000) {
		g.Edges, g.Costs = append(g.Edges, bfs.Edge{To: i + 1}), append(g.Costs, 10000000.01)
	}
	if space, rounding, err := bfs.FromGraph(g); err != nil || space.Measure().Decimals != 2 || rounding.Costs > 0 {
		t.Errorf("got %v, %+v, %v", space, rounding, err)
	}
}

func TestNothingOverflowsInSilence(t *testing.T) {
	precise := chain(3, 3)
	precise.Decimals = new(19)
	for _, g := range []bfs.Graph{chain(5e18, 5e18), chain(1e300), chain(1e-12, 1e9), precise} {
		if _, _, err := bfs.FromGraph(g); !errors.Is(err, bfs.ErrTooFar) || !errors.Is(err, bfs.ErrSpace) || !strings.Contains(err.Error(), fmt.Sprintf("from %v to %v", slices.Min(g.Costs), slices.Max(g.Costs))) {
			t.Errorf("%v: got %v", g.Costs, err)
		}
	}
	far := chain(1e-12, 1e9)
	if _, _, err := bfs.FromGraph(far); !strings.Contains(err.Error(), "at most 9 decimals") {
		t.Errorf("got %v", err)
	}
	far.Decimals = new(9)
	if _, _, err := bfs.FromGraph(far); err != nil {
		t.Errorf("the advice does not help: %v", err)
	}
	for _, cost := range []float64{-1, math.NaN(), math.Inf(1)} {
		if _, _, err := bfs.FromGraph(chain(cost)); !errors.Is(err, bfs.ErrSpace) {
			t.Errorf("a cost of %v: got %v", cost, err)
		}
	}
	// The costly move could be taken a hundred times over, but never is.
	if d := must(must(must(bfs.NewRange(0, 100, "x+1, x-1, 2*x cost 1000000000000000000")).Search(0)).Distance(100)); d != 100 {
		t.Errorf("got %d", d)
	}
}

func TestNames(t *testing.T) {
	for _, c := range []struct {
		nodes            bfs.Nodes
		names, strangers string
	}{
		{bfs.Numbered(-1, 3), "-1 0 1", "2 -2 01 +1 -0 x"},
		{bfs.Named([]string{"7", "8"}), "7 8", "007 9"},
		{bfs.Named([]string{"b", "007", "7", "a"}), "b 007 7 a", "c 07"},
		{bfs.Cells(3, 2, []bool{false, true, true, true, false, true}), "1:0 2:0 0:1 2:1", "0:0 1:1 3:0 0:2 -1:1 1"},
	} {
		space, _, err := bfs.FromGraph(bfs.Graph{Nodes: c.nodes})
		for i, name := range strings.Fields(c.names) {
			if x := must(space.States())[i]; err != nil || space.Name(x) != name || must(space.State(name)) != x {
				t.Fatalf("%s is not state %d: %v", name, i, err)
			}
		}
		for name := range strings.FieldsSeq(c.strangers) {
			if _, err := space.State(name); !errors.Is(err, bfs.ErrState) || name == "0:0" && !strings.Contains(err.Error(), "blocked") {
				t.Errorf("%s among %s: got %v", name, c.names, err)
			}
		}
	}
}

func TestASyntaxErrorQuotesOnlyItsSurroundings(t *testing.T) {
	_, err := bfs.NewRange(0, 1, "x"+strings.Repeat(" ", 50000)+strings.Repeat("y", 50000))
	if lines := strings.Split(err.Error(), "\n"); len(err.Error()) > 400 || []rune(lines[1])[len(lines[2])-1] != 'y' {
		t.Errorf("got %.500s", err)
	}
}

func TestAClosedRoadCostsNoDecimals(t *testing.T) {
	for _, directed := range []bool{false, true} {
		g := chain(0.5, 0.25)
		g.Edges, g.Costs, g.Directed = append(g.Edges, bfs.Edge{From: 2, To: 0}), append(g.Costs, 1e99), directed
		space, rounding, err := bfs.FromGraph(g)
		// One way, it is the only way back, and cannot be left out.
		if directed && errors.Is(err, bfs.ErrTooFar) {
			continue
		}
		if directed || err != nil || space.Float(must(must(space.Search(3)).Distance(1))) != 0.75 || rounding.Bypassed != 1 {
			t.Errorf("got %v, %+v, %v", space, rounding, err)
		}
	}
}
