package search

import (
	"cmp"
	"slices"

	"example.com/hoptable/internal/graph"
)

// A Route is the shortest paths from one place to another. It walks back from the
// target along falling distances, so it needs no further search, and gives the same
// paths wherever the distances came from. It is safe for concurrent use if Distance is.
type Route struct {
	Moves    graph.Moves
	From, To []graph.End
	Weight   graph.Weight
	// Distance gives the weight from the source to a node. It need only be right for
	// the nodes on the paths, and may be too high for others.
	Distance func(graph.Node) (graph.Weight, error)
	// Unpack, if it is set, is a quicker way to one of the paths, which Path then returns.
	Unpack func(from, to []graph.End) ([]graph.Node, error)

	into, out graph.Stepper // if not those of Moves
}

// NewRoute returns the route for distances that are already known, as a table's are.
func NewRoute(
	moves graph.Moves, from, to []graph.End, distance func(graph.Node) (graph.Weight, error),
) (*Route, error) {
	r := &Route{Moves: moves, From: from, To: to, Weight: graph.Unreachable, Distance: distance}
	for _, e := range to {
		w, err := distance(e.Node)
		if err != nil {
			return nil, err
		}
		r.Weight = graph.Least(r.Weight, graph.Add(w, e.Offset))
	}
	return r, nil
}

// A stop is a node on a shortest path, and its weight from the source.
type stop struct {
	node   graph.Node
	weight graph.Weight
}

func byNode(a, b stop) int { return cmp.Compare(a.node, b.node) }

// lastStops returns where the paths end, lowest node first.
func (r *Route) lastStops() (stops []stop, err error) {
	for _, e := range r.To {
		w, err := r.Distance(e.Node)
		if err != nil {
			return nil, err
		}
		if graph.Add(w, e.Offset) == r.Weight {
			stops = append(stops, stop{e.Node, w})
		}
	}
	if stops == nil {
		return nil, r.inconsistent(r.To[0].Node)
	}
	slices.SortFunc(stops, byNode)
	return slices.Compact(stops), nil
}

func (r *Route) beginsAt(s stop) bool {
	return slices.Contains(r.From, graph.End{Node: s.node, Offset: s.weight})
}

func (r *Route) inconsistent(at graph.Node) error {
	return &PairError{r.From[0].Node, at, ErrInconsistent}
}

// Path returns the nodes of one shortest path, or nil if there is none. Seen from the
// target, it takes as few free edges as it can before each paid one, and of equal
// choices the lowest node.
func (r *Route) Path() ([]graph.Node, error) {
	if r.Weight == graph.Unreachable {
		return nil, nil
	}
	if r.Unpack != nil {
		return r.Unpack(r.From, r.To)
	}
	stops, err := r.lastStops()
	if err != nil {
		return nil, err
	}
	w, at := r.walker(), stops[0]
	path := []graph.Node{at.node}
	for !r.beginsAt(at) {
		if path, at, err = w.descend(path, at); err != nil {
			return nil, err
		}
	}
	slices.Reverse(path)
	return path, nil
}

// Next returns the node that the function [Next] does. The route must lead from one
// node to others.
func (r *Route) Next() (graph.Node, error) {
	weights, err := r.stops(nil)
	if err != nil {
		return 0, err
	}
	out := r.out
	if out == nil {
		out = r.Moves.Stepper(graph.Forward)
	}
	return next(out, r.From[0].Node, r.To, r.Weight, func(v graph.Node) (graph.Weight, error) {
		if w, ok := weights[v]; ok {
			return r.Weight - w, nil
		}
		return graph.Unreachable, nil
	})
}

// Next returns the node after source on a shortest path to another node, given the
// path's weight and the weights to target. Of equal choices it takes the lowest, and as
// few free edges as it can, so asking again from each answer always arrives.
func Next(
	out graph.Stepper, source, target graph.Node, weight graph.Weight, toTarget func(graph.Node) (graph.Weight, error),
) (graph.Node, error) {
	return next(out, source, []graph.End{{Node: target}}, weight, toTarget)
}

func next(
	out graph.Stepper, source graph.Node, to []graph.End, weight graph.Weight,
	toTarget func(graph.Node) (graph.Weight, error),
) (graph.Node, error) {
	// A path to the target is a path from it against the edges.
	back := &Route{From: to, Distance: toTarget, into: out}
	path, _, err := back.walker().descend([]graph.Node{source}, stop{source, weight})
	if err != nil {
		return source, err
	}
	return path[1], nil
}

// stops returns the weight from the source of every node on the paths. It gives each
// of their edges to visit, unless that is nil.
func (r *Route) stops(visit func(to graph.Node, from graph.Step)) (map[graph.Node]graph.Weight, error) {
	stack, err := r.lastStops()
	if err != nil {
		return nil, err
	}
	w, weights := r.walker(), map[graph.Node]graph.Weight{}
	for len(stack) > 0 {
		at := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if _, seen := weights[at.node]; seen {
			continue
		}
		weights[at.node] = at.weight
		parents, err := w.parents(at)
		if err != nil {
			return nil, err
		}
		for _, p := range parents {
			stack = append(stack, stop{p.Node, at.weight - p.Weight})
			if visit != nil {
				visit(at.node, p)
			}
		}
	}
	return weights, nil
}
