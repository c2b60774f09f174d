package roads

import (
	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/geo"
)

// A Stretch is the part of a way between two junctions.
type Stretch struct {
	Way    int64
	Shape  []bfs.State
	Ferry  bool
	Island bool // it cannot be both reached from a large network and left for one
}

// Stretches visits them all. A shape is valid until visit returns.
func (n *Network) Stretches(visit func(Stretch)) error {
	southWest, _ := Point(-90, -180)
	northEast, _ := Point(90, 180)
	return n.StretchesIn(southWest, northEast, visit)
}

// StretchesIn is [Network.Stretches] for those that may touch a box, which has corners like
// those of [Network.Bounds].
func (n *Network) StretchesIn(southWest, northEast bfs.State, visit func(Stretch)) error {
	var shape []bfs.State
	box := geo.Box{SouthWest: geo.Point(southWest), NorthEast: geo.Point(northEast)}
	return n.roads.Network.EachIn(box, func(s *geo.Stretch) {
		shape = shape[:0]
		for _, p := range s.Shape {
			shape = append(shape, bfs.State(p))
		}
		visit(Stretch{s.Way, shape, s.NoStop, s.Island})
	})
}
