package geo

import (
	"slices"

	"example.com/hoptable/internal/graph"
)

// A Route is a trip through some nodes, or the direct one, laid on the roads.
type Route struct {
	network  *Network
	from, to stop
	nodes    []graph.Node
	steps    graph.Stepper
	// traversals has one up to each node, and one after the last. It is empty if the trip
	// keeps off the roads.
	traversals []traversal
}

// Route returns the trip through some nodes, or the direct one if there are none. steps
// follows the network's graph forward.
func (n *Network) Route(from, to Place, nodes []graph.Node, steps graph.Stepper) (_ *Route, err error) {
	r := &Route{network: n, nodes: nodes, steps: steps}
	r.from, r.to, err = n.stops(from, to)
	if err != nil {
		return nil, err
	}
	if len(nodes) == 0 {
		if t := n.direct(&r.from, &r.to).traversal; t.road != nil {
			r.traversals = []traversal{t}
		}
		return r, nil
	}
	r.traversals = make([]traversal, len(nodes)+1)
	if err := n.findRoads(r.traversals[1:], nodes); err != nil {
		return nil, err
	}
	for i := range r.traversals {
		var t traversal
		switch i {
		case 0:
			t, _, err = r.end(&r.from, graph.Forward, nodes[0])
		case len(nodes):
			t, _, err = r.end(&r.to, graph.Backward, nodes[i-1])
		default:
			t, err = r.edge(r.traversals[i].road, nodes[i-1], nodes[i])
		}
		if err != nil {
			return nil, err
		}
		if t.road == nil {
			return nil, n.damaged
		}
		r.traversals[i] = t
	}
	return r, nil
}

// end returns the best traversal between a stop and one of its ends, and the end's offset.
func (r *Route) end(at *stop, dir graph.Direction, v graph.Node) (best traversal, least graph.Weight, err error) {
	least = graph.Unreachable
	err = r.network.ends(at, dir, r.steps, func(e graph.End, t traversal) {
		if e.Node == v && graph.Less(e.Offset, least) {
			best, least = t, e.Offset
		}
	})
	return best, least, err
}

// findRoads gives each traversal the first road that has its node. In a loop of their own, the
// cache misses overlap.
func (n *Network) findRoads(traversals []traversal, nodes []graph.Node) (err error) {
	p := new(page)
	for i, v := range nodes {
		if p.roadWith(v) == nil {
			next, _ := slices.BinarySearch(n.nodes, int32(v)+1)
			if p, err = n.roads.get(next - 1); err != nil {
				return err
			}
		}
		traversals[i].road = p.roadWith(v)
	}
	return nil
}

// edge returns the traversal of the edge from u to v, given the first road that has u.
func (r *Route) edge(withU *road, u, v graph.Node) (traversal, error) {
	n, first := r.network, withU.travelledFrom(u)
	if n.Turns || first.road == nil {
		return first, nil
	}
	// Several roads may join two junctions. The edge's weight tells which one it is.
	edges, err := r.steps(u, nil)
	if err != nil {
		return traversal{}, err
	}
	var found traversal
	err = n.meeting(first.road.end(first.side), func(other *road, side int) {
		joins := other.Nodes[side].has(u) && other.Nodes[1-side].has(v)
		isFirst := found.road == nil || other.number < found.road.number
		if joins && isFirst && slices.Contains(edges, graph.Step{Node: v, Weight: other.Weights[side]}) {
			found = traversal{other, side, 0, whole}
		}
	})
	return found, err
}

// firstFrom returns the first road of a page that has a node, as travelled from there.
func (p *page) firstFrom(v graph.Node) traversal { return p.roadWith(v).travelledFrom(v) }

// roadWith returns the first road of a page that has a node, or nil.
func (p *page) roadWith(v graph.Node) *road {
	if i := v - p.firstNode; i < graph.Node(len(p.roadOf)) {
		return &p.roads[p.roadOf[i]]
	}
	return nil
}

// travelledFrom returns the whole road, from the side of a node. It is empty if the road is nil or lacks the node.
func (r *road) travelledFrom(v graph.Node) traversal {
	for _, side := range [2]int{1, 0} {
		if r != nil && r.Nodes[side].has(v) {
			return traversal{r, side, 0, whole}
		}
	}
	return traversal{}
}

// Shape returns the points of the route, from door to door.
func (r *Route) Shape() []Point {
	most := 4 // the doors, and the places on the roads
	for _, t := range r.traversals {
		most += len(t.road.Shape)
	}
	shape := append(make([]Point, 0, most), r.network.door(&r.from.Place))
	if len(r.traversals) > 0 {
		shape = append(shape, r.from.On)
		for _, t := range r.traversals {
			shape = t.appendShape(shape)
		}
		shape = append(shape, r.to.On)
	}
	return slices.Compact(append(shape, r.network.door(&r.to.Place)))
}

// appendShape appends the points of the road that lie on the traversal.
func (t traversal) appendShape(shape []Point) []Point {
	start := len(shape)
	switch {
	case t.from == t.to:
	case t.to-t.from == whole:
		shape = append(shape, t.road.Shape...)
	default:
		for i, past := range t.road.offsets(make([]offset, 0, 32)) {
			if t.side == 1 {
				past = whole - past
			}
			if t.from <= past && past <= t.to {
				shape = append(shape, t.road.Shape[i])
			}
		}
	}
	if t.side == 1 {
		slices.Reverse(shape[start:])
	}
	return shape
}
