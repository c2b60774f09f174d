package isochrone

import (
	"cmp"
	"math"

	"example.com/hoptable/internal/geo"
)

// A grid divides the whole earth into pixels, which are square at one latitude. They are counted
// east from longitude -180, and north from the south pole.
type grid struct{ columns, rows int }

// A pixel is a column and a row, or a step of so many.
type pixel struct{ x, y int }

func (p pixel) plus(step pixel) pixel { return pixel{p.x + step.x, p.y + step.y} }

// comparePixels orders them row by row.
func comparePixels(a, b pixel) int { return cmp.Or(cmp.Compare(a.y, b.y), cmp.Compare(a.x, b.x)) }

// newGrid returns one whose pixels have sides of about so many metres.
func newGrid(lat, metres float64) grid {
	const meridian = 20_003_931 // metres from pole to pole
	rows := math.Ceil(meridian / metres)
	columns := math.Ceil(2 * rows * math.Cos(lat*math.Pi/180))
	return grid{max(int(columns), 1), int(rows)}
}

// aspect returns the width of the pixels in a row, as a multiple of their height.
func (g grid) aspect(row int) float64 {
	height := math.Pi / float64(g.rows) // in radians
	return 2 * math.Pi * math.Sin((float64(row)+0.5)*height) / float64(g.columns) / height
}

func (g grid) has(p pixel) bool { return 0 <= p.x && p.x < g.columns && 0 <= p.y && p.y < g.rows }

// position returns where a point lies, in pixels.
func (g grid) position(p geo.Point) (x, y float64) {
	east, north := p.Shares()
	return east * float64(g.columns), north * float64(g.rows)
}

// point is the inverse of position. It keeps to the earth.
func (g grid) point(x, y float64) geo.Point {
	lat, lon := y/float64(g.rows)*180-90, x/float64(g.columns)*360-180
	p, _ := geo.At(min(max(lat, -90), 90), min(max(lon, -180), 180))
	return p
}

// pixelAt returns the pixel under a position, which may lie just beyond the grid.
func pixelAt(x, y float64) pixel {
	const shift = 16 // int rounds towards zero
	return pixel{int(x+shift) - shift, int(y+shift) - shift}
}

// around returns the four pixels between whose centres a position lies. If all are on one side of
// an outline, then so is the position.
func around(x, y float64) [4]pixel {
	p := pixelAt(x-0.5, y-0.5)
	return [4]pixel{p, {p.x + 1, p.y}, {p.x, p.y + 1}, {p.x + 1, p.y + 1}}
}

// follow visits the ends of a shape and positions a stride apart between them, with the share of its
// length up to each.
func (g grid) follow(shape []geo.Point, stride float64, visit func(x, y, share float64)) {
	type segment struct{ x, y, east, north, length float64 }
	var buffer [8]segment
	segments, length, width := buffer[:0], 0.0, float64(g.columns)
	x, y := g.position(shape[0])
	for _, p := range shape[1:] {
		toX, toY := g.position(p)
		east, north := toX-x, toY-y
		if math.Abs(east) > width/2 { // it crosses the 180th meridian
			east -= math.Copysign(width, east)
		}
		s := segment{x, y, east, north, math.Sqrt(east*east + north*north)}
		segments, length = append(segments, s), length+s.length
		x, y = toX, toY
	}
	along, behind := 0.0, 0.0 // the lengths up to the next position, and up to its segment
	for _, s := range segments {
		for ; along < behind+s.length; along += stride {
			t := (along - behind) / s.length
			x := s.x + t*s.east
			if x < 0 || x >= width {
				x -= math.Copysign(width, x)
			}
			visit(x, s.y+t*s.north, along/length)
		}
		behind += s.length
	}
	visit(x, y, 1)
}
