package table

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/geo"
	"example.com/hoptable/internal/space"
)

// A Place is a state that has been located, once for any number of questions to the table
// that located it. On roads it has a point's road, its offset along that, and the directions
// in which a trip may pass it. [Table.Snap] tells them. Its methods are:
//
//	State() bfs.State // as it was given
//	On() bfs.State    // the point on the road, or elsewhere the state
//	Metres() float64  // between those two
type Place = space.Place

// LocateOptions say where a point may land. The zero value suits addresses. Other states
// than points have no use for them.
type LocateOptions struct {
	// Limit is how many metres a point may lie from a road. Nil means 1,000, and
	// math.Inf(1) lifts the limit.
	Limit *float64
	// Course, if set, makes the point a vehicle, which takes the nearest road that leads that way.
	Course *Course
	// Side is where the point must lie when a trip arrives or leaves.
	Side Side
	// AnyRoad takes the nearest road even if it is a tunnel, a bridge, a motorway or an island.
	AnyRoad bool
	// Mainland moves a point off its island, however far that is within the limit, and even with AnyRoad.
	Mainland bool
	// OnRoad begins and ends trips on the road, even if the profile counts the walk there.
	OnRoad bool
	// Skip, if set, is told in order of each state that is unknown or too far from a road. That
	// is then no error, and its place is the zero one, which no question takes.
	Skip func(*PlaceError)
}

// A Course is the directions within Range degrees of a Bearing, clockwise from north.
type Course = geo.Course

// A Side is one of a road. On a one-way street, for a point on the road, and for one who
// walks there, either will do.
type Side = geo.Side

// The sides.
const (
	EitherSide = geo.EitherSide
	KerbSide   = geo.KerbSide // that of the traffic
	FarSide    = geo.FarSide  // across the road
)

func (o LocateOptions) landing() (geo.Landing, error) {
	l := geo.Landing{Limit: geo.DefaultLimit, Course: o.Course, Side: o.Side}
	l.AnyRoad, l.Mainland, l.OnRoad = o.AnyRoad, o.Mainland, o.OnRoad
	if o.Limit != nil {
		l.Limit = *o.Limit
	}
	if l.Limit >= 0 {
		return l, nil
	}
	return l, fmt.Errorf("a point cannot lie within %g m of a road: %w", l.Limit, fs.ErrInvalid)
}

// A PlaceError says which of a list could not be located. For a point
// beyond the limit, Err wraps [bfs.ErrState] and a [*roads.FarError].
type PlaceError struct {
	Index int
	Err   error
}

func (e *PlaceError) Error() string { return e.Err.Error() }
func (e *PlaceError) Unwrap() error { return e.Err }

// Places locates the states that have the given names, which for points are LAT,LON.
func (t *Table) Places(ctx context.Context, opts LocateOptions, names ...string) ([]Place, error) {
	states, err := t.States(names...)
	if err != nil {
		return nil, err
	}
	return t.Locate(ctx, states, opts)
}

// Locate returns the place of each state, and nil for nil. The error about the first that
// fails is a [*PlaceError].
func (t *Table) Locate(ctx context.Context, states []bfs.State, opts LocateOptions) ([]Place, error) {
	landing, err := opts.landing()
	if err != nil {
		return nil, err
	}
	return t.locate(ctx, states, space.Alike(landing), func(int) LocateOptions { return opts })
}

// LocateEach is [Table.Locate] with options of its own for each state, as for vehicles that each
// have a course. It may ask for the options of an index more than once, and from any goroutine.
func (t *Table) LocateEach(ctx context.Context, states []bfs.State, opts func(i int) LocateOptions) ([]Place, error) {
	for i := range states {
		if _, err := opts(i).landing(); err != nil {
			return nil, err
		}
	}
	landings := func(i int) geo.Landing {
		landing, _ := opts(i).landing() // it has been checked
		return landing
	}
	return t.locate(ctx, states, landings, opts)
}

func (t *Table) locate(
	ctx context.Context, states []bfs.State, landings space.Landings, opts func(int) LocateOptions,
) ([]Place, error) {
	if err := t.check(); err != nil || states == nil {
		return nil, err
	}
	places, unknown, err := t.space.LocateAll(ctx, t.opts.Jobs, states, landings)
	if err != nil {
		return nil, err
	}
	for _, u := range unknown {
		skip := opts(u.Index).Skip
		if skip == nil {
			return nil, &PlaceError{u.Index, u.Err}
		}
		skip(&PlaceError{u.Index, u.Err})
	}
	return places, nil
}

// roads is the first step of a question that needs them.
func (t *Table) roads() (*space.Roads, error) {
	if roads := t.space.Roads(); roads != nil {
		return roads, t.check()
	}
	return nil, fmt.Errorf("only roads have points, and this space has none (%s): %w", t.space, errors.ErrUnsupported)
}

// Nearby returns up to k places for one point, each on another stretch of road: that where
// it lands, and then the nearest of those where it could have.
func (t *Table) Nearby(x bfs.State, k int, opts LocateOptions) ([]Place, error) {
	roads, err := t.roads()
	if err != nil {
		return nil, err
	}
	landing, err := opts.landing()
	if err != nil {
		return nil, err
	}
	return roads.Nearby(x, k, landing)
}

// A Snap says where a point has landed.
type Snap struct {
	On     bfs.State // the point on the road
	Metres float64   // to there
	Way    int64     // OpenStreetMap's id
	// Name and Class are those of a [bfs.Stretch]. They are empty in a table before format version 4.
	Name, Class string
	// Offset is the metres from the junction before, in the direction of the way.
	Offset float64
	// Forward and Backward say whether a trip may pass along the way, and against it.
	Forward, Backward bool
}

// Snap describes the places of some points.
func (t *Table) Snap(places []Place) ([]Snap, error) {
	roads, err := t.roads()
	if err != nil {
		return nil, err
	}
	snaps := make([]Snap, len(places))
	for i, p := range places {
		at, err := roads.Location(p)
		if err != nil {
			return nil, err
		}
		snaps[i] = Snap{
			On: p.On(), Metres: p.Metres(), Way: at.Way, Name: at.Street.Name, Class: at.Street.Class,
			Offset: at.Offset, Forward: at.Passable[0], Backward: at.Passable[1],
		}
	}
	return snaps, nil
}

// StreetName returns the Name that [Table.Snap] would, and costs next to nothing.
func (t *Table) StreetName(at Place) (string, error) {
	roads, err := t.roads()
	if err != nil {
		return "", err
	}
	return roads.StreetName(at)
}
