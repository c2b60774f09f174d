package bfs_test

import (
	"errors"
	"math"
	"math/big"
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
		{[]float64{21474836.46, 0.02}, nil, "21474836.5", 2},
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
		d := must(must(space.Search(0)).Distance(bfs.State(len(c.costs))))
		got := string(space.Measure().Append([]byte("0"), d))[1:]
		if got != c.want || space.FormatSum(big.NewInt(int64(d))) != c.want || rounding.Costs != c.rounded {
			t.Errorf("%v: got %s with %+v, want %s", c.costs, got, rounding, c.want)
		}
		if limit := space.Float(d); space.Within(limit) != d || space.Within(math.Nextafter(limit, 0)) != d-1 {
			t.Errorf("%v: Within(%v) is %d, want %d", c.costs, limit, space.Within(limit), d)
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
	precise.Decimals = new(9)
	for _, g := range []bfs.Graph{chain(2e9, 2e9), chain(1e300), precise} {
		if _, _, err := bfs.FromGraph(g); !errors.Is(err, bfs.ErrTooFar) || !errors.Is(err, bfs.ErrSpace) {
			t.Errorf("%v: got %v", g.Costs, err)
		}
	}
	for _, cost := range []float64{-1, math.NaN(), math.Inf(1)} {
		if _, _, err := bfs.FromGraph(chain(cost)); !errors.Is(err, bfs.ErrSpace) {
			t.Errorf("a cost of %v: got %v", cost, err)
		}
	}
	if _, err := must(bfs.NewRange(0, 3, "x+1 cost 1000000000")).Search(0); !errors.Is(err, bfs.ErrTooFar) {
		t.Errorf("got %v", err)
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
			if err != nil || space.Name(bfs.State(i)) != name || must(space.State(name)) != bfs.State(i) {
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
		g.Edges, g.Costs, g.Directed = append(g.Edges, bfs.Edge{From: 2, To: 0}), append(g.Costs, 1e9), directed
		space, rounding, err := bfs.FromGraph(g)
		// One way, it is the only way back, and has to be kept.
		want := map[bool]float64{false: 0.75, true: 1e9}[directed]
		if err != nil || space.Float(must(must(space.Search(2)).Distance(0))) != want || (rounding.Bypassed == 0) != directed {
			t.Errorf("got %v, %+v, %v", space, rounding, err)
		}
	}
}
