package geo

import (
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
			passages = append(passages, Passage{OffRoad: true, Street: street, Weight: weight, Shape: []Point{from, to}})
		}
	}
	if len(r.traversals) == 0 {
		walk(n.direct(&r.from, &r.to).weight, r.from.Point, r.to.Point)
		return passages, nil
	}
	walk(n.walkToRoad(&r.from.Place), r.from.Point, r.from.On)
	at, turn := r.from.On, graph.Weight(0)
	for i, t := range r.traversals {
		street, err := n.street(t.road.number)
		if err != nil {
			return nil, err
		}
		p := Passage{Way: t.road.Way, Street: *street, Side: t.side, Weight: turn + t.weight()}
		p.Shape = t.appendShape([]Point{at})
		if i == len(r.nodes) {
			p.Shape = append(p.Shape, r.to.On)
		}
		p.Shape = slices.Compact(p.Shape)
		if p.Weight > 0 {
			passages = append(passages, p)
		}
		at = p.Shape[len(p.Shape)-1]
		turn, err = r.turnAfter(i)
		if err != nil {
			return nil, err
		}
	}
	walk(n.walkToRoad(&r.to.Place), r.to.On, r.to.Point)
	return passages, nil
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
