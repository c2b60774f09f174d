package roads

import (
	"fmt"
	"slices"
)

// Changes are one set of closures and speeds, such as one file has. They never open a road,
// or a direction of one, that the map closes to the traveller. Where several name one piece
// of road, an area wins over a segment, that over a way, and a later one over an earlier.
type Changes struct {
	Name     string // for errors, and for the table's record
	Ways     []WayChange
	Segments []SegmentChange
	Areas    []AreaChange
}

// A Speed is so many km/h, or else a factor of the speed that a road has without any change.
// The zero value closes the road.
type Speed struct{ KMH, Factor float64 }

// maxFactor is low enough to catch a percentage.
const minFactor, maxFactor = 0.001, 10

// Check refuses a speed that no road has.
func (s Speed) Check() error {
	switch {
	case s.KMH != 0 && s.Factor != 0:
		return fmt.Errorf("there is both a speed of %g km/h and a factor of %g: keep one", s.KMH, s.Factor)
	case s.KMH != 0 && !(s.KMH >= minSpeed && s.KMH <= maxSpeed):
		return fmt.Errorf("%g km/h is no speed: want 0 to close the road, or from %g to %d", s.KMH, minSpeed, maxSpeed)
	case s.Factor != 0 && !(s.Factor >= minFactor && s.Factor <= maxFactor):
		return fmt.Errorf("%g is no factor: want 0 to close the road, or from %g to %d, as 0.5 for half the speed",
			s.Factor, minFactor, maxFactor)
	}
	return nil
}

// A Direction is along the order of a way's nodes, against it, or both.
type Direction int

// The directions.
const (
	Both Direction = iota
	Forward
	Backward
)

// Sides reports whether the direction includes forward, and whether it includes backward.
func (d Direction) Sides() [2]bool { return [2]bool{d != Backward, d != Forward} }

// A WayChange is about a whole way, by OpenStreetMap's id.
type WayChange struct {
	Way       int64
	Direction Direction
	Speed
}

// A SegmentChange is about the trip from one node of a way to the next, by their ids.
type SegmentChange struct {
	From, To int64
	KMH      float64 // or 0 to close it
}

// An AreaChange gives a speed to the share of each road that is inside a polygon. With the
// zero Speed, it closes every segment that it touches.
type AreaChange struct {
	// Rings are the outline and any holes, as in GeoJSON: each point is a longitude and a latitude.
	Rings [][][2]float64
	Speed
}

// Check refuses an area that is not on the earth, or whose speed no road has.
func (a *AreaChange) Check() error {
	if len(a.Rings) == 0 || slices.ContainsFunc(a.Rings, func(ring [][2]float64) bool { return len(ring) < 3 }) {
		return errShortRing
	}
	for _, p := range slices.Concat(a.Rings...) {
		if !(p[0] >= -360 && p[0] <= 360 && p[1] >= -90 && p[1] <= 90) {
			return fmt.Errorf("[%.10g, %.10g] is not a longitude and a latitude in degrees of WGS 84", p[0], p[1])
		}
	}
	return a.Speed.Check()
}

// A ChangeError is about a change that cannot be made.
type ChangeError struct {
	Name    string // of the [Changes]
	Subject string // as in "way 7", "the segment from node 1 to node 2" or "polygon 3"
	// Unknown is how many of the ways or segments the map lacks, of which Subject is the
	// first. [Options.SkipUnknown] leaves those out. If it is 0, Cause says what is wrong.
	Unknown int
	Cause   error
}

func (e *ChangeError) Error() string {
	var text string
	switch e.Unknown {
	case 0:
		text = fmt.Sprintf("%s: %v", e.Subject, e.Cause)
	case 1:
		text = e.Subject + " is changed, but the map does not have it"
	default:
		text = fmt.Sprintf("%s and %d more are changed, but the map does not have them", e.Subject, e.Unknown-1)
	}
	if e.Name == "" {
		return text
	}
	return e.Name + ": " + text
}

func (e *ChangeError) Unwrap() error { return e.Cause }

func (c WayChange) subject() string { return fmt.Sprintf("way %d", c.Way) }

func (c SegmentChange) subject() string {
	return fmt.Sprintf("the segment from node %d to node %d", c.From, c.To)
}

func areaSubject(i int) string { return fmt.Sprintf("polygon %d", i+1) }

func (c *Changes) check() error {
	for _, w := range c.Ways {
		if err := w.Check(); err != nil {
			return &ChangeError{Name: c.Name, Subject: w.subject(), Cause: err}
		}
	}
	for _, s := range c.Segments {
		if err := (Speed{KMH: s.KMH}).Check(); err != nil {
			return &ChangeError{Name: c.Name, Subject: s.subject(), Cause: err}
		}
	}
	for i, a := range c.Areas {
		if err := a.Check(); err != nil {
			return &ChangeError{Name: c.Name, Subject: areaSubject(i), Cause: err}
		}
	}
	return nil
}
