package search

import (
	"maps"
	"slices"

	"example.com/hoptable/internal/graph"
)

// BreakTies returns those of a route's paths that have the least of a second measure
// that the graph keeps apart, and how much that is. It searches only the route's own
// edges, so it costs about as much as the paths are long.
//
// The result weighs the sum of both measures. All of its paths agree in the first,
// so the least sum has the least of the second.
func (r *Route) BreakTies() (best *Route, along graph.Weight, err error) {
	if r.Weight == graph.Unreachable {
		return r, graph.Unreachable, nil
	}
	var steps [2]map[graph.Node][]graph.Step // by direction
	for dir := range steps {
		steps[dir] = map[graph.Node][]graph.Step{}
	}
	weights, err := r.stops(func(to graph.Node, from graph.Step) {
		sum := graph.Add(from.Weight, from.Along)
		steps[graph.Forward][from.Node] = append(steps[graph.Forward][from.Node], graph.Step{Node: to, Weight: sum})
		steps[graph.Backward][to] = append(steps[graph.Backward][to], graph.Step{Node: from.Node, Weight: sum})
	})
	if err != nil {
		return nil, 0, err
	}
	nodes := slices.Sorted(maps.Keys(weights))
	number := func(v graph.Node) int32 {
		i, _ := slices.BinarySearch(nodes, v)
		return int32(i)
	}
	d := graph.NewDijkstra(len(nodes))
	for _, e := range r.From {
		if w, ok := weights[e.Node]; ok && w == e.Offset {
			d.Offer(number(e.Node), w)
		}
	}
	for v, ok := d.Settle(); ok; v, ok = d.Settle() {
		for _, s := range steps[graph.Forward][nodes[v]] {
			d.Offer(number(s.Node), d.Weights[v]+s.Weight)
		}
	}
	best, err = NewRoute(r.Moves, r.From, r.To, func(v graph.Node) (graph.Weight, error) {
		if _, ok := weights[v]; !ok {
			return graph.Unreachable, nil
		}
		return d.Weights[number(v)], nil
	})
	if err != nil {
		return nil, 0, err
	}
	switch best.Weight {
	case graph.Unreachable:
		return nil, 0, r.inconsistent(r.To[0].Node)
	case graph.TooFar:
		return nil, 0, &PairError{r.From[0].Node, r.To[0].Node, ErrTooFar}
	}
	stepper := func(dir graph.Direction) graph.Stepper {
		return func(v graph.Node, into []graph.Step) ([]graph.Step, error) {
			return append(into, steps[dir][v]...), nil
		}
	}
	best.out, best.into = stepper(graph.Forward), stepper(graph.Backward)
	return best, best.Weight - r.Weight, nil
}
