package bfs

import (
	"math"

	"example.com/hoptable/internal/space"
)

// A Stretch is the part of a route that follows one way from one junction to the next, or
// that is walked off the roads.
type Stretch struct {
	// OffRoad marks a walk between a point and its road, or between two neighbours. It has
	// no way, name or class.
	OffRoad bool
	Way     int64   // OpenStreetMap's id
	Name    string  // may be empty
	Class   string  // the way's highway, or "ferry"
	Speed   float64 // in km/h, without signals and turns

	Pushed     bool // a cyclist walks
	Roundabout bool

	// Seconds and Metres count tenths. They include the turn into the stretch, and add up to
	// the route's two measures.
	Seconds, Metres Distance
	Shape           []State
}

// Stretches returns those of [Route.Path] on roads. A trip that goes nowhere has none, as
// has one without a way. For a table that is too old to have them, the error wraps
// [ErrNoStreets].
func (r *Route) Stretches() ([]Stretch, error) {
	network, passages, err := space.Open(r).Passages()
	stretches := make([]Stretch, len(passages))
	for i, p := range passages {
		s := Stretch{OffRoad: p.OffRoad, Way: p.Way, Name: p.Street.Name, Class: p.Street.Class}
		s.Speed = math.Round(10*float64(p.Street.Speeds[p.Side])) / 10
		s.Pushed, s.Roundabout = p.Street.Pushed[p.Side], p.Street.Roundabout
		s.Seconds, s.Metres = network.Split(p.Weight)
		s.Shape = make([]State, len(p.Shape))
		for k, point := range p.Shape {
			s.Shape[k] = State(point)
		}
		stretches[i] = s
	}
	return stretches, err
}
