package geo

import (
	"cmp"
	"slices"

	"example.com/hoptable/internal/graph"
)

// A Passage is the part of a route that lies on one stretch, or a walk off the roads.
type Passage struct {
	OffRoad bool
	Way     int64
	Street  Street
	Side    int          // of the stretch, from which it is travelled
	Weight  graph.Weight // with the turn into it
	Shape   []Point
	Fork    bool // it ends at a junction from which several roads lead on
}

// Passages returns those of the route in order. Their weights add up to the route's.
func (r *Route) Passages() (passages []Passage, err error) {
	n := r.network
	if !n.HasStreets() {
		return nil, ErrNoStreets
	}
	walk := func(weight graph.Weight, from, to Point) {
		if weight > 0 {
			street := Street{Speeds: [2]float32{float32(n.Walk) / 1000}}
			shape := []Point{from, to}
			passages = append(passages, Passage{OffRoad: true, Street: street, Weight: weight, Shape: shape})
		}
	}
	if len(r.traversals) == 0 {
		walk(n.direct(&r.from, &r.to).weight, r.from.Point, r.to.Point)
		return passages, nil
	}
	walk(n.walkToRoad(&r.from.Place), r.from.Point, r.from.On)
	shape, turn, walks := []Point{r.from.On}, graph.Weight(0), len(passages)
	for i, t := range r.traversals {
		shape = t.appendShape(shape)
		isLast := i == len(r.nodes)
		if isLast {
			shape = append(shape, r.to.On)
		}
		shape = slices.Compact(shape)
		// What weighs nothing leaves its few centimetres to a neighbour, if it has one.
		isAlone := isLast && len(passages) == walks && len(shape) > 1
		if weight := turn + t.weight(); weight > 0 || isAlone {
			p, err := n.passage(t, weight, shape)
			if err != nil {
				return nil, err
			}
			passages, shape = append(passages, p), []Point{shape[len(shape)-1]}
		}
		turn, err = r.turnAfter(i)
		if err != nil {
			return nil, err
		}
	}
	if len(passages) > walks {
		last := &passages[len(passages)-1]
		last.Shape = append(last.Shape, shape[1:]...)
	}
	walk(n.walkToRoad(&r.to.Place), r.to.On, r.to.Point)
	return passages, nil
}

// passage describes a traversal that has a weight and a shape.
func (n *Network) passage(t traversal, weight graph.Weight, shape []Point) (Passage, error) {
	street, err := n.street(t.road.number)
	if err != nil {
		return Passage{}, err
	}
	p := Passage{Way: t.road.Way, Street: *street, Side: t.side, Weight: weight, Shape: shape}
	if t.to == whole {
		p.Fork, err = n.forks(t, street.Pushed[t.side])
	}
	return p, err
}

// forks reports whether several roads lead on from the end of a traversal. For a cyclist who
// rides, a road on which one must push is no choice.
func (n *Network) forks(t traversal, pushing bool) (_ bool, err error) {
	onward := 0
	searchErr := n.meeting(t.road.end(1-t.side), func(r *road, side int) {
		leadsBack := r.number == t.road.number && side != t.side
		if leadsBack || !r.open(side) || err != nil {
			return
		}
		var street *Street
		if street, err = n.street(r.number); err == nil && (pushing || !street.Pushed[side]) {
			onward++
		}
	})
	return onward > 1, cmp.Or(searchErr, err)
}

// turnAfter returns what the graph charges for a traversal beyond its road: a signal and a turn.
func (r *Route) turnAfter(i int) (graph.Weight, error) {
	own := r.traversals[i].weight()
	switch i {
	case len(r.nodes):
		return 0, nil
	case 0:
		_, offset, err := r.end(&r.from, graph.Forward, r.nodes[0])
		return offset - own, err
	}
	edges, err := r.steps(r.nodes[i-1], nil)
	if err != nil {
		return 0, err
	}
	edge := slices.IndexFunc(edges, func(e graph.Step) bool { return e.Node == r.nodes[i] })
	if edge < 0 {
		return 0, r.network.damaged
	}
	return edges[edge].Weight - own, nil
}
