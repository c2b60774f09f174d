package geo

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

// The metres that decide where a point lands.
const (
	// DefaultLimit is how far a point may lie from a road, unless its user says.
	DefaultLimit = 1000

	onRoad     = 0.5 // a point lies on a road, as a junction or a snapped point does
	onLine     = 0.1 // it does so even with six decimals
	kerbside   = 10  // an address is plainly beside its street
	inLane     = 15  // a vehicle on a motorway may be so far from its line
	nearIsland = 200 // an island that has a large network so near is a yard or a car park
)

// Landing says where a point may land.
type Landing struct {
	Limit    float64 // metres; it may be infinite
	Course   *Course // if set, the traveller goes that way, and takes any road that does
	Side     Side
	AnyRoad  bool // the nearest road is taken, whatever its kind
	Mainland bool // an island's point moves to a large network, however far that is within the limit
	OnRoad   bool // the walk between the point and its road is never counted
}

// isVehicle reports whether the point is one on a road of any kind, and not an address beside it.
func (l *Landing) isVehicle() bool { return l.AnyRoad || l.Course != nil }

// A Course is the directions within Range degrees of a Bearing, clockwise from north.
type Course struct{ Bearing, Range float64 }

// A Side is where a point must lie for a traveller who arrives at it or leaves it.
type Side uint8

// The sides.
const (
	EitherSide Side = iota
	KerbSide        // that of the traffic
	FarSide         // across the road
)

// A FarError says that a point is too far from every road.
type FarError struct {
	Lat, Lon float64
	Metres   float64 // to the nearest road; infinite if none has the bearing that was asked for
	Limit    float64
	Swapped  bool // it would be on the map with its latitude and longitude swapped
}

func (e *FarError) Error() string {
	at, _ := At(e.Lat, e.Lon)
	if math.IsInf(e.Metres, 1) {
		return fmt.Sprintf("the point %v has no road with its bearing within %g m", at, e.Limit)
	}
	text := fmt.Sprintf("the point %v is %.0f m from the nearest road, and the limit is %g m",
		at, math.Ceil(e.Metres), e.Limit)
	if e.Swapped {
		text += "; its latitude and longitude look swapped"
	}
	return text
}

// A candidate is a place where a point could land.
type candidate struct {
	stop // without a road if there is no candidate
	foot foot
}

// Ordinary reports whether an address may lie beside a stretch.
func (s *Stretch) Ordinary() bool { return !s.NoStop && !s.OffGround && !s.Motorway }

// suits reports whether a point that is so many metres from a road may be meant to be on it.
func (r *road) suits(metres float64) bool {
	return (!r.OffGround || metres <= onRoad) && (!r.Motorway || metres <= inLane)
}

// The kinds of road that a search takes.
func anyRoad(r *road) bool          { return !r.NoStop }
func anyMainland(r *road) bool      { return !r.NoStop && !r.Island }
func ordinaryMainland(r *road) bool { return r.Ordinary() && !r.Island }

// Locate returns the place where a point lands, or a [*FarError]. That is on the nearest
// road, unless the point is more likely an address above, below or beside it: then the
// nearest ordinary road is taken, if there is one within the limit.
func (l *Locator) Locate(p Point, landing Landing) (Place, error) {
	if landing.Side != EitherSide && !l.HasStreets() {
		return Place{}, ErrNoStreets
	}
	if l.Walk > 0 && !landing.OnRoad { // who walks to the road can also cross it
		landing.Side = EitherSide
	}
	var best candidate
	var err error
	prefer := func(kind func(*road) bool, metres float64) {
		other, failed := l.nearest(p, metres, kind, landing.Course)
		if other.road != nil {
			best = other
		}
		err = cmp.Or(err, failed)
	}
	prefer(anyRoad, landing.Limit)
	if best.road == nil {
		return Place{}, cmp.Or(err, l.farError(p, landing))
	}
	isVehicle := landing.isVehicle()
	switch {
	case isVehicle:
	case !best.suits(float64(best.Metres)):
		prefer((*road).Ordinary, landing.Limit)
	case best.OffGround && best.Metres > onLine: // of many addresses, some lie so near by chance
		prefer((*road).Ordinary, min(landing.Limit, kerbside))
	}
	switch {
	case !best.Island:
	case isVehicle && landing.Mainland:
		prefer(anyMainland, landing.Limit)
	case landing.Mainland:
		prefer(ordinaryMainland, landing.Limit)
	case !isVehicle:
		prefer(ordinaryMainland, min(landing.Limit, nearIsland))
	}
	return best.directed(landing), err
}

// directed returns the place, with the directions that a bearing and a side leave.
func (c *candidate) directed(landing Landing) Place {
	c.onRoad = landing.OnRoad
	if landing.Course != nil {
		c.barred = landing.Course.bars(c.road, c.foot.segment)
	}
	// A point on the road has no side, and a one-way street leaves no choice.
	if landing.Side == EitherSide || c.Metres <= onRoad || !c.passable(0) || !c.passable(1) {
		return c.Place
	}
	wantsLeft := c.KeepLeft == (landing.Side == KerbSide)
	if c.liesLeft() == wantsLeft {
		return c.from(0)
	}
	return c.from(1)
}

// liesLeft reports whether the point lies to the left of its road. One that lands on a corner lies outside
// the bend, though beyond a sharp one it may be on the inner side of either segment's line.
func (c *candidate) liesLeft() bool {
	i := c.foot.segment
	for corner := max(i, 1); corner <= min(i+1, len(c.Shape)-2); corner++ {
		before, at, after := c.Shape[corner-1], c.Shape[corner], c.Shape[corner+1]
		if c.On == at && c.Point.leftOf(before, at) != c.Point.leftOf(at, after) {
			return !after.leftOf(before, at)
		}
	}
	return c.Point.leftOf(c.Shape[i], c.Shape[i+1])
}

// bothSides is what a course bars on a segment that leads some other way.
const bothSides = 0b11

// bars returns a bit for each side of a road from which a traveller cannot have the course on a segment.
func (b *Course) bars(r *road, segment int) (sides uint8) {
	turn := Bearing(r.Shape[segment], r.Shape[segment+1]) - b.Bearing
	along := math.Abs(turn - 360*math.Round(turn/360)) // math.Remainder is several times slower
	for side, deviation := range [2]float64{along, 180 - along} {
		if !r.open(side) || deviation > b.Range {
			sides |= 1 << side
		}
	}
	return sides
}

// farError explains why a point has no road.
func (l *Locator) farError(p Point, landing Landing) error {
	far := &FarError{Lat: p.Lat(), Lon: p.Lon(), Metres: math.Inf(1), Limit: landing.Limit}
	if landing.Course != nil {
		return far
	}
	nearest, err := l.nearest(p, math.Inf(1), anyRoad, nil)
	if nearest.road == nil {
		return cmp.Or(err, l.damaged)
	}
	far.Metres = float64(nearest.Metres)
	if swapped, ok := At(p.Lon(), p.Lat()); ok {
		nearest, err = l.nearest(swapped, min(far.Metres/10, max(landing.Limit, 10*DefaultLimit)), anyRoad, nil)
		far.Swapped = nearest.road != nil
	}
	return cmp.Or(err, error(far))
}

// Nearby returns up to k places on different stretches: where a point lands, and then the
// nearest of those where it could have.
func (l *Locator) Nearby(p Point, k int, landing Landing) ([]Place, error) {
	first, err := l.Locate(p, landing)
	if err != nil || k <= 1 {
		return []Place{first}, err
	}
	near := newSearch(p, landing.Limit, anyRoad, landing.Course)
	takesIslands := landing.AnyRoad && !landing.Mainland
	var others []candidate
	err = l.searchTrees(&near.probe, func(r *road) {
		here := near // of this road alone
		here.tryRoad(r)
		suits := landing.isVehicle() || r.suits(math.Sqrt(here.foot.gap))
		if here.road == nil || r.number == first.stretch || !suits || r.Island && !takesIslands {
			return
		}
		others = append(others, candidate{stop{l.place(p, r, here.foot), r}, here.foot})
		slices.SortStableFunc(others, func(a, b candidate) int { return cmp.Compare(a.foot.gap, b.foot.gap) })
		if len(others) >= k-1 {
			others, near.bound = others[:k-1], others[k-2].foot.gap
		}
	})
	places := []Place{first}
	for _, c := range others {
		if float64(c.Metres) <= landing.Limit {
			places = append(places, c.directed(landing))
		}
	}
	return places, err
}
