package isochrone

import (
	"math"
	"slices"

	"example.com/hoptable/internal/space"
)

// Once the land is painted, a pixel's value is its band: the number of the first limit that it is within.
const outside = math.MaxUint64 // the band of a pixel that is within none

// A crossing is where an outline passes between a pixel inside it and a neighbour outside.
// The outline has the inside on its left.
type crossing struct {
	inside  pixel
	outward pixel // the step to the neighbour
	// pinned says that the outline must pass exactly halfway, since another one joins or leaves it here.
	pinned bool
}

// A border is a pixel whose band differs from that of its western neighbour.
type border struct {
	pixel
	west, east uint64 // the two bands
}

// A bandMap is a raster of bands that is finished.
type bandMap struct {
	*raster
	borders []border // row by row
}

func newBandMap(r *raster) *bandMap {
	var borders []border
	for _, s := range r.strips {
		for y := range s.height {
			west := uint64(outside)
			for x, band := range s.row(y) {
				if band != west {
					borders = append(borders, border{s.corner.plus(pixel{x, y}), west, band})
				}
				west = band
			}
			if west != outside {
				borders = append(borders, border{s.corner.plus(pixel{s.width, y}), west, outside})
			}
		}
	}
	slices.SortFunc(borders, func(a, b border) int { return comparePixels(a.pixel, b.pixel) })
	return &bandMap{r, borders}
}

// polygons returns those around the pixels up to a band. Pixels that touch at a corner hang together.
func (r *bandMap) polygons(band uint64) Area {
	polygons := Area{}
	owners := map[pixel]int{} // the polygon of each border whose ring has been traced
	owner := 0                // that of the last border: the polygon that the scan is in, or has just left
	for _, b := range r.borders {
		entering, leaving := b.east <= band, b.west <= band
		if entering == leaving {
			continue
		}
		if known, ok := owners[b.pixel]; ok {
			owner = known
			continue
		}
		// The scan meets a polygon's outer ring first from outside, and each of its holes from inside.
		first := crossing{inside: b.plus(pixel{-1, 0}), outward: pixel{1, 0}}
		if entering {
			first = crossing{inside: b.pixel, outward: pixel{-1, 0}}
			owner, polygons = len(polygons), append(polygons, nil)
		}
		ring := r.trace(first, band)
		for _, c := range ring {
			if c.outward.x != 0 {
				owners[c.inside.plus(pixel{max(c.outward.x, 0), 0})] = owner
			}
		}
		polygons[owner] = append(polygons[owner], r.ring(straighten(ring)))
	}
	return polygons
}

// trace follows an outline from one crossing until it comes back there. It is marching squares.
func (r *bandMap) trace(first crossing, band uint64) (ring []crossing) {
	for c := first; ; {
		onward := pixel{-c.outward.y, c.outward.x}
		left, right := c.inside, c.inside.plus(c.outward)
		here := [2]uint64{r.get(left, outside), r.get(right, outside)}
		aheadLeft, aheadRight := r.get(left.plus(onward), outside), r.get(right.plus(onward), outside)

		var next crossing
		switch {
		case aheadRight <= band:
			next = crossing{inside: right.plus(onward), outward: pixel{-onward.x, -onward.y}}
		case aheadLeft <= band:
			next = crossing{inside: left.plus(onward), outward: c.outward}
		default:
			next = crossing{inside: left, outward: onward}
		}
		// Where three bands meet, outlines part. All of them also keep to the 180th meridian.
		next.pinned = !slices.Contains(here[:], aheadLeft) || !slices.Contains(here[:], aheadRight)
		c.pinned = c.pinned || next.pinned || !r.has(right)
		ring = append(ring, c)
		if next.inside == first.inside && next.outward == first.outward {
			ring[0].pinned = ring[0].pinned || next.pinned
			return ring
		}
		c = next
	}
}

// ring returns the points halfway through some crossings.
func (g grid) ring(crossings []crossing) []space.State {
	points := make([]space.State, len(crossings))
	for i, c := range crossings {
		x, y := float64(c.inside.x)+0.5, float64(c.inside.y)+0.5
		points[i] = space.State(g.point(x+float64(c.outward.x)/2, y+float64(c.outward.y)/2))
	}
	return points
}
