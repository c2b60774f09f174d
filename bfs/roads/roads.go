// Package roads makes a space of the roads in an OpenStreetMap file. Its states are
// points on the earth, and its distances are seconds, with the metres of the same route:
//
//	space, _, err := roads.Load("city.osm.pbf", roads.Options{Profile: roads.Builtin("bike")})
//	home, err := roads.Point(47.1410, 9.5209)
//
// A table of such a space holds the roads too, and [Of] gives them back.
package roads

import (
	"fmt"
	"time"
)

// Credit is what OpenStreetMap's licence asks to be shown with what is made of its data.
const Credit = "© OpenStreetMap contributors, ODbL"

// Options say who travels and when, and what differs from the map. The zero value is a car
// on the roads as they are mapped.
type Options struct {
	// Profile is nil for a car.
	Profile *Profile
	// Vehicle has the dimensions that differ from those of the profile's vehicle.
	Vehicle Vehicle
	// Speed is in km/h. It is a driver's top speed, or else the pace on a good road, with the
	// slower kinds in proportion.
	Speed float64
	// Avoid closes the profile's classes of road with these names, such as "toll" and "ferry".
	Avoid []string
	// Shortest makes metres the first measure, and seconds the second.
	Shortest bool
	// At is when conditional tags are judged. Its date and time of day are taken as local to
	// the map, whatever its location. Without it, conditions on the time do not hold.
	At time.Time
	// DriveOn is the side of the traffic. Without it, the nearby roundabouts tell.
	DriveOn Side

	// Changes close roads or give them other speeds. A later one wins.
	Changes []Changes
	// SkipUnknown leaves out the changes to ways and segments that the map lacks.
	SkipUnknown bool
}

// An OptionError is about an option that cannot be obeyed.
type OptionError struct {
	Option string // the name of the field in [Options]
	Reason string
}

func (e *OptionError) Error() string { return fmt.Sprintf("the option %s: %s", e.Option, e.Reason) }

// A Report says what in a map was used, and what could not be.
type Report struct {
	MissingNodes  int // roads name them, but the file lacks them
	UnknownBlocks int // of a PBF file
	Islands       int // stretches of road that cannot be both reached from a large network and left for one

	// NoRelations says that the map is too large to have had none, so a tool has removed them.
	NoRelations  bool
	ObeysTurns   bool // the profile has rules for turns; otherwise no restriction binds
	Restrictions int  // those that bind the traveller, used or not
	// UnusedRestrictions has the ids of those that name a road which is missing or closed,
	// or whose members do not make one manoeuvre.
	UnusedRestrictions []int64

	UnreadableLimits     Tally // on a vehicle's size
	UnreadableDurations  Tally // of ferries
	AppliedConditions    int   // the clauses of conditional tags that were judged, to hold or not
	UnsettledConditions  int   // those that were left out because no clock settles them, such as wet
	TimedConditions      int   // those that were left out for want of [Options.At]
	UnreadableConditions Tally

	UnknownChanges int // those that [Options.SkipUnknown] left out
	IdleChanges    int // those that touch no road that is open to the traveller
}

// A Tally counts tags, and names the first.
type Tally struct {
	Count   int
	Example string // as in: way 7, with maxheight=low
}

func (t *Tally) add(e *element, tag tag) {
	if t.Count++; t.Count == 1 {
		t.Example = fmt.Sprintf("%s %d, with %.100q", e.kind, e.id, tag.key+"="+tag.value)
	}
}
