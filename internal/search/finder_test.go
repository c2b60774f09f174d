package search_test

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/reference"
	"example.com/hoptable/internal/search"
	"example.com/hoptable/internal/space"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func node[T int | bfs.State](v T) []graph.End { return []graph.End{{Node: graph.Node(v)}} }

func rule(lo, hi bfs.State, moves string) graph.Moves {
	return must(space.NewRange(lo, hi, moves)).Moves
}

// checkRoute holds a Finder's answers about two places against those of the plain search.
func checkRoute(t *rapid.T, finder *search.Finder, moves graph.Moves, from, to []graph.End) {
	want := must(search.NewRoute(moves, from, to, space.InRow(must(search.NewPlain(moves).From(t.Context(), from)))))
	got := must(finder.Route(t.Context(), from, to))
	if w := must(finder.Distance(t.Context(), from, to)); w != want.Weight || got.Weight != w {
		t.Fatalf("%v to %v is %d and %d, want %d", from, to, w, got.Weight, want.Weight)
	}
	path := must(want.Path())
	if !slices.Equal(must(got.Path()), path) || len(path) > 1 && len(from)+len(to) == 2 && must(got.Next()) != must(want.Next()) {
		t.Fatalf("the path is %v, want %v", must(got.Path()), path)
	}
	if !moves.Outline().Free && must(got.Count()).Cmp(must(want.Count())) != 0 {
		t.Fatalf("%v to %v has %v ways, want %v", from, to, must(got.Count()), must(want.Count()))
	}
}

func TestPlacesOfSeveralEnds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m, random := reference.Any(100).Draw(t, "space"), reference.Random(t)
		var places [2][]graph.End
		for i := range 5 {
			places[i%2] = append(places[i%2], graph.End{Node: graph.Node(random.IntN(m.Space.Len())), Offset: graph.Weight(random.IntN(4))})
		}
		want := graph.Unreachable
		for _, from := range places[0] {
			for _, to := range places[1] {
				if d := m.Row(int(from.Node))[to.Node]; d >= 0 && (want < 0 || from.Offset+d+to.Offset < want) {
					want = from.Offset + d + to.Offset
				}
			}
		}
		finder, series := search.NewFinder(m.Graph()), search.NewWeightSeries(must(m.Graph().Graph()))
		checkRoute(t, finder, m.Graph(), places[0], places[1])
		must(series.From(t.Context(), node(int(places[0][0].Node))...))
		if got, whole := must(finder.Distance(t.Context(), places[0], places[1])), must(series.From(t.Context(), places[0]...)); got != want || graph.Nearest(places[1], whole) != want {
			t.Fatalf("%v is %d and %d, want %d", places, got, graph.Nearest(places[1], whole), want)
		}
	})
}

func TestSeriesMatchReference(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := reference.Any(3000).Draw(t, "space")
		hops, weights, source := search.NewHopSeries(m.Graph()), search.NewWeightSeries(must(m.Graph().Graph())), 0
		for range 6 {
			source = (source + rapid.IntRange(0, m.Space.Len()).Draw(t, "step")) % m.Space.Len()
			want := m.Row(source)
			if got := must(weights.From(t.Context(), node(source)...)); !slices.Equal(got, want) {
				t.Fatalf("from node %d: %v, want %v", source, got, want)
			}
			if m.Space.Weighted() {
				continue
			}
			if got := must(hops.From(t.Context(), int32(source))); !slices.EqualFunc(got, want, func(a int32, b graph.Weight) bool { return graph.Weight(a) == b }) {
				t.Fatalf("from node %d: %v hops, want %v", source, got, want)
			}
		}
	})
}

func TestARouteRefusesImpossibleDistances(t *testing.T) {
	route := must(search.NewRoute(rule(0, 100, "x-1, x+1, 2*x"), node(5), node(17), func(graph.Node) (graph.Weight, error) { return 3, nil }))
	_, path := route.Path()
	_, count := route.Count()
	_, next := route.Next()
	for _, err := range []error{path, count, next} {
		if !errors.Is(err, search.ErrInconsistent) {
			t.Errorf("got %v", err)
		}
	}
}

func TestFinderMatchesThePlainSearch(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := reference.Any(200).Draw(t, "space")
		finder, random := search.NewFinder(m.Graph()), reference.Random(t)
		for range 30 {
			checkRoute(t, finder, m.Graph(), node(random.IntN(m.Space.Len())), node(random.IntN(m.Space.Len())))
		}
	})
}

func TestFinderAtTheEndsOf64Bits(t *testing.T) {
	moves := []string{
		"x+1", "x-1", "x-7 cost 3", "x+2 cost 0", "2*x", "-x", "x xor 5", "x/3*3", "x/2*2+1 cost 2", "(x-1)/4*4 if x%2==0", "x/2",
		"x-x%5", "9223372036854775807-(9223372036854775807-x)/2*2", "x/100 if x%100==0", "x*(-1)-1", "x+x",
	}
	rapid.Check(t, func(t *rapid.T) {
		lo := rapid.SampledFrom([]bfs.State{math.MinInt64, math.MaxInt64 - 99, -50}).Draw(t, "lo")
		drawn := rule(lo, lo+99, strings.Join(rapid.SliceOfN(rapid.SampledFrom(moves), 1, 4).Draw(t, "moves"), ", "))
		finder, random := search.NewFinder(drawn), reference.Random(t)
		for range 30 {
			checkRoute(t, finder, drawn, node(random.IntN(100)), node(random.IntN(100)))
		}
	})
}

func TestWideRanges(t *testing.T) {
	for _, c := range []struct {
		moves          string
		source, target bfs.State
		want           bfs.Distance
	}{
		{"x-1, x+1, 2*x", 1, 1e18, 75},
		{"x-1, x+1, 2*x", 12345, 987654321987654321, 1751},
		{"x-1, 2*x", 1, 1e9, 39},
		{"x-1, x/2 if x%2==0, x/3 if x%3==0", 2e9, 0, 32},
		{"2*x, 10*x+1", 1, 1e9, bfs.Unreachable},
		{"x+1", 5, 3, bfs.Unreachable},
		{"x*x, x+1", 3, 6562, 4},
		{"x+1, 2*x", 0, math.MaxInt64, 125},
	} {
		finder := search.NewFinder(rule(0, math.MaxInt64, c.moves))
		finder.Budget = 1e6
		route, err := finder.Route(t.Context(), node(c.source), node(c.target))
		if err != nil || route.Weight != c.want || len(must(route.Path())) != int(c.want)+1 {
			t.Errorf("%+v: got %+v, %v", c, route, err)
		}
	}
}

func TestFinderNeverGuesses(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for _, c := range []struct {
		ctx   context.Context
		moves string
		want  error
	}{
		{t.Context(), "x-1, x+1, 2*x", bfs.ErrBudget},
		{t.Context(), "x/2 cost 1000000000000000000", bfs.ErrTooFar},
		{ended, "x-1", context.Canceled},
	} {
		finder := search.NewFinder(rule(0, math.MaxInt64, c.moves))
		finder.Budget = 10000
		if d, err := finder.Distance(c.ctx, node[bfs.State](1e18), node(1)); !errors.Is(err, c.want) {
			t.Errorf("%s: got %d, %v", c.moves, d, err)
		}
	}
}
