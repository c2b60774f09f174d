package geo

import (
	"math"

	"example.com/hoptable/internal/graph"
)

// AlongBits is how many low bits of a weight hold its second measure. Both measures count
// tenths, of a second or of a metre.
const AlongBits = 31

// Weigh returns the weight with so much of the first measure and of the second.
func Weigh(first, second float64) graph.Weight {
	return graph.Weight(math.Round(first*10))<<AlongBits + graph.Weight(math.Round(second*10))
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

// A Span is the nodes from First on. A trip begins at the first. The others are copies
// for travellers whose route so far limits where they may go.
type Span struct{ First, Count int32 }

func (s Span) has(v graph.Node) bool { return v-graph.Node(s.First) < graph.Node(s.Count) }

func (s *Stretch) end(side int) Point { return s.Shape[side*(len(s.Shape)-1)] }

func (s *Stretch) open(side int) bool { return s.Weights[side] != graph.Unreachable }

// appendJunctions appends those that stand for all states, which an island's do not.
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

// Split returns the tenths of a second and of a metre in a weight.
func (m *Mode) Split(w graph.Weight) (seconds, metres graph.Weight) {
	first, second := w>>AlongBits, w&(1<<AlongBits-1)
	if m.Shortest {
		return second, first
	}
	return first, second
}
