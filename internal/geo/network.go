package geo

import (
	"bytes"
	"errors"
	"math"
	"slices"
	"sync/atomic"
)

// A Network is the stretches of a graph of roads. It keeps them as pages of bytes, and
// decodes a page when it is first needed. It is safe for concurrent use.
type Network struct {
	Mode
	id        uint16 // tells its places from those of other networks; never 0
	stretches int
	junctions int
	bounds    [2]Point
	index     tree    // of the pages
	nodes     []int32 // how many are numbered before each page, and in all
	damaged   error

	roads   *section[page]
	streets *section[[]*Street] // nil if it was stored without them

	overview *section[sheet] // the main roads of each page
}

// networks counts those that this process has made or opened.
var networks atomic.Uint32

// New returns the network of some stretches, of which there is at least one. They are
// sorted by [Order], and their nodes are numbered as they first appear.
func New(mode Mode, stretches []*Stretch) *Network {
	n := &Network{Mode: mode, stretches: len(stretches), nodes: []int32{0}}
	var roads, streets [][]byte
	var boxes []box
	var nodes int32
	junctions := make([]Point, 0, 2*len(stretches))
	for group := range slices.Chunk(stretches, pageSize) {
		around := boxAround(group[0].Shape)
		for _, s := range group {
			around = around.union(boxAround(s.Shape))
			junctions = s.appendJunctions(junctions)
			for _, span := range s.Nodes {
				nodes = max(nodes, span.First+span.Count)
			}
		}
		roads = append(roads, encodePage(group))
		streets = append(streets, encodeStreets(group))
		boxes = append(boxes, around)
		n.nodes = append(n.nodes, nodes)
	}
	slices.Sort(junctions)
	n.junctions = len(slices.Compact(junctions))
	n.bounds = boundsOf(stretches)
	mismatch := errors.New("the roads do not match their graph")
	n.attach(boxes, Store{inMemory(roads), inMemory(streets), unbounded(), mismatch})
	return n
}

// attach gives a network its pages, which have those boxes. The store may lack streets.
func (n *Network) attach(boxes []box, store Store) {
	n.damaged = store.Damaged
	n.id = uint16(networks.Add(1)%math.MaxUint16) + 1
	n.index = newTree(boxes)
	n.roads = newSection(store.Cache, len(boxes), store.Roads, n.decodePage)
	n.overview = newSection(store.Cache, len(boxes), store.Roads, n.decodeOverview)
	if store.Streets != nil {
		n.streets = newSection(store.Cache, len(boxes), store.Streets, n.decodeStreets)
	}
}

// boundsOf returns the corners of the narrower box: that which is cut at the 180th
// meridian, or that which is cut at Greenwich.
func boundsOf(stretches []*Stretch) [2]Point {
	south, north := int64(halfTurn), int64(0)
	west, east := [2]int64{fullTurn, fullTurn}, [2]int64{}
	for _, s := range stretches {
		for _, p := range s.Shape {
			south, north = min(south, p.y()), max(north, p.y())
			for cut, x := range [2]int64{p.x(), (p.x() + halfTurn) % fullTurn} {
				west[cut], east[cut] = min(west[cut], x), max(east[cut], x)
			}
		}
	}
	if east[1]-west[1] < east[0]-west[0] {
		west[0], east[0] = (west[1]+halfTurn)%fullTurn, (east[1]+halfTurn)%fullTurn
	}
	return [2]Point{pack(south, west[0]), pack(north, east[0])}
}

// Bounds returns the corners of the box around the roads. If it spans the 180th
// meridian, the western corner has the higher longitude.
func (n *Network) Bounds() (southWest, northEast Point) { return n.bounds[0], n.bounds[1] }

// Pages returns how many each of the network's sections has.
func (n *Network) Pages() int { return len(n.index[0]) }

// Roads returns the pages of stretches.
func (n *Network) Roads() Section { return n.roads }

// Streets returns the pages of streets, if the network [Network.HasStreets].
func (n *Network) Streets() Section { return n.streets }

// HasStreets is false of a network that was stored before format version 4.
func (n *Network) HasStreets() bool { return n.streets != nil }

// Equal reports whether two networks give the same distances, byte for byte.
func (n *Network) Equal(m *Network) bool {
	equal := bytes.Equal(n.appendOutline(nil), m.appendOutline(nil))
	for i := 0; equal && i < n.Pages(); i++ {
		err := n.roads.Read(i, func(a []byte) error {
			return m.roads.Read(i, func(b []byte) error {
				equal = bytes.Equal(a, b)
				return nil
			})
		})
		equal = equal && err == nil
	}
	return equal
}

// Nodes returns how many the network's graph has.
func (n *Network) Nodes() int { return int(n.nodes[n.Pages()]) }

// Junctions returns the number of points at which stretches of road end.
func (n *Network) Junctions() int { return n.junctions }

// AllJunctions returns those points in rising order.
func (n *Network) AllJunctions() (points []Point, err error) {
	if err := n.Each(func(s *Stretch) { points = s.appendJunctions(points) }); err != nil {
		return nil, err
	}
	slices.Sort(points)
	points = slices.Compact(points)
	if len(points) != n.junctions {
		return nil, n.damaged
	}
	return points, nil
}

// Each visits every stretch, which it must not change.
func (n *Network) Each(visit func(*Stretch)) error {
	for number := range n.Pages() {
		p, err := n.roads.get(number)
		if err != nil {
			return err
		}
		for i := range p.roads {
			visit(&p.roads[i].Stretch)
		}
	}
	return nil
}

// searchTrees visits each road whose box is within the probe's bound.
func (n *Network) searchTrees(near *probe, visit func(*road)) (err error) {
	n.index.search(near, func(number int) {
		p, failed := n.roads.get(number)
		if failed != nil {
			err, near.bound = failed, -1
			return
		}
		p.index.search(near, func(i int) { visit(&p.roads[i]) })
	})
	return err
}

// overlapping visits each road whose box overlaps another.
func (n *Network) overlapping(b box, visit func(*road)) (err error) {
	n.index.overlapping(len(n.index)-1, 0, b, func(number int) {
		p, failed := n.roads.get(number)
		if failed != nil {
			err = failed
			return
		}
		p.index.overlapping(len(p.index)-1, 0, b, func(i int) { visit(&p.roads[i]) })
	})
	return err
}

// meeting visits the sides of roads that are at a junction.
func (n *Network) meeting(junction Point, visit func(r *road, side int)) error {
	near := probe{at: junction, north: 1, east: 1}
	return n.searchTrees(&near, func(r *road) {
		for side := range 2 {
			if r.end(side).same(junction) {
				visit(r, side)
			}
		}
	})
}
