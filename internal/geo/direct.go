package geo

import "example.com/hoptable/internal/graph"

// A direct trip is one that touches no node.
type direct struct {
	weight    graph.Weight // Unreachable if there is none
	traversal traversal    // without a road if the trip keeps off the roads
}

// Direct returns the weight of the best trip that touches no node, or Unreachable.
func (n *Network) Direct(from, to Place) (graph.Weight, error) {
	a, b, err := n.stops(from, to)
	if err != nil {
		return graph.Unreachable, err
	}
	return n.direct(&a, &b).weight, nil
}

func (n *Network) stops(from, to Place) (a, b stop, err error) {
	a, err = n.stop(from)
	if err == nil {
		b, err = n.stop(to)
	}
	return a, b, err
}

func (n *Network) direct(from, to *stop) direct {
	if n.door(&from.Place) == n.door(&to.Place) && from.agreesWith(to) {
		return direct{}
	}
	if metres, ok := n.beeline(from, to); ok {
		return direct{weight: n.walk(metres)}
	}
	best := alongRoad(from, to)
	best.weight = graph.Add(best.weight, n.walkToRoad(&from.Place)+n.walkToRoad(&to.Place))
	return best
}

// agreesWith reports whether a traveller at one stop faces as another, at the same point, asks.
func (s *stop) agreesWith(other *stop) bool {
	if s.barred == 0 || other.barred == 0 {
		return true
	}
	return s.number == other.number && s.offset == other.offset && s.barred == other.barred
}

// beeline returns the metres between two neighbours, if they are nearer to each other than
// by way of their road. Tables without streets were built to give the longer answer.
func (n *Network) beeline(from, to *stop) (metres float64, ok bool) {
	bothWalk := n.Walk > 0 && !from.onRoad && !to.onRoad
	if !bothWalk || !n.HasStreets() || !n.joined(from.road, to.road) {
		return 0, false
	}
	metres = Distance(from.Point, to.Point)
	return metres, metres < float64(from.Metres+to.Metres)
}

// joined reports whether two roads are one, or meet with no barrier between them.
func (n *Network) joined(a, b *road) bool {
	if a.number == b.number {
		return true
	}
	meets := func(nodes Span) bool { return nodes == b.Nodes[0] || nodes == b.Nodes[1] }
	return !n.Turns && (meets(a.Nodes[0]) || meets(a.Nodes[1]))
}

// alongRoad returns the best trip along one stop's road to another, without the walks.
func alongRoad(from, to *stop) direct {
	if from.On.same(to.On) && (from.atJunction() || to.atJunction()) {
		return direct{traversal: traversal{road: from.road}}
	}
	// A point that was snapped lands again up to a rounding away, and that may be behind.
	isSameSpot := from.number == to.number && Distance(from.On, to.On) <= onLine
	best := direct{weight: graph.Unreachable}
	for side := range 2 {
		t := traversal{from.road, side, from.past(side), whole}
		liesAhead := from.number == to.number && to.passable(side) && (to.past(side) >= t.from || isSameSpot)
		liesAtTheEnd := to.atJunction() && to.On.same(from.end(1-side))
		if liesAhead {
			t.to = max(to.past(side), t.from)
		}
		if from.passable(side) && (liesAhead || liesAtTheEnd) && graph.Less(t.weight(), best.weight) {
			best = direct{t.weight(), t}
		}
	}
	return best
}
