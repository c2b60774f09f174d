package bfs_test

import (
	"errors"
	"math"
	"math/big"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/reference"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func TestClassicMatchesFormula(t *testing.T) {
	plain := bfs.NewSearcher(bfs.Classic())
	for _, source := range []int{0, 1, 5, 15964, 16100, 50001, 49900, 100000} {
		row := must(plain.From(bfs.State(source)))
		for target := 0; target < len(row); target += 7 {
			if want := reference.Classic(source, target); row[target] != want {
				t.Fatalf("%d to %d is %d, want %d", source, target, row[target], want)
			}
		}
	}
}

func TestSearchPathAndCountMatchReference(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := reference.Any(60).Draw(t, "space")
		searcher := bfs.NewSearcher(m.Space)
		for source := range m.Space.Len() {
			if got, want := must(searcher.From(m.Lo+bfs.State(source))), m.Row(source); !slices.Equal(got, want) {
				t.Fatalf("from index %d: %v, want %v", source, got, want)
			}
		}
		source := rapid.IntRange(0, m.Space.Len()-1).Draw(t, "source")
		tree := must(m.Space.Search(m.Lo + bfs.State(source)))
		ways := m.Ways(source)
		for target, d := range m.Row(source) {
			checkPath(t, m, must(tree.Path(m.Lo+bfs.State(target))), source, target, d)
			count, err := tree.Count(m.Lo + bfs.State(target))
			if m.Space.HasFreeMoves() {
				if !errors.Is(err, bfs.ErrFreeMoves) {
					t.Fatalf("counted with free moves: %v", err)
				}
			} else if want := &ways[target]; err != nil || count.Cmp(want) != 0 {
				t.Fatalf("%v ways to index %d (%v), want %v", count, target, err, want)
			}
		}
	})
}

func checkPath(t *rapid.T, m reference.Model, path []bfs.State, source, target int, d bfs.Distance) {
	if d == bfs.Unreachable && path == nil {
		return
	}
	total := bfs.Distance(0)
	for i := 1; i < len(path); i++ {
		move, ok := m.Space.Move(path[i-1], path[i])
		cost := move.Cost
		if !ok || !slices.Contains(m.Steps, reference.Step{From: int(path[i-1] - m.Lo), To: int(path[i] - m.Lo), Cost: cost}) {
			t.Fatalf("step %d of %v is not a move", i, path)
		}
		total += cost
	}
	if int(path[0]-m.Lo) != source || int(path[len(path)-1]-m.Lo) != target || total != d {
		t.Fatalf("%v costs %d, want %d from index %d to %d", path, total, d, source, target)
	}
}

func TestCountIsExactBeyond64Bits(t *testing.T) {
	// Two different moves make each of the 200 steps.
	tree := must(must(bfs.NewRange(0, 200, "x+1, x+1 if x>=0")).Search(0))
	if got, want := must(tree.Count(200)), new(big.Int).Lsh(big.NewInt(1), 200); got.Cmp(want) != 0 {
		t.Errorf("got %v, want 2^200", got)
	}
}

func TestRangesAtTheEndsOfInt64(t *testing.T) {
	for _, lo := range []bfs.State{math.MinInt64, math.MaxInt64 - 3} {
		space := must(bfs.NewRange(lo, lo+3, "x+1, x-1, 2*x"))
		if got := must(bfs.NewSearcher(space).From(lo + 3)); !slices.Equal(got, []bfs.Distance{3, 2, 1, 0}) {
			t.Errorf("from %d: %v", lo+3, got)
		}
	}
}

func TestInvalidSpaces(t *testing.T) {
	second := func(_ *bfs.Space, err error) error { return err }
	for name, err := range map[string]error{
		"reversed":   second(bfs.NewRange(1, 0, "x+1")),
		"too costly": second(bfs.NewRange(0, 10, "x+1 cost 1000000000000000000")),
		"syntax":     second(bfs.NewRange(0, 1, "x+")),
		"no nodes":   second(bfs.NewGraph(nil, nil, false)),
		"same name":  second(bfs.NewGraph([]string{"a", "a"}, nil, false)),
		"stray edge": second(bfs.NewGraph([]string{"a"}, []bfs.Edge{{From: 0, To: 1}}, false)),
	} {
		if !errors.Is(err, bfs.ErrSpace) {
			t.Errorf("%s: got %v", name, err)
		}
	}
	if _, err := bfs.Classic().Search(-1); !errors.Is(err, bfs.ErrState) {
		t.Errorf("searching from -1: %v", err)
	}
}

func TestEqual(t *testing.T) {
	for moves, want := range map[string]bool{
		"*2, +1, -1": true, "x+x, 1+x, x-1": true,
		"x-1, x+1": false, "x-1, x+1, 2*x cost 0": false, "x-1, x+1, 2*x if x>3": false, "x-1, x+1, 3*x": false,
	} {
		if got := must(bfs.NewRange(0, 100000, moves)).Equal(bfs.Classic()); got != want {
			t.Errorf("%q equals the classic moves: %v", moves, got)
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
			next := must(must(must(m.Space.Search(at)).Route(goal)).Next())
			if slices.Contains(path, next) {
				t.Fatalf("%d follows %v", next, path)
			}
			path = append(path, next)
		}
		if d != bfs.Unreachable {
			checkPath(t, m, path, source, target, d)
		}
	})
}

func TestAWideRangeIsNotSearchedWhole(t *testing.T) {
	for _, space := range []*bfs.Space{must(bfs.NewRange(0, bfs.MaxStates, "x+1")), must(bfs.NewRange(math.MinInt64, math.MaxInt64, "x+1"))} {
		_, search := space.Search(1)
		_, list := space.States()
		if !space.Wide() || !errors.Is(search, bfs.ErrSpace) || !errors.Is(list, bfs.ErrSpace) {
			t.Errorf("%v gives %v and %v", space, search, list)
		}
	}
}
