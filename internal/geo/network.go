package geo

import (
	"bytes"
	"errors"
	"math"
	"slices"
	"sync/atomic"

	"example.com/hoptable/internal/graph"
)

// AlongBits is how many low bits of a weight hold decimetres. The rest hold tenths of
// a second.
const AlongBits = 31

// Weigh returns the weight of so many seconds and metres.
func Weigh(seconds, metres float64) graph.Weight {
	return graph.Weight(math.Round(seconds*10))<<AlongBits + graph.Weight(math.Round(metres*10))
}

// A Stretch is the part of a way between two junctions. Its arrays have an entry for
// each side: side 0 is at the start of its shape and leads along it, and side 1 is at
// the end and leads back.
type Stretch struct {
	Way     int64 // OpenStreetMap's id
	Shape   []Point
	Weights [2]graph.Weight // from that side to the other, or Unreachable
	Nodes   [2]Span         // those at which a traveller stands at that side
	Street  *Street         // nil once the stretch is stored, since only routes need it

	// These say which points may land on it.
	NoStop    bool // none: it is a ferry
	OffGround bool // it is in a tunnel or on a bridge
	Motorway  bool // it is a motorway, a ramp of one, or a motorroad
	Island    bool // it cannot be both reached from a large network and left for one

	KeepLeft bool // traffic drives on the left
}

// A Street is what a route tells its user of a stretch. The stretches of a way may share one.
type Street struct {
	Name       string
	Class      string     // the way's highway, or "ferry"
	Speeds     [2]float32 // in km/h, by side; 0 where it is closed
	Pushed     [2]bool    // by side: a cyclist walks
	Roundabout bool
}

// A Span is the nodes from First on. A trip begins at the first. The others are copies
// for travellers whose route so far limits where they may go.
type Span struct{ First, Count int32 }

func (s Span) has(v graph.Node) bool { return v-graph.Node(s.First) < graph.Node(s.Count) }

func (s *Stretch) end(side int) Point { return s.Shape[side*(len(s.Shape)-1)] }

func (s *Stretch) open(side int) bool { return s.Weights[side] != graph.Unreachable }

func (s *Stretch) appendJunctions(points []Point) []Point {
	if s.NoStop || s.Island {
		return points
	}
	return append(points, s.end(0), s.end(1))
}

// A Mode is how a network is travelled.
type Mode struct {
	Profile string
	Rules   uint32 // a checksum of the profile, since an edited copy may keep its name
	Changes int    // how many ways were closed or given another speed
	// Turns says that each side of a stretch has nodes of its own, and that an edge is a
	// stretch and the turn after it. Otherwise the sides at a junction share their nodes.
	Turns bool
	// Walk is the metres in an hour between a point and its road, or 0 if that is not counted.
	Walk int
	// Shortest says that metres are the first measure of a weight, and seconds the second.
	Shortest bool
	Recipe   Recipe
}

// Weigh returns the weight of so many seconds and metres.
func (m *Mode) Weigh(seconds, metres float64) graph.Weight {
	if m.Shortest {
		return Weigh(metres, seconds)
	}
	return Weigh(seconds, metres)
}

// A Network is the stretches of a graph of roads. It keeps them as pages of bytes, and
// decodes a page when it is first needed. It is safe for concurrent use.
type Network struct {
	Mode
	stretches int
	bounds    [2]Point
	index     tree    // of the pages
	nodes     []int32 // how many are numbered before each page, and in all
	junctions int
	read      Reader
	damaged   error
	pages     []atomic.Pointer[page]
	tiles     atomic.Pointer[tiles]
	searches  atomic.Int32
}

// A Reader gives parse the bytes of a page, which need last only until that returns. It
// is called from any goroutine.
type Reader func(page int, parse func([]byte) error) error

// New returns the network of some stretches, of which there is at least one. They are
// sorted by [Order], and their nodes are numbered as they first appear.
func New(mode Mode, stretches []*Stretch) *Network {
	n := &Network{Mode: mode, stretches: len(stretches), nodes: []int32{0}}
	var pages [][]byte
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
		pages = append(pages, encodePage(group))
		boxes = append(boxes, around)
		n.nodes = append(n.nodes, nodes)
	}
	slices.Sort(junctions)
	n.junctions = len(slices.Compact(junctions))
	n.bounds = boundsOf(stretches)
	n.index = newTree(boxes)
	n.pages = make([]atomic.Pointer[page], len(pages))
	n.read = func(i int, parse func([]byte) error) error { return parse(pages[i]) }
	n.damaged = errors.New("the roads do not match their graph")
	return n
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

// Pages returns the number of pages.
func (n *Network) Pages() int { return len(n.pages) }

// Page is the network's [Reader], for storing it.
func (n *Network) Page(number int, use func([]byte) error) error { return n.read(number, use) }

// CheckPage decodes a page, and does not keep it.
func (n *Network) CheckPage(number int) error {
	_, err := n.load(number)
	return err
}

// Equal reports whether two networks have the same bytes.
func (n *Network) Equal(m *Network) bool {
	equal := bytes.Equal(n.Head(), m.Head())
	for i := 0; equal && i < n.Pages(); i++ {
		err := n.read(i, func(a []byte) error {
			return m.read(i, func(b []byte) error {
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
	for number := range n.pages {
		p, err := n.page(number)
		if err != nil {
			return err
		}
		for i := range p.roads {
			visit(&p.roads[i].Stretch)
		}
	}
	return nil
}

func (n *Network) page(number int) (*page, error) {
	if p := n.pages[number].Load(); p != nil {
		return p, nil
	}
	p, err := n.load(number)
	if err != nil {
		return nil, err
	}
	if !n.pages[number].CompareAndSwap(nil, p) {
		p = n.pages[number].Load() // spots are compared by their roads' addresses
	}
	return p, nil
}

func (n *Network) load(number int) (p *page, err error) {
	err = n.read(number, func(data []byte) error {
		p, err = n.decodePage(number, data)
		return err
	})
	return p, err
}

// search visits every road within the probe's bound, and perhaps others. A road may
// come twice.
func (n *Network) search(near *probe, visit func(*road)) error {
	if t := n.tileAt(near.at); t != nil && t.search(near, visit) {
		return nil
	}
	return n.searchTrees(near, visit)
}

// searchTrees visits each road whose box is within the probe's bound.
func (n *Network) searchTrees(near *probe, visit func(*road)) (err error) {
	n.index.search(near, func(number int) {
		p, failed := n.page(number)
		if failed != nil {
			err, near.bound = failed, -1
			return
		}
		p.index.search(near, func(i int) { visit(&p.roads[i]) })
	})
	return err
}

// meeting visits the sides of roads that are at a junction, some perhaps twice.
func (n *Network) meeting(junction Point, visit func(r *road, side int)) error {
	near := probe{at: junction, north: 1, east: 1}
	return n.search(&near, func(r *road) {
		for side := range 2 {
			if r.end(side).same(junction) {
				visit(r, side)
			}
		}
	})
}
