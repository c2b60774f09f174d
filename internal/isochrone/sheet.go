package isochrone

import (
	"math"
	"slices"
	"sort"

	"example.com/hoptable/internal/geo"
	"example.com/hoptable/internal/graph"
)

// The metres between which a grain is chosen. One below the finest is not halved.
const finestGrain, coarsestGrain = 2, 10_000

// A sheet is some limits that are painted on one raster.
type sheet struct {
	limits []graph.Weight
	grain  float64 // the side of a pixel, in metres
}

func (s *sheet) farthest() graph.Weight { return min(s.limits[len(s.limits)-1], longest) }

// band returns that of a distance.
func (s *sheet) band(distance uint64) uint64 {
	if distance > uint64(s.farthest()) {
		return outside
	}
	band, _ := slices.BinarySearch(s.limits, graph.Weight(distance))
	return uint64(band)
}

// Land is claimed up to so many metres from a road, or else so many pixels.
const vergeMetres, leastVerge = 200, 2.5

// verge returns how many pixels from a road the land may be claimed.
func (s *sheet) verge() float64 { return max(vergeMetres/s.grain, leastVerge) }

// firstSheet returns that of the first of some rising limits, and as a rule of all. Areas share their
// outlines only on one sheet: a coarser one leaves a rim around those before it. So limits get a sheet
// of their own only if they are too short for the finest pixels that the longest can afford.
func firstSheet(spread *geo.Spread, parts []geo.Part, limits []graph.Weight) sheet {
	const finer, coarser = 3, 4 // how many times a limit's pixels may be so, against those that suit it
	suited := func(i int) float64 { return grainFor(spread, parts, limits[i]) }
	grain := suited(0)
	if len(limits) > 1 {
		grain = max(grain, suited(len(limits)-1)/finer)
	}
	if short := sort.Search(len(limits)-1, func(i int) bool { return coarser*suited(i) >= grain }); short > 0 {
		return firstSheet(spread, parts, limits[:short])
	}
	return sheet{limits, grain}
}

// grainFor returns the side of a pixel that suits one limit. It goes by the mean length of the trips,
// so that a walk and a drive are drawn in the same detail.
func grainFor(spread *geo.Spread, parts []geo.Part, limit graph.Weight) float64 {
	var count, trips, length float64 // of the parts within the limit; the last two are sums of metres
	for _, part := range parts {
		near, far := min(part.First, part.Last), max(part.First, part.Last)
		left, needed := limit-near>>geo.AlongBits, far>>geo.AlongBits-near>>geo.AlongBits
		if left < 0 || part.NoStop {
			continue
		}
		_, before := spread.Split(near)
		_, own := spread.Split(far - near)
		metres := float64(own) / 10 * min(float64(left)/float64(max(needed, 1)), 1)
		count++
		trips += float64(before)/10 + metres
		length += metres
	}
	if count == 0 {
		return finestGrain
	}
	// An area of very many roads can afford more pixels.
	pixelsPerTrip := max(64, math.Sqrt(count/float64(len(spread.Sources))))
	grain := min(trips/count/pixelsPerTrip, vergeMetres/leastVerge)
	// Among many sources the trips are short, but the pixels along the roads must stay few.
	const pixels, pixelsPerPart = 2000, 8
	grain = max(grain, length/(pixels+pixelsPerPart*count))
	return min(max(grain, finestGrain), coarsestGrain)
}
