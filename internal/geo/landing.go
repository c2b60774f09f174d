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
	inLane     = 15  // a vehicle on a motorway may be so far from its line
	nearIsland = 200 // an island that has a large network so near is a yard or a car park

	flat = 2000 // a probe's flat map is as good as the earth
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

// ordinary reports whether an address may lie beside a road.
func (r *road) ordinary() bool { return !r.NoStop && !r.OffGround && !r.Motorway }

// suits reports whether a point that is so many metres from a road may be meant to be on it.
func (r *road) suits(metres float64) bool {
	return (!r.OffGround || metres <= onRoad) && (!r.Motorway || metres <= inLane)
}

// The kinds of road that a search takes.
func anyRoad(r *road) bool          { return !r.NoStop }
func anyMainland(r *road) bool      { return !r.NoStop && !r.Island }
func ordinaryMainland(r *road) bool { return r.ordinary() && !r.Island }

// Locate returns the place where a point lands, or a [*FarError]. That is on the nearest
// road, unless the point is more likely an address above, below or beside it: then the
// nearest ordinary road is taken, if there is one within the limit.
func (n *Network) Locate(p Point, l Landing) (Place, error) {
	if l.Side != EitherSide && !n.HasStreets() {
		return Place{}, ErrNoStreets
	}
	var best candidate
	var err error
	prefer := func(kind func(*road) bool, metres float64) {
		other, failed := n.nearest(p, metres, kind, l.Course)
		if other.road != nil {
			best = other
		}
		err = cmp.Or(err, failed)
	}
	prefer(anyRoad, l.Limit)
	if best.road == nil {
		return Place{}, cmp.Or(err, n.farError(p, l))
	}
	isVehicle := l.AnyRoad || l.Course != nil
	if !isVehicle && !best.suits(float64(best.Metres)) {
		prefer((*road).ordinary, l.Limit)
	}
	switch {
	case !best.Island || l.AnyRoad:
	case isVehicle && l.Mainland:
		prefer(anyMainland, l.Limit)
	case l.Mainland:
		prefer(ordinaryMainland, l.Limit)
	case !isVehicle:
		prefer(ordinaryMainland, min(l.Limit, nearIsland))
	}
	return best.directed(l), err
}

// directed returns the place, with the directions that a bearing and a side leave.
func (c *candidate) directed(l Landing) Place {
	c.onRoad = l.OnRoad
	for side := range 2 {
		if l.Course != nil && !l.Course.fits(c.road, c.foot.segment, side) {
			c.barred |= 1 << side
		}
	}
	// A point on the road has no side, and a one-way street leaves no choice.
	if l.Side == EitherSide || c.Metres <= onRoad || !c.passable(0) || !c.passable(1) {
		return c.Place
	}
	wantsLeft := c.KeepLeft == (l.Side == KerbSide)
	if c.Point.leftOf(c.Shape[c.foot.segment], c.Shape[c.foot.segment+1]) == wantsLeft {
		return c.from(0)
	}
	return c.from(1)
}

// fits reports whether a traveller from one side of a road has the bearing on a segment.
func (b *Course) fits(r *road, segment, side int) bool {
	from, to := r.Shape[segment+side], r.Shape[segment+1-side]
	return r.open(side) && math.Abs(math.Remainder(Bearing(from, to)-b.Bearing, 360)) <= b.Range
}

// footOn returns the probe's foot on a road, among the segments with the bearing if there is one.
func (p *probe) footOn(r *road, b *Course) foot {
	if b == nil {
		return p.toShape(r.Shape)
	}
	best := foot{gap: math.Inf(1)}
	for i := range r.Shape[1:] {
		here := p.toShape(r.Shape[i : i+2])
		if here.gap < best.gap && (b.fits(r, i, 0) || b.fits(r, i, 1)) {
			best = foot{i, here.t, here.gap}
		}
	}
	return best
}

// probeWithin returns a probe that misses no road within so many metres of the earth.
func probeWithin(p Point, metres float64) probe {
	if metres > flat {
		return newProbe(p, math.Inf(1))
	}
	return newProbe(p, metres+1)
}

// nearest returns the nearest road of a kind within so many metres. Of equals it takes the first.
func (n *Network) nearest(p Point, metres float64, kind func(*road) bool, b *Course) (best candidate, err error) {
	near := probeWithin(p, metres)
	err = n.search(&near, func(r *road) {
		if !kind(r) {
			return
		}
		here := near.footOn(r, b)
		winsTie := here.gap == near.bound && best.road != nil && r.number < best.number
		if here.gap < near.bound || winsTie {
			best.road, best.foot, near.bound = r, here, here.gap
		}
	})
	if err != nil || best.road == nil {
		return candidate{}, err
	}
	best.Place = n.place(p, best.road, best.foot)
	if float64(best.Metres) > metres {
		return candidate{}, nil
	}
	return best, nil
}

// farError explains why a point has no road.
func (n *Network) farError(p Point, l Landing) error {
	far := &FarError{Lat: p.Lat(), Lon: p.Lon(), Metres: math.Inf(1), Limit: l.Limit}
	if l.Course != nil {
		return far
	}
	nearest, err := n.nearest(p, math.Inf(1), anyRoad, nil)
	if nearest.road == nil {
		return cmp.Or(err, n.damaged)
	}
	far.Metres = float64(nearest.Metres)
	if swapped, ok := At(p.Lon(), p.Lat()); ok {
		nearest, err = n.nearest(swapped, min(far.Metres/10, max(l.Limit, 10*DefaultLimit)), anyRoad, nil)
		far.Swapped = nearest.road != nil
	}
	return cmp.Or(err, error(far))
}

// Check returns the error that Locate would with that limit, in much less time if there is none.
func (n *Network) Check(p Point, limit float64) error {
	if math.IsInf(limit, 1) {
		return nil
	}
	if g := n.gridAt(p); g != nil && g.blocks&g.block(p) != 0 && limit >= blockMetres {
		return nil
	}
	nearest, err := n.nearest(p, limit, anyRoad, nil)
	if err != nil || nearest.road != nil {
		return err
	}
	return n.farError(p, Landing{Limit: limit})
}

// Nearby returns up to k places on different stretches: where a point lands, and then the
// nearest of those where it could have.
func (n *Network) Nearby(p Point, k int, l Landing) ([]Place, error) {
	first, err := n.Locate(p, l)
	if err != nil || k <= 1 {
		return []Place{first}, err
	}
	near := probeWithin(p, l.Limit)
	var others []candidate
	err = n.searchTrees(&near, func(r *road) {
		here := near.footOn(r, l.Course)
		suits := l.AnyRoad || !r.Island && (l.Course != nil || r.suits(math.Sqrt(here.gap)))
		if here.gap >= near.bound || r.NoStop || r.number == first.stretch || !suits {
			return
		}
		others = append(others, candidate{stop{n.place(p, r, here), r}, here})
		slices.SortStableFunc(others, func(a, b candidate) int { return cmp.Compare(a.foot.gap, b.foot.gap) })
		if len(others) >= k-1 {
			others, near.bound = others[:k-1], others[k-2].foot.gap
		}
	})
	places := []Place{first}
	for _, c := range others {
		if float64(c.Metres) <= l.Limit {
			places = append(places, c.directed(l))
		}
	}
	return places, err
}
