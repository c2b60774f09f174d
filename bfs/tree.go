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
	into     stepper
}

// NewTree returns the tree for distances from source that are already known,
// as a table's are. The function is called only with states of the space.
func NewTree(space *Space, source State, distance func(target State) (Distance, error)) *Tree {
	return &Tree{space, source, distance, space.stepper(backward)}
}

// Search searches the whole space from source.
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
	w, path := walker{Tree: t}, []State{target}
	if !t.space.weighted {
		path = slices.Grow(path, int(min(d, t.space.longest)))
	}
	for path[len(path)-1] != t.source {
		if path, d, err = w.descend(path, d); err != nil {
			return nil, err
		}
	}
	slices.Reverse(path)
	return path, nil
}

// Count returns the number of shortest move sequences from the source to
// target. Two moves between the same states, as 1+1 and 1*2, count as two.
func (t *Tree) Count(target State) (*big.Int, error) {
	if t.space.free {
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
	var level []ways
	// The states yet to be passed, farthest first. Without costs they join at the end.
	for due := []ways{{target, d, big.NewInt(1)}}; len(due) > 0; {
		n := 1
		for n < len(due) && due[n].distance == due[0].distance {
			n++
		}
		level = sumByState(append(level[:0], due[:n]...))
		if due = slices.Delete(due, 0, n); len(level) == 1 && level[0].from == t.source && level[0].distance == 0 {
			return level[0].count, nil
		}
		for _, x := range level {
			parents, err := w.parents(x.from, x.distance)
			if err != nil {
				return nil, err
			}
			for _, p := range parents {
				at := len(due)
				for at > 0 && due[at-1].distance < x.distance-p.cost {
					at--
				}
				due = slices.Insert(due, at, ways{p.state, x.distance - p.cost, x.count})
			}
		}
	}
	return nil, t.inconsistent(target)
}

// ways is a number of shortest move sequences from a state to the target.
// Counts are shared between states, so they are never changed.
type ways struct {
	from     State
	distance Distance // of that state from the source
	count    *big.Int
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
	steps []step
	queue []State
}

// parents returns the steps by which shortest paths enter x, at distance d,
// lowest state first. The next call overwrites the result.
func (w *walker) parents(x State, d Distance) (_ []step, err error) {
	if w.steps, err = w.into(x, w.steps[:0]); err != nil {
		return nil, err
	}
	found := w.steps[:0]
	for _, s := range w.steps {
		if s.cost > d {
			continue
		}
		before, err := w.distance(s.state)
		if err != nil {
			return nil, err
		}
		if before == d-s.cost {
			found = append(found, s)
		}
	}
	slices.SortFunc(found, func(a, b step) int { return cmp.Compare(a.state, b.state) })
	return found, nil
}

// descend extends a backward path that ends at distance d, until it reaches the
// source or a shorter distance, which it returns. It goes breadth-first through
// free moves, which may form cycles.
func (w *walker) descend(path []State, d Distance) ([]State, Distance, error) {
	start := path[len(path)-1]
	var next map[State]State // the way forward, for states behind free moves
	extend := func(x State) []State {
		n := len(path)
		for ; x != start; x = next[x] {
			path = append(path, x)
		}
		slices.Reverse(path[n:])
		return path
	}
	w.queue = append(w.queue[:0], start)
	for head := 0; head < len(w.queue); head++ {
		x := w.queue[head]
		if x == w.source {
			return extend(x), 0, nil
		}
		parents, err := w.parents(x, d)
		if err != nil {
			return nil, 0, err
		}
		if paid := slices.IndexFunc(parents, func(s step) bool { return s.cost > 0 }); paid >= 0 {
			return append(extend(x), parents[paid].state), d - parents[paid].cost, nil
		}
		if next == nil {
			next = map[State]State{}
		}
		for _, p := range parents {
			if _, seen := next[p.state]; !seen && p.state != start {
				next[p.state], w.queue = x, append(w.queue, p.state)
			}
		}
	}
	return nil, 0, w.inconsistent(start)
}
