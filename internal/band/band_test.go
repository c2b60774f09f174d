package band

import (
	"context"
	"errors"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/reference"
	"example.com/hoptable/internal/space"
)

func sweeperOf(s *bfs.Space) *Sweeper { return NewSweeper(space.Open(s).Moves, 1) }

func edgesOf(s *bfs.Space) *graph.Graph {
	g, _ := space.Open(s).Moves.Graph()
	return g
}

type searcher func(ctx context.Context, lanes []int32) *Band

// searches are all that a Sweeper may choose, and the Sweeper itself.
var searches = map[string]func(*bfs.Space) searcher{
	"shared": func(space *bfs.Space) searcher {
		s := newSharedSearch(edgesOf(space))
		return func(ctx context.Context, lanes []int32) *Band { return s.run(ctx, lanes, math.MaxInt64) }
	},
	"bits": func(space *bfs.Space) searcher {
		s := newBitSearch(edgesOf(space), space.HasFreeMoves())
		return func(ctx context.Context, lanes []int32) *Band { return s.run(ctx, lanes, math.MaxInt64) }
	},
	"rows": func(space *bfs.Space) searcher {
		s := sweeperOf(space)
		return func(ctx context.Context, lanes []int32) *Band {
			b, _ := s.oneByOne(ctx, lanes)
			return b
		}
	},
	"parts": func(space *bfs.Space) searcher {
		s := sweeperOf(space)
		s.shared = newSharedSearch(edgesOf(space))
		return func(ctx context.Context, lanes []int32) *Band { return s.inParts(ctx, lanes, math.MaxInt64) }
	},
	"sweeper": func(space *bfs.Space) searcher {
		s := sweeperOf(space)
		return func(ctx context.Context, lanes []int32) *Band {
			b, _ := s.Sweep(ctx, lanes)
			return b
		}
	},
}

func drawLanes(t *rapid.T, states int) []int32 {
	height := min(states, rapid.SampledFrom([]int{1, 2, 7, 65, Lanes}).Draw(t, "height"))
	first, order := rapid.IntRange(0, states-height).Draw(t, "first"), reference.Random(t).Perm(states)
	scattered := rapid.Bool().Draw(t, "scattered")
	lanes := make([]int32, height)
	for i := range lanes {
		if lanes[i] = int32(first + i); scattered {
			lanes[i] = int32(order[i])
		}
	}
	slices.Sort(lanes)
	return lanes
}

// sameColumns asks for more than equal distances: a table's bytes must not
// depend on which search ran.
func sameColumns(a, b *Band) bool {
	return slices.EqualFunc(a.Columns, b.Columns, func(x, y Column) bool {
		return x.Base == y.Base && a.Shapes[x.Shape] == b.Shapes[y.Shape]
	})
}

func TestSearchesMatchReference(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	rapid.Check(t, func(t *rapid.T) {
		m := reference.Unweighted(1500/(1+rapid.IntRange(0, 9).Draw(t, "smaller"))).Draw(t, "space")
		running := map[string]searcher{}
		for name, start := range searches {
			running[name] = start(m.Space)
		}
		for range 2 { // a search keeps its memory from band to band
			lanes := drawLanes(t, m.Space.Len())
			first, row := running["bits"](t.Context(), lanes), make([]bfs.Distance, m.Space.Len())
			for lane, source := range lanes {
				if first.Row(lane, row); lane%8 == 0 && !slices.Equal(row, m.Row(int(source))) {
					t.Fatalf("from index %d: %v, want %v", source, row, m.Row(int(source)))
				}
			}
			for name, run := range running {
				run(cancelled, lanes) // must leave nothing behind
				if !sameColumns(first, run(t.Context(), lanes)) {
					t.Fatalf("%s differs", name)
				}
			}
		}
	})
}

// Work is counted, not timed, so this is exact.
func TestGapsBetweenSourcesCostLittle(t *testing.T) {
	s := newSharedSearch(edgesOf(bfs.Classic()))
	var all, some []int32
	for source := int32(40 * Lanes); source < 41*Lanes; source++ {
		if all = append(all, source); source%3 == 0 {
			some = append(some, source)
		}
	}
	s.run(t.Context(), all, math.MaxInt64)
	if s.run(t.Context(), some, 2*s.work) == nil {
		t.Error("a third of the sources take over twice the work of all of them")
	}
}

const side = 256

// grid numbers its nodes row by row.
func grid() *bfs.Space {
	g := bfs.Graph{Nodes: bfs.Numbered(0, side*side)}
	for x := range bfs.State(side * side) {
		if x%side > 0 {
			g.Edges = append(g.Edges, bfs.Edge{From: x - 1, To: x})
		}
		if x >= side {
			g.Edges = append(g.Edges, bfs.Edge{From: x - side, To: x})
		}
	}
	space, _, _ := bfs.FromGraph(g)
	return space
}

// places returns the lanes of four parts, each in its own quarter of the grid: a
// square, or else scattered.
func places(scattered int) (lanes []int32) {
	for part := range int32(Lanes / partLanes) {
		for i := range int32(partLanes) {
			row, column := i/8, 40*part+i%8
			if int(part) < scattered {
				row, column = i, i*i*37%side
			}
			lanes = append(lanes, (part*side/4+row)*side+column)
		}
	}
	return lanes
}

func TestSpreadBandIsSearchedInParts(t *testing.T) {
	abs := func(x int32) int32 { return max(x, -x) }
	for scattered, inParts := range []bool{true, true, false} {
		s, lanes := sweeperOf(grid()), places(scattered)
		b, err := s.Sweep(t.Context(), lanes)
		if err != nil {
			t.Fatal(err)
		}
		if took := s.shared != nil && s.shared.have.height == partLanes; took != inParts || s.bits != nil {
			t.Errorf("with %d parts scattered: in parts %v, with bits %v", scattered, took, s.bits != nil)
		}
		for lane, source := range lanes {
			for target := int32(lane % 7); target < side*side; target += 7 {
				if got, want := b.Distance(lane, target), abs(source/side-target/side)+abs(source%side-target%side); got != want {
					t.Fatalf("%d to %d is %d, want %d", source, target, got, want)
				}
			}
		}
	}
}

func TestHopelessSearchStopsEarly(t *testing.T) {
	const budget = partsWork * side * side
	s := newSharedSearch(edgesOf(grid()))
	if s.run(t.Context(), places(0), budget) != nil || s.work > budget/2 {
		t.Errorf("it took %d of a budget of %d", s.work, budget)
	}
}

func TestWidestCells(t *testing.T) {
	space, _ := bfs.NewRange(0, 70000, "x+1")
	for name, start := range searches {
		b := start(space)(t.Context(), []int32{0, 69999, 70000})
		got := []int32{b.Distance(0, 69999), b.Distance(1, 69999), b.Distance(2, 69999), b.Distance(0, 65535)}
		if !slices.Equal(got, []int32{69999, 0, Unreachable, 65535}) {
			t.Errorf("%s: %v", name, got)
		}
	}
}

func TestJoinEqualsOneSearch(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := reference.Unweighted(300).Draw(t, "space")
		run, lanes, random := searches["bits"](m.Space), drawLanes(t, m.Space.Len()), reference.Random(t)
		groups := make([][]int32, min(len(lanes), 3))
		var picks []Pick
		for i, lane := range lanes {
			if i >= len(groups) {
				i = random.IntN(len(groups))
			}
			picks, groups[i] = append(picks, Pick{i, len(groups[i])}), append(groups[i], lane)
		}
		var parts []*Band
		for _, group := range groups {
			parts = append(parts, run(t.Context(), group))
		}
		if !sameColumns(Join(parts, picks), run(t.Context(), lanes)) {
			t.Fatal("the join differs")
		}
	})
}

func TestSweepEndsWithItsContext(t *testing.T) {
	s := sweeperOf(bfs.Classic())
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := s.Sweep(ctx, []int32{1, 2}); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling: %v", err)
	}
}
