// Package roads makes a space of the roads in an OpenStreetMap file. Its states are
// points on the earth, and its distances are seconds, with the metres of the same route:
//
//	space, _, err := roads.Load("city.osm.pbf", roads.Options{Profile: roads.Builtin("bike")})
//	home, err := roads.Point(47.1410, 9.5209)
//
// A table of such a space holds the roads too, and [Of] gives them back.
package roads

import "fmt"

// Credit is what OpenStreetMap's licence asks to be shown with what is made of its data.
const Credit = "© OpenStreetMap contributors, ODbL"

// Options say who travels, and what differs from the map.
type Options struct {
	// Profile is nil for a car.
	Profile *Profile
	// Changes has a speed in km/h for some of the map's ways, by their ids. It holds in
	// each direction that is open. A speed of 0 closes the way.
	Changes map[int64]float64
}

// A Report says what in a map could not be used.
type Report struct {
	MissingNodes int // roads name them, but the file lacks them
	Islands      int // stretches of road that cannot be left or reached
	Restrictions int // those that bind the traveller, used or not
	// UnusedRestrictions has the ids of those that hold only at times, that name a road
	// which is missing or closed, or whose members do not make one manoeuvre.
	UnusedRestrictions []int64
}

// A ChangeError is about a change that cannot be made.
type ChangeError struct {
	Way     int64
	Missing int     // how many of the changed ways the map lacks, or 0 if the speed is at fault
	Speed   float64 // in km/h
}

func (e *ChangeError) Error() string {
	switch e.Missing {
	case 0:
		return fmt.Sprintf("way %d is changed to %g km/h, but a speed is 0 or from %g to %d", e.Way, e.Speed, minSpeed, maxSpeed)
	case 1:
		return fmt.Sprintf("way %d is changed, but the map does not have it", e.Way)
	}
	return fmt.Sprintf("way %d and %d more are changed, but the map does not have them", e.Way, e.Missing-1)
}
