package bfs

import (
	"cmp"
	"context"
	"math/big"
	"slices"
	"sort"
)

// A Route is the shortest paths of one pair. They are the same however it was found.
type Route struct {
	tree     *Tree // need only know the states on those paths
	target   State
	distance Distance
}

// Route returns the shortest paths from the source to target.
func (t *Tree) Route(target State) (*Route, error) {
	d, err := t.Distance(target)
	if err != nil {
		return nil, err
	}
	return &Route{t, target, d}, nil
}

// Distance returns the length of the paths, or [Unreachable].
func (r *Route) Distance() Distance { return r.distance }

// Path returns the path that [Tree.Path] does.
func (r *Route) Path() ([]State, error) { return r.tree.Path(r.target) }

// Count returns the number that [Tree.Count] does.
func (r *Route) Count() (*big.Int, error) { return r.tree.Count(r.target) }

// Next returns the state that [Space.Next] does.
func (r *Route) Next() (State, error) {
	w := walker{Tree: r.tree}
	left := map[State]Distance{} // to the target, from the states on the paths
	if r.distance != Unreachable {
		left[r.target] = 0
	}
	for stack := []State{r.target}; len(stack) > 0 && len(left) > 0; {
		x := stack[len(stack)-1]
		parents, err := w.parents(x, r.distance-left[x])
		if stack = stack[:len(stack)-1]; err != nil {
			return 0, err
		}
		for _, p := range parents {
			if _, seen := left[p.state]; !seen {
				left[p.state], stack = left[x]+p.cost, append(stack, p.state)
			}
		}
	}
	return w.space.Next(w.source, r.target, func(x State) (Distance, error) {
		if d, ok := left[x]; ok {
			return d, nil
		}
		return Unreachable, nil
	})
}

// Next returns the state after source on a shortest path to target, given the
// distances to target. It is source itself at the target, or if there is no
// way. Of equal choices it takes the lowest, and as few free moves as it can, so
// asking again from each answer always arrives.
func (s *Space) Next(source, target State, distance func(from State) (Distance, error)) (State, error) {
	// A path to the target is a path from it against the moves.
	w := walker{Tree: &Tree{s, target, distance, s.stepper(forward)}}
	d, err := w.Distance(source)
	if err != nil || d == Unreachable || source == target {
		return source, err
	}
	path, _, err := w.descend([]State{source}, d)
	if err != nil {
		return source, err
	}
	return path[1], nil
}

// Route returns the shortest paths from source to target.
func (f *Finder) Route(ctx context.Context, source, target State) (*Route, error) {
	d, err := f.meet(ctx, source, target, f.space.free)
	if err == nil && d != Unreachable {
		err = f.joinEnds()
	}
	if err != nil {
		return nil, err
	}
	if d == Unreachable {
		f.seen.reset()
	}
	seen := f.seen
	f.seen = seenSet{} // the route keeps it
	tree := &Tree{f.space, source, func(x State) (Distance, error) {
		if e := seen.find(x); e != nil {
			return Distance(e.dist[forward]), nil // one that is too long fits no step of a walk
		}
		return Unreachable, nil
	}, f.ends[backward].stepper}
	if tree.into == nil && d != Unreachable {
		tree.into = f.space.reverseSeen(seen)
	}
	return &Route{tree, target, d}, nil
}

// joinEnds carries the distances from the source on from where the ends met,
// along every shortest path to the target.
func (f *Finder) joinEnds() (err error) {
	var stack []*seenState
	for i := range f.seen.entries {
		if e := &f.seen.entries[i]; uint64(e.dist[forward])+uint64(e.dist[backward]) == f.best {
			stack = append(stack, e)
		}
	}
	for len(stack) > 0 {
		at := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if f.steps, err = f.ends[forward].stepper(at.state, f.steps[:0]); err != nil {
			return err
		}
		for _, s := range f.steps {
			next, d := f.seen.find(s.state), at.dist[forward]+uint32(s.cost)
			if next != nil && uint64(d)+uint64(next.dist[backward]) == f.best && next.dist[forward] != d {
				next.dist[forward], stack = d, append(stack, next)
			}
		}
	}
	return nil
}

// reverseSeen returns a backward stepper, for moves that have none, that knows
// only the moves by which a search reached its states soonest.
func (s *Space) reverseSeen(seen seenSet) stepper {
	type arc struct {
		to, from int32 // numbers in seen
		cost     Distance
	}
	var arcs []arc
	var steps []step
	for from, e := range seen.entries {
		steps = s.movesFrom(e.state, steps[:0])
		for _, next := range steps {
			to := *seen.slot(next.state) - 1
			if to >= 0 && uint64(seen.entries[to].dist[forward]) == uint64(e.dist[forward])+uint64(next.cost) {
				arcs = append(arcs, arc{to, int32(from), next.cost})
			}
		}
	}
	slices.SortFunc(arcs, func(a, b arc) int { return cmp.Compare(a.to, b.to) })
	return func(x State, steps []step) ([]step, error) {
		to := *seen.slot(x) - 1
		for i := sort.Search(len(arcs), func(i int) bool { return arcs[i].to >= to }); i < len(arcs) && arcs[i].to == to; i++ {
			steps = append(steps, step{seen.entries[arcs[i].from].state, arcs[i].cost})
		}
		return steps, nil
	}
}
