package geo

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"example.com/hoptable/internal/graph"
)

// A traversal is a part of one road, travelled from one of its sides.
type traversal struct {
	road     *road
	side     int
	from, to offset // counted from that side
}

// weight rounds both ends rather than the part, so that parts add up to the whole.
func (t traversal) weight() graph.Weight {
	if t.from == t.to { // even on a road that is closed
		return 0
	}
	all := t.road.Weights[t.side]
	upTo := func(at offset) graph.Weight {
		part := func(measure graph.Weight) graph.Weight {
			return (measure*graph.Weight(at) + graph.Weight(whole/2)) / graph.Weight(whole)
		}
		return part(all>>AlongBits)<<AlongBits + part(all&(1<<AlongBits-1))
	}
	return upTo(t.to) - upTo(t.from)
}

// door returns where a trip from a place begins: at its point, if the walk from there counts.
func (n *Network) door(at *Place) Point {
	if n.Walk == 0 || at.onRoad {
		return at.On
	}
	return at.Point
}

// walk returns the weight of so many metres on foot, off the roads.
func (n *Network) walk(metres float64) graph.Weight {
	return n.Weigh(min(metres*3600/float64(n.Walk), math.MaxInt32/20), metres)
}

// walkToRoad returns the weight of the straight line between a place's door and its road.
func (n *Network) walkToRoad(at *Place) graph.Weight {
	if n.door(at) == at.On {
		return 0
	}
	return n.walk(float64(at.Metres))
}

// A Vicinity is two numbers that say roughly where a place is. On a road they stand for the
// junctions at the ends of its stretch. Only places that share one can have a direct trip.
type Vicinity [2]int32

// Adjoins reports whether two vicinities share a number.
func (v Vicinity) Adjoins(w Vicinity) bool {
	return v[0] == w[0] || v[0] == w[1] || v[1] == w[0] || v[1] == w[1]
}

func (r *road) vicinity() (v Vicinity) {
	for side := range v {
		p := r.end(side)
		v[side] = int32(uint64(pack(p.y(), p.x()%fullTurn)) * 0x9e3779b97f4a7c15 >> 33) // Fibonacci hashing
	}
	return v
}

// Ends appends the nodes at which a trip from a place begins (Forward), or at which one
// to it ends (Backward). steps follows the network's graph forward.
func (n *Network) Ends(
	dst []graph.End, at Place, dir graph.Direction, steps graph.Stepper,
) ([]graph.End, Vicinity, error) {
	s, err := n.stop(at)
	if err != nil {
		return dst, Vicinity{}, err
	}
	start, walk := len(dst), n.walkToRoad(&at)
	err = n.ends(&s, dir, steps, func(e graph.End, _ traversal) {
		e.Offset += walk
		for i := start; i < len(dst); i++ {
			if dst[i].Node == e.Node {
				dst[i].Offset = min(dst[i].Offset, e.Offset)
				return
			}
		}
		dst = append(dst, e)
	})
	slices.SortFunc(dst[start:], func(a, b graph.End) int { return cmp.Compare(a.Node, b.Node) })
	return dst, s.vicinity(), err
}

// ends visits each end of a stop with the traversal between them. A node may come twice.
func (n *Network) ends(at *stop, dir graph.Direction, steps graph.Stepper, visit func(graph.End, traversal)) error {
	arrive := func(nodes Span, by traversal) {
		for i := range nodes.Count {
			visit(graph.End{Node: graph.Node(nodes.First + i), Offset: by.weight()}, by)
		}
	}
	if at.atJunction() {
		return n.meeting(at.On, func(r *road, side int) {
			switch {
			case dir == graph.Forward && r.Nodes[side].Count > 0:
				visit(graph.End{Node: graph.Node(r.Nodes[side].First)}, traversal{road: r, side: side})
			case dir == graph.Backward && r.open(1-side):
				arrive(r.Nodes[1-side], traversal{r, 1 - side, 0, whole})
			}
		})
	}
	for side, nodes := range at.Nodes {
		behind := traversal{at.road, side, 0, at.past(side)}
		ahead := traversal{at.road, side, at.past(side), whole}
		switch {
		case !at.passable(side):
		case dir == graph.Backward:
			arrive(nodes, behind)
		case !n.Turns:
			visit(graph.End{Node: graph.Node(at.Nodes[1-side].First), Offset: ahead.weight()}, ahead)
		default:
			// The road's own node lies behind the place, so the trip begins at the next ones.
			buffer := stepBuffers.Get().(*[]graph.Step)
			turns, err := steps(graph.Node(nodes.First), (*buffer)[:0])
			if err != nil {
				return err
			}
			for _, turn := range turns {
				visit(graph.End{Node: turn.Node, Offset: max(0, turn.Weight-behind.weight())}, ahead)
			}
			*buffer = turns
			stepBuffers.Put(buffer)
		}
	}
	return nil
}

var stepBuffers = sync.Pool{New: func() any { return new([]graph.Step) }}
