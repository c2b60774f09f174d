package isochrone

import (
	"math"
	"slices"
)

// While the roads are painted, a pixel's value has the gap to the nearest road in its high half, and
// that road's distance in its low half. So the least value is that of the nearest road, and of two
// that are equally near, that of the one which is reached first.
const (
	unreached = math.MaxUint32 // the distance of a road beyond the limit
	blank     = 1 << 62        // a pixel that knows of no road

	// straight is the gap to the pixel in the north or the south. In a square pixel the diagonal
	// is then 17, which is almost exact.
	straight = 12 << 32
)

// gaps are those to a pixel's neighbours in the east or the west, and at its corners.
type gaps struct{ sideways, diagonal uint64 }

// gapsIn returns those of a row. Its pixels are narrower the nearer it is to a pole.
func (g grid) gapsIn(row int) gaps {
	const widest = 1 << 10 // heights, so that no sum overflows
	width := min(g.aspect(row), widest)
	gap := func(heights float64) uint64 { return uint64(max(math.Round(heights*(straight>>32)), 1)) << 32 }
	return gaps{gap(width), gap(math.Hypot(width, 1))}
}

// split returns the two halves of a value. The gap is in pixels.
func split(value uint64) (gap float64, distance uint64) {
	return float64(int64(value>>32)) * (1.0 / (straight >> 32)), value & unreached
}

// spreadOverLand gives each pixel the value of its nearest road. It is the chamfer distance
// transform: one sweep from the south-west, and one from the north-east.
func (r *raster) spreadOverLand() {
	var edge []uint64
	// beside returns a row's neighbour, which may lie in other strips.
	beside := func(s *strip, y int) []uint64 {
		if 0 <= y && y < s.height {
			return s.row(y)
		}
		edge = edge[:0]
		for x := range s.width {
			edge = append(edge, r.get(s.corner.plus(pixel{x, y}), blank))
		}
		return edge
	}
	for _, s := range r.strips {
		g := r.gapsIn(s.corner.y + s.height/2)
		for y := range s.height {
			g.sweepAcross(s.row(y), beside(&s, y-1))
			g.sweepEast(s.row(y))
		}
	}
	for _, s := range slices.Backward(r.strips) {
		g := r.gapsIn(s.corner.y + s.height/2)
		for y := s.height - 1; y >= 0; y-- {
			g.sweepAcross(s.row(y), beside(&s, y+1))
			g.sweepWest(s.row(y))
		}
	}
}

// sweepAcross offers a row the values of the one beside it.
func (g gaps) sweepAcross(row, beside []uint64) {
	west, last := uint64(blank), len(row)-1
	for x, east := range beside[1:] {
		row[x] = min(row[x], beside[x]+straight, min(west, east)+g.diagonal)
		west = beside[x]
	}
	row[last] = min(row[last], beside[last]+straight, west+g.diagonal)
}

func (g gaps) sweepEast(row []uint64) {
	value := uint64(blank)
	for x := range row {
		value = min(row[x], value+g.sideways)
		row[x] = value
	}
}

func (g gaps) sweepWest(row []uint64) {
	value := uint64(blank)
	for x := len(row) - 1; x >= 0; x-- {
		value = min(row[x], value+g.sideways)
		row[x] = value
	}
}
