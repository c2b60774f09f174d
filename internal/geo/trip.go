package geo

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"example.com/hoptable/internal/graph"
)

// A leg is a piece of one road, travelled from one of its sides.
type leg struct {
	road     *road
	side     int
	from, to share // counted from that side
}

// past returns how far a spot lies from one side of its road.
func (s *Spot) past(side int) share {
	if side == 0 {
		return s.share
	}
	return whole - s.share
}

func (s *Spot) passable(side int) bool { return s.road.open(side) && !s.barred[side] }

// weight rounds both ends rather than the piece, so that pieces add up to the whole.
func (l leg) weight() graph.Weight {
	all := l.road.Weights[l.side]
	upTo := func(s share) graph.Weight {
		part := func(measure graph.Weight) graph.Weight {
			return (measure*graph.Weight(s) + graph.Weight(whole/2)) / graph.Weight(whole)
		}
		return part(all>>AlongBits)<<AlongBits + part(all&(1<<AlongBits-1))
	}
	return upTo(l.to) - upTo(l.from)
}

// walk returns the weight of the straight line between a point and its road.
func (n *Network) walk(s *Spot) graph.Weight {
	if n.Walk == 0 {
		return 0
	}
	metres := float64(s.Metres)
	return Weigh(min(metres*3600/float64(n.Walk), math.MaxInt32/20), metres)
}

// Ends appends the nodes at which a trip from a spot begins (Forward), or at which one
// to it ends (Backward). steps follows the network's graph forward.
func (n *Network) Ends(dst []graph.End, at Spot, dir graph.Direction, steps graph.Stepper) ([]graph.End, error) {
	start, walk := len(dst), n.walk(&at)
	err := n.ends(&at, dir, steps, func(e graph.End, _ leg) {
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
	return dst, err
}

// ends visits each end of a spot with the leg between them. A node may come twice.
func (n *Network) ends(at *Spot, dir graph.Direction, steps graph.Stepper, visit func(graph.End, leg)) error {
	arrive := func(nodes Span, by leg) {
		for i := range nodes.Count {
			visit(graph.End{Node: graph.Node(nodes.First + i), Offset: by.weight()}, by)
		}
	}
	if at.atJunction() {
		return n.meeting(at.On, func(r *road, side int) {
			switch {
			case dir == graph.Forward && r.Nodes[side].Count > 0:
				visit(graph.End{Node: graph.Node(r.Nodes[side].First)}, leg{road: r, side: side})
			case dir == graph.Backward && r.open(1-side):
				arrive(r.Nodes[1-side], leg{r, 1 - side, 0, whole})
			}
		})
	}
	for side, nodes := range at.road.Nodes {
		behind, ahead := leg{at.road, side, 0, at.past(side)}, leg{at.road, side, at.past(side), whole}
		switch {
		case !at.passable(side):
		case dir == graph.Backward:
			arrive(nodes, behind)
		case !n.Turns:
			visit(graph.End{Node: graph.Node(at.road.Nodes[1-side].First), Offset: ahead.weight()}, ahead)
		default:
			// The road's own node lies behind the spot, so the trip begins at the next ones.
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

// Direct returns the weight of the best trip that touches no node, or Unreachable.
func (n *Network) Direct(from, to Spot) graph.Weight {
	if from.Point == to.Point && (from.barred == to.barred || from.barred == [2]bool{} || to.barred == [2]bool{}) {
		return 0
	}
	_, w := direct(&from, &to)
	return graph.Add(w, n.walk(&from)+n.walk(&to))
}

func direct(from, to *Spot) (best leg, least graph.Weight) {
	if from.On.same(to.On) && (from.atJunction() || to.atJunction()) {
		return leg{road: from.road}, 0
	}
	least = graph.Unreachable
	for side := range 2 {
		l := leg{from.road, side, from.past(side), whole}
		switch {
		case !from.passable(side):
			continue
		case from.road == to.road && to.passable(side) && to.past(side) >= l.from:
			l.to = to.past(side)
		case !to.atJunction() || !to.On.same(from.road.end(1-side)):
			continue
		}
		if w := l.weight(); graph.Less(w, least) {
			best, least = l, w
		}
	}
	return best, least
}

// Trace returns the shape of the trip through some nodes, or of the direct one if there
// are none. It includes the walks to and from the road, where those count.
func (n *Network) Trace(from, to Spot, nodes []graph.Node, steps graph.Stepper) ([]Point, error) {
	legs, err := n.legs(&from, &to, nodes, steps)
	if err != nil {
		return nil, err
	}
	shape := []Point{from.On}
	for _, l := range legs {
		shape = l.appendShape(shape)
	}
	shape = append(shape, to.On)
	switch {
	case n.Walk > 0 && from.Point == to.Point && len(nodes) == 0:
		return []Point{from.Point}, nil
	case n.Walk > 0:
		shape = slices.Concat([]Point{from.Point}, shape, []Point{to.Point})
	}
	return slices.Compact(shape), nil
}

func (n *Network) legs(from, to *Spot, nodes []graph.Node, steps graph.Stepper) ([]leg, error) {
	if len(nodes) == 0 {
		l, _ := direct(from, to)
		return []leg{l}, nil
	}
	legs := make([]leg, len(nodes)+1)
	var err error
	for i := 0; i < len(legs) && err == nil; i++ {
		switch i {
		case 0:
			legs[i], err = n.endLeg(from, graph.Forward, nodes[0], steps)
		case len(nodes):
			legs[i], err = n.endLeg(to, graph.Backward, nodes[i-1], steps)
		default:
			legs[i], err = n.edgeLeg(nodes[i-1], nodes[i], steps)
		}
		if err == nil && legs[i].road == nil {
			err = n.damaged
		}
	}
	return legs, err
}

// endLeg returns the best leg between a spot and one of its ends.
func (n *Network) endLeg(at *Spot, dir graph.Direction, v graph.Node, steps graph.Stepper) (best leg, err error) {
	least := graph.Unreachable
	err = n.ends(at, dir, steps, func(e graph.End, l leg) {
		if e.Node == v && graph.Less(e.Offset, least) {
			best, least = l, e.Offset
		}
	})
	return best, err
}

// edgeLeg returns the leg of the edge from u to v.
func (n *Network) edgeLeg(u, v graph.Node, steps graph.Stepper) (leg, error) {
	next, _ := slices.BinarySearch(n.nodes, int32(u)+1)
	p, err := n.page(next - 1)
	if err != nil {
		return leg{}, err
	}
	i := slices.IndexFunc(p.roads, func(r road) bool { return r.Nodes[0].has(u) || r.Nodes[1].has(u) })
	if i < 0 {
		return leg{}, n.damaged
	}
	first := leg{&p.roads[i], int(bit(p.roads[i].Nodes[1].has(u), 1)), 0, whole}
	if n.Turns {
		return first, nil
	}
	// Several roads may join two junctions. The edge's weight tells which one it is.
	edges, err := steps(u, nil)
	if err != nil {
		return leg{}, err
	}
	var found leg
	err = n.meeting(first.road.end(first.side), func(r *road, side int) {
		if r.Nodes[side].has(u) && r.Nodes[1-side].has(v) && slices.Contains(edges, graph.Step{Node: v, Weight: r.Weights[side]}) {
			found = leg{r, side, 0, whole}
		}
	})
	return found, err
}

// appendShape appends the points of the road that lie on the leg.
func (l leg) appendShape(shape []Point) []Point {
	for i := range l.road.Shape {
		past := l.road.shares[i]
		if l.side == 1 {
			i = len(l.road.Shape) - 1 - i
			past = whole - l.road.shares[i]
		}
		if l.from <= past && past <= l.to && l.from < l.to {
			shape = append(shape, l.road.Shape[i])
		}
	}
	return shape
}
