package bfs

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"example.com/hoptable/internal/geo"
)

// A Manoeuvre is what a traveller does to get onto a street, with the way along that street
// as far as the next manoeuvre.
type Manoeuvre struct {
	Kind ManoeuvreKind
	// Before and After are the bearings of the traveller, in degrees clockwise from north.
	// They are 0 before a departure and after an arrival.
	Before, After float64
	// Exit counts the exits of a roundabout from 1. It is 0 if the route ends on the roundabout.
	Exit int

	// These describe the street as they do a [Stretch]. After a roundabout it is that of the exit.
	Name                   string
	OffRoad, Pushed, Ferry bool

	Seconds, Metres Distance // in tenths
	Shape           []State  // its first point is where the manoeuvre is made
}

// A ManoeuvreKind says what sort of thing a traveller does.
type ManoeuvreKind uint8

// The kinds of manoeuvre.
const (
	Depart     ManoeuvreKind = iota
	Turn                     // which may be straight on, into another street
	Roundabout               // enter one, go round it, and take an exit
	Arrive
)

// A Bend is how sharply a traveller turns. It is positive to the right and negative to the left.
type Bend int8

// The bends to the right. Their negatives are those to the left.
const (
	Straight Bend = iota
	Slight
	Square
	Sharp
	UTurn
)

// leastDegrees has the angle at which each bend after [Straight] begins.
var leastDegrees = []float64{20, 50, 135, 172}

// Bend returns that of a turn, or of the entry to a roundabout.
func (m *Manoeuvre) Bend() Bend { return bendBetween(m.Before, m.After) }

func bendBetween(before, after float64) Bend {
	angle := math.Remainder(after-before, 360)
	size, _ := slices.BinarySearch(leastDegrees, math.Abs(angle))
	if angle < 0 {
		return Bend(-size)
	}
	return Bend(size)
}

// Manoeuvres joins consecutive stretches street by street, from a departure to an arrival. They
// may be those of several legs. A manoeuvre is made where the name of the street or the means of
// travel changes, at a roundabout, where the route turns round, and where it turns at a fork.
// The sums of the seconds and of the metres stay the same.
func Manoeuvres(stretches []Stretch) []Manoeuvre {
	stretches = withoutStanding(stretches)
	if len(stretches) == 0 {
		return nil
	}
	first, last := &stretches[0], &stretches[len(stretches)-1]
	list := []Manoeuvre{newManoeuvre(Depart, nil, first)}
	list[0].extend(first)
	passed := 0 // exits of the roundabout that the traveller is on
	for i := 1; i < len(stretches); i++ {
		from, to := &stretches[i-1], &stretches[i]
		current := &list[len(list)-1]
		switch {
		case from.Roundabout && to.Roundabout:
			if from.Fork {
				passed++
			}
		case from.Roundabout && current.Kind == Roundabout:
			current.takeStreet(to)
			current.Exit = passed + 1
		case to.Roundabout:
			list, passed = append(list, newManoeuvre(Roundabout, from, to)), 0
		case from.Roundabout || turnsInto(from, to):
			list = append(list, newManoeuvre(Turn, from, to))
		}
		list[len(list)-1].extend(to)
	}
	return append(list, newManoeuvre(Arrive, last, nil))
}

// turnsInto reports whether a traveller must be told how to get from one stretch to the next.
func turnsInto(from, to *Stretch) bool {
	if from.Name != to.Name || from.OffRoad != to.OffRoad || from.Pushed != to.Pushed || from.Ferry() != to.Ferry() {
		return true
	}
	bend := bendBetween(from.lastBearing(), to.firstBearing())
	size := max(bend, -bend)
	return size == UTurn || size >= Square && from.Fork
}

// newManoeuvre returns that between two stretches, of which one is nil at an end of the route.
func newManoeuvre(kind ManoeuvreKind, from, to *Stretch) Manoeuvre {
	m := Manoeuvre{Kind: kind}
	if from != nil {
		m.Before, m.Shape = from.lastBearing(), []State{from.Shape[len(from.Shape)-1]}
	}
	if to != nil {
		m.After, m.Shape = to.firstBearing(), []State{to.Shape[0]}
	}
	m.takeStreet(cmp.Or(to, from))
	return m
}

func (m *Manoeuvre) takeStreet(s *Stretch) {
	m.Name, m.OffRoad, m.Pushed, m.Ferry = s.Name, s.OffRoad, s.Pushed, s.Ferry()
}

func (m *Manoeuvre) extend(s *Stretch) {
	m.Seconds, m.Metres = m.Seconds+s.Seconds, m.Metres+s.Metres
	m.Shape = append(m.Shape, s.Shape[1:]...)
}

// firstBearing returns the direction in which a stretch begins.
func (s *Stretch) firstBearing() float64 {
	start := s.Shape[0]
	return bearing(start, pointBeyond(start, slices.All(s.Shape)))
}

// lastBearing returns the direction in which a stretch ends.
func (s *Stretch) lastBearing() float64 {
	end := s.Shape[len(s.Shape)-1]
	return bearing(pointBeyond(end, slices.Backward(s.Shape)), end)
}

// pointBeyond returns the first of some points that is far enough from a junction to show where
// the road leads, since maps often have a kink there. If none is, it returns the last.
func pointBeyond(junction State, points iter.Seq2[int, State]) (p State) {
	const metres = 8
	for _, p = range points {
		if metresBetween(junction, p) >= metres {
			break
		}
	}
	return p
}

// bearing returns degrees from 0 up to 360.
func bearing(from, to State) float64 {
	return math.Mod(geo.Bearing(geo.Point(from), geo.Point(to))+360, 360)
}
