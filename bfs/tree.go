package bfs

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"slices"
)

var (
	// ErrFreeMoves is returned by [Tree.Count] for a space with moves that cost 0.
	ErrFreeMoves = errors.New("cannot count shortest paths when a move costs 0: a cycle of free moves would make them infinitely many")
	// ErrInconsistent is wrapped by errors about distances, given to [NewTree],
	// that no search of the space could have found.
	ErrInconsistent = errors.New("distances do not fit the moves")
)

// A Tree answers questions about the shortest paths from one source. It walks
// back from the target along falling distances, so it needs no further search
// and gives the same path wherever the distances came from. It is safe for
// concurrent use if its distance function is.
type Tree struct {
	space    *Space
	source   State
	distance func(target State) (Distance, error)
}

// NewTree returns the tree for distances from source that are already known,
// as a table's are. The function is called only with states of the space.
func NewTree(space *Space, source State, distance func(target State) (Distance, error)) *Tree {
	return &Tree{space, source, distance}
}

// Search runs a breadth-first search from source.
func (s *Space) Search(source State) (*Tree, error) {
	dist, err := NewSearcher(s).From(source)
	if err != nil {
		return nil, err
	}
	return NewTree(s, source, func(target State) (Distance, error) { return dist[s.index(target)], nil }), nil
}

// Distance returns the distance from the source to target.
func (t *Tree) Distance(target State) (Distance, error) {
	if err := t.space.Check(target); err != nil {
		return Unreachable, err
	}
	return t.distance(target)
}

// Path returns the states of one shortest path, from the source to target, or
// nil if there is none. Seen from the target, it takes as few free moves as it
// can before each paid one, and of equal choices the lowest state.
func (t *Tree) Path(target State) ([]State, error) {
	d, err := t.Distance(target)
	if err != nil || d == Unreachable {
		return nil, err
	}
	w := walker{Tree: t}
	path := []State{target}
	for ; path[len(path)-1] != t.source; d-- {
		if path, err = w.descend(path, d); err != nil {
			return nil, err
		}
	}
	slices.Reverse(path)
	return path, nil
}

// Count returns the number of shortest move sequences from the source to
// target. Two moves between the same states, as 1+1 and 1*2, count as two.
func (t *Tree) Count(target State) (*big.Int, error) {
	if t.space.HasFreeMoves() {
		return nil, ErrFreeMoves
	}
	d, err := t.Distance(target)
	if err != nil {
		return nil, err
	}
	if d == Unreachable {
		return new(big.Int), nil
	}
	w := walker{Tree: t}
	level, below := []ways{{target, big.NewInt(1)}}, []ways(nil)
	for ; d > 0 && len(level) > 0; d-- {
		below = below[:0]
		for _, x := range level {
			parents, err := w.parents(x.from, d, 1)
			if err != nil {
				return nil, err
			}
			for _, p := range parents {
				below = append(below, ways{p, x.count})
			}
		}
		level, below = sumByState(below), level
	}
	if len(level) != 1 || level[0].from != t.source {
		return nil, t.inconsistent(target)
	}
	return level[0].count, nil
}

// ways is a number of shortest move sequences from a state to the target.
// Counts are shared between states, so they are never changed.
type ways struct {
	from  State
	count *big.Int
}

func sumByState(all []ways) []ways {
	slices.SortFunc(all, func(a, b ways) int { return cmp.Compare(a.from, b.from) })
	sums := all[:0]
	for _, w := range all {
		if last := len(sums) - 1; last >= 0 && sums[last].from == w.from {
			sums[last].count = new(big.Int).Add(sums[last].count, w.count)
		} else {
			sums = append(sums, w)
		}
	}
	return sums
}

func (t *Tree) inconsistent(at State) error {
	return fmt.Errorf("%w: no shortest path leads from %s to %s", ErrInconsistent, t.space.Name(t.source), t.space.Name(at))
}

// A walker is the scratch space of one walk back through a tree.
type walker struct {
	*Tree
	arcs  [8]Arc
	found []State
}

// parents returns the states from which a shortest path enters x, at distance
// d, by a move of the given cost. The next call overwrites the result.
func (w *walker) parents(x State, d, cost Distance) ([]State, error) {
	w.found = w.found[:0]
	for _, arc := range w.space.arcsInto(w.space.index(x), w.arcs[:0]) {
		if arc.Cost() != cost || d < cost {
			continue
		}
		from := w.space.state(arc.To())
		before, err := w.distance(from)
		if err != nil {
			return nil, err
		}
		if before == d-cost {
			w.found = append(w.found, from)
		}
	}
	return w.found, nil
}

// descend extends a backward path that ends at distance d, until it reaches
// the source or distance d-1. It goes breadth-first through free moves, which
// may form cycles.
func (w *walker) descend(path []State, d Distance) ([]State, error) {
	start := path[len(path)-1]
	next := map[State]State{} // the way forward, for states behind free moves
	extend := func(x State) []State {
		n := len(path)
		for ; x != start; x = next[x] {
			path = append(path, x)
		}
		slices.Reverse(path[n:])
		return path
	}
	for queue := []State{start}; len(queue) > 0; queue = queue[1:] {
		x := queue[0]
		if x == w.source {
			return extend(x), nil
		}
		paid, err := w.parents(x, d, 1)
		if err != nil {
			return nil, err
		}
		if len(paid) > 0 {
			return append(extend(x), paid[0]), nil
		}
		free, err := w.parents(x, d, 0)
		if err != nil {
			return nil, err
		}
		for _, p := range free {
			if _, seen := next[p]; !seen && p != start {
				next[p] = x
				queue = append(queue, p)
			}
		}
	}
	return nil, w.inconsistent(start)
}
