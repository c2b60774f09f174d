package bfs_test

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/reference"
)

// checkRoute holds a Finder's answers about a pair against those of the plain search.
func checkRoute(t *rapid.T, finder *bfs.Finder, plain *bfs.Space, source, target bfs.State) {
	want := must(must(plain.Search(source)).Route(target))
	got := must(finder.Route(t.Context(), source, target))
	if d := must(finder.Distance(t.Context(), source, target)); d != want.Distance() || got.Distance() != d {
		t.Fatalf("%d to %d is %d and %d, want %d", source, target, d, got.Distance(), want.Distance())
	}
	if !slices.Equal(must(got.Path()), must(want.Path())) || must(got.Next()) != must(want.Next()) {
		t.Fatalf("the path is %v, want %v", must(got.Path()), must(want.Path()))
	}
	if !plain.HasFreeMoves() && must(got.Count()).Cmp(must(want.Count())) != 0 {
		t.Fatalf("%d to %d has %v ways, want %v", source, target, must(got.Count()), must(want.Count()))
	}
}

func TestFinderMatchesThePlainSearch(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := reference.Any(200).Draw(t, "space")
		finder, random := bfs.NewFinder(m.Space), reference.Random(t)
		for range 30 {
			checkRoute(t, finder, m.Space, m.Lo+bfs.State(random.IntN(m.Space.Len())), m.Lo+bfs.State(random.IntN(m.Space.Len())))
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
		space := must(bfs.NewRange(lo, lo+99, strings.Join(rapid.SliceOfN(rapid.SampledFrom(moves), 1, 4).Draw(t, "moves"), ", ")))
		finder, random := bfs.NewFinder(space), reference.Random(t)
		for range 30 {
			checkRoute(t, finder, space, lo+bfs.State(random.IntN(100)), lo+bfs.State(random.IntN(100)))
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
		space := must(bfs.NewRange(0, math.MaxInt64, c.moves))
		finder := bfs.NewFinder(space)
		finder.Budget = 1e6
		route, err := finder.Route(t.Context(), c.source, c.target)
		if err != nil || route.Distance() != c.want || len(must(route.Path())) != int(c.want)+1 {
			t.Errorf("%+v: got %+v, %v", c, route, err)
		}
		if _, err := space.Search(1); !space.Wide() || !errors.Is(err, bfs.ErrSpace) {
			t.Errorf("a whole search gives %v", err)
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
		{t.Context(), "x/2 cost 1000000000", bfs.ErrTooFar},
		{ended, "x-1", context.Canceled},
	} {
		finder := bfs.NewFinder(must(bfs.NewRange(math.MinInt64, math.MaxInt64, c.moves)))
		finder.Budget = 10000
		if d, err := finder.Distance(c.ctx, 1e18, 1); !errors.Is(err, c.want) {
			t.Errorf("%s: got %d, %v", c.moves, d, err)
		}
	}
}

func TestFollowingNextArrives(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := reference.Any(40).Draw(t, "space")
		source, target := rapid.IntRange(0, m.Space.Len()-1).Draw(t, "source"), rapid.IntRange(0, m.Space.Len()-1).Draw(t, "target")
		d, goal := m.Row(source)[target], m.Lo+bfs.State(target)
		path := []bfs.State{m.Lo + bfs.State(source)}
		for at := path[0]; at != goal && d != bfs.Unreachable; at = path[len(path)-1] {
			next := must(m.Space.Next(at, goal, func(x bfs.State) (bfs.Distance, error) { return m.Row(int(x - m.Lo))[target], nil }))
			if slices.Contains(path, next) || next != must(must(must(m.Space.Search(at)).Route(goal)).Next()) {
				t.Fatalf("%d follows %v", next, path)
			}
			path = append(path, next)
		}
		if d != bfs.Unreachable {
			checkPath(t, m, path, source, target, d)
		}
	})
}
