package bfs

import (
	"cmp"
	"math"
	"slices"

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
	Fork       bool // it ends at a junction from which several roads lead on

	// Seconds and Metres count tenths. They include the turn into the stretch, and add up to
	// the route's two measures.
	Seconds, Metres Distance
	Shape           []State
}

// Ferry reports whether the stretch is a crossing by ferry.
func (s *Stretch) Ferry() bool { return s.Class == "ferry" }

// Stretches returns those of [Route.Path] on roads. A trip that goes nowhere has none, as
// has one without a way. For a table that is too old to have them, the error wraps
// [ErrNoStreets].
func (r *Route) Stretches() ([]Stretch, error) {
	network, passages, err := space.Open(r).Passages()
	stretches := make([]Stretch, len(passages))
	for i, p := range passages {
		s := Stretch{OffRoad: p.OffRoad, Way: p.Way, Name: p.Street.Name, Class: p.Street.Class}
		s.Speed = math.Round(10*float64(p.Street.Speeds[p.Side])) / 10
		s.Pushed, s.Roundabout, s.Fork = p.Street.Pushed[p.Side], p.Street.Roundabout, p.Fork
		s.Seconds, s.Metres = network.Split(p.Weight)
		s.Shape = make([]State, len(p.Shape))
		for k, point := range p.Shape {
			s.Shape[k] = State(point)
		}
		stretches[i] = s
	}
	return stretches, err
}

// stands reports whether the stretch has no length, which makes it a turn on the spot.
func (s *Stretch) stands() bool { return len(s.Shape) < 2 }

// withoutStanding returns consecutive stretches without those that stand, whose seconds go to a
// neighbour. If all of them stand, one is left.
func withoutStanding(stretches []Stretch) (moving []Stretch) {
	for _, s := range stretches {
		if len(moving) == 0 {
			moving = append(moving, s)
			continue
		}
		last := &moving[len(moving)-1]
		seconds, metres := last.Seconds+s.Seconds, last.Metres+s.Metres
		switch {
		case s.stands():
			last.Seconds, last.Metres = seconds, metres
		case last.stands():
			*last = s
			last.Seconds, last.Metres = seconds, metres
		default:
			moving = append(moving, s)
		}
	}
	return moving
}

// MainStreets returns the names of up to n streets that have the most metres of some stretches,
// in the order of the trip.
func MainStreets(stretches []Stretch, n int) []string {
	var names []string
	metres := map[string]Distance{}
	for _, s := range stretches {
		if _, seen := metres[s.Name]; !seen && s.Name != "" {
			names = append(names, s.Name)
		}
		metres[s.Name] += s.Metres
	}
	longerFirst := func(a, b string) int { return cmp.Compare(metres[b], metres[a]) }
	longest := slices.SortedStableFunc(slices.Values(names), longerFirst)[:min(max(n, 0), len(names))]
	return slices.DeleteFunc(names, func(name string) bool { return !slices.Contains(longest, name) })
}
