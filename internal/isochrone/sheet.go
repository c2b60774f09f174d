package isochrone

import (
	"sort"

	"example.com/hoptable/internal/geo"
	"example.com/hoptable/internal/graph"
)

// A sheet is some limits that are painted on one raster.
type sheet struct {
	limits []graph.Weight
	scale
}

func (s *sheet) farthest() graph.Weight { return s.limits[len(s.limits)-1] }

// A scale says how an area is painted. Both figures are metres.
type scale struct {
	pixel float64 // its side
	verge float64 // how far from a road the land may be claimed
}

// planSheets divides rising limits among sheets. A short limit needs finer pixels than a long one can
// afford, so only similar limits share a sheet. Each sheet's verge is at least that of the one before.
func planSheets(spread *geo.Spread, parts []geo.Part, limits []graph.Weight) (sheets []sheet) {
	const similar = 2.2 // times the side of a pixel
	verge := 0.0
	for len(limits) > 0 {
		finest := scaleFor(spread, parts, limits[0])
		count := 1 + sort.Search(len(limits)-1, func(i int) bool {
			return scaleFor(spread, parts, limits[1+i]).pixel > similar*finest.pixel
		})
		verge = max(verge, finest.verge)
		if count > 1 {
			verge = max(verge, scaleFor(spread, parts, limits[count-1]).verge)
		}
		sheets = append(sheets, sheet{limits[:count], scale{finest.pixel, verge}})
		limits = limits[count:]
	}
	return sheets
}

// scaleFor returns the scale that suits one limit. It goes by the mean length of the trips, so that a walk
// and a drive are drawn with about as many pixels.
func scaleFor(spread *geo.Spread, parts []geo.Part, limit graph.Weight) scale {
	var count, trips, length float64
	for _, part := range parts {
		near, far := min(part.First, part.Last), max(part.First, part.Last)
		left, needed := limit-near>>geo.AlongBits, far>>geo.AlongBits-near>>geo.AlongBits
		if left < 0 || part.NoStop {
			continue
		}
		_, before := spread.Split(near)
		_, own := spread.Split(far - near)
		metres := float64(own) / 10 * min(float64(left)/float64(max(needed, 1)), 1)
		count, trips, length = count+1, trips+float64(before)/10+metres, length+metres
	}
	trip := trips / max(count, 1)
	pixel := max(trip/80, length/(8*count+2000), 1)
	verge := min(max(trip/10, min(100, trip/2)), geo.DefaultLimit)
	return scale{pixel, max(verge, 1.5*pixel)}
}
