package osrm

import (
	"context"
	"errors"
	"math"
	"strings"

	"example.com/hoptable/table"
)

// unlimited is the radius of a point that has none.
var unlimited = math.Inf(1)

// radius reads an element of radiuses.
func (r *request) radius(element string) float64 {
	if element == "" || element == "unlimited" {
		return unlimited
	}
	return r.number("radiuses", element, 0, unlimited)
}

// course reads an element of bearings.
func (r *request) course(element string) *table.Course {
	if element == "" {
		return nil
	}
	bearing, within, isPair := strings.Cut(element, ",")
	if !isPair {
		r.failf("InvalidQuery", "bearings: %.80q is not BEARING,RANGE", element)
	}
	const rounding = 0.5 // OSRM holds the range against a road's bearing in whole degrees
	return &table.Course{
		Bearing: r.number("bearings", bearing, 0, 360),
		Range:   r.number("bearings", within, 0, 180) + rounding,
	}
}

// side reads an element of approaches.
func (r *request) side(element string) table.Side {
	switch element {
	case "curb":
		return table.KerbSide
	case "opposite":
		return table.FarSide
	case "", "unrestricted":
	default:
		r.failf("InvalidQuery", "approaches: %.80q is not curb, opposite or unrestricted", element)
	}
	return table.EitherSide
}

// landing says where a point may land. OSRM does not count the walk to the road, and route
// planners give up on a null, so no point stays on an island.
func (r *request) landing(i int) table.LocateOptions {
	landing := table.LocateOptions{Limit: &unlimited, AnyRoad: r.anyRoad, Mainland: true, OnRoad: true}
	if r.radiuses != nil {
		landing.Limit = &r.radiuses[i]
	}
	if r.courses != nil {
		landing.Course = r.courses[i]
	}
	if r.sides != nil {
		landing.Side = r.sides[i]
	}
	return landing
}

// locate finds each point's place on a road.
func (r *request) locate(ctx context.Context) ([]table.Place, error) {
	places, err := r.table.LocateEach(ctx, r.points, r.landing)
	if far, ok := errors.AsType[*table.PlaceError](err); ok {
		return nil, noSegment(far.Index)
	}
	return places, err
}

// noSegment has OSRM's own words, from whose end clients take the number.
func noSegment(i int) error {
	return errorf("NoSegment", "Could not find a matching segment for coordinate %d", i)
}
