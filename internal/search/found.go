package search

import (
	"cmp"
	"context"
	"slices"
	"sort"
	"sync"

	"example.com/hoptable/internal/graph"
)

// Route returns the shortest paths from one place to another.
func (f *Finder) Route(ctx context.Context, from, to []graph.End) (*Route, error) {
	w, err := f.meet(ctx, from, to, f.moves.Outline().Free)
	if err != nil {
		return nil, err
	}
	r := &Route{Moves: f.moves, From: from, To: to, Weight: w}
	if w == graph.Unreachable {
		return r, nil
	}
	if err := f.joinSides(); err != nil {
		return nil, err
	}
	f.handOver(r)
	return r, nil
}

// handOver gives a route the nodes that the last search saw, to keep.
func (f *Finder) handOver(r *Route) {
	seen := f.seen
	f.seen = seenSet{}
	r.Distance = func(v graph.Node) (graph.Weight, error) {
		if e := seen.find(v); e != nil {
			return e.weights[graph.Forward], nil
		}
		return graph.Unreachable, nil
	}
	if f.moves.Outline().OneWay {
		reversed := sync.OnceValues(func() (graph.Stepper, error) { return reverseSeen(r.Moves, seen) })
		r.into = func(v graph.Node, steps []graph.Step) ([]graph.Step, error) {
			into, err := reversed()
			if err != nil {
				return nil, err
			}
			return into(v, steps)
		}
	}
}

// joinSides carries the weights from the source on from where the sides met, along
// every shortest path to the target.
func (f *Finder) joinSides() (err error) {
	const ahead, behind = graph.Forward, graph.Backward
	var stack []*seenNode
	for i := range f.seen.entries {
		if e := &f.seen.entries[i]; graph.Add(e.weights[ahead], e.weights[behind]) == f.best {
			stack = append(stack, e)
		}
	}
	for len(stack) > 0 {
		at := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if f.steps, err = f.sides[ahead].stepper(at.node, f.steps[:0]); err != nil {
			return err
		}
		for _, s := range f.steps {
			next, w := f.seen.find(s.Node), graph.Add(at.weights[ahead], s.Weight)
			if next != nil && graph.Add(w, next.weights[behind]) == f.best && next.weights[ahead] != w {
				next.weights[ahead] = w
				stack = append(stack, next)
			}
		}
	}
	return nil
}

// reverseSeen returns a backward stepper, for moves that have no cheap one. It knows
// only the edges by which a search reached its nodes soonest.
func reverseSeen(moves graph.Moves, seen seenSet) (_ graph.Stepper, err error) {
	type edge struct{ to, from int32 } // numbers in seen
	weight := func(number int32) graph.Weight { return seen.entries[number].weights[graph.Forward] }
	var edges []edge
	var steps []graph.Step
	out := moves.Stepper(graph.Forward)
	for from, e := range seen.entries {
		if steps, err = out(e.node, steps[:0]); err != nil {
			return nil, err
		}
		for _, s := range steps {
			to := *seen.slot(s.Node) - 1
			if to >= 0 && weight(to) != graph.Unreachable && weight(to) == graph.Add(weight(int32(from)), s.Weight) {
				edges = append(edges, edge{to, int32(from)})
			}
		}
	}
	slices.SortFunc(edges, func(a, b edge) int { return cmp.Compare(a.to, b.to) })
	return func(v graph.Node, steps []graph.Step) ([]graph.Step, error) {
		to := *seen.slot(v) - 1
		first := sort.Search(len(edges), func(i int) bool { return edges[i].to >= to })
		for i := first; i < len(edges) && edges[i].to == to; i++ {
			from := edges[i].from
			steps = append(steps, graph.Step{Node: seen.entries[from].node, Weight: weight(to) - weight(from)})
		}
		return steps, nil
	}, nil
}
