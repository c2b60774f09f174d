package isochrone

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"example.com/hoptable/internal/geo"
)

// A grid divides the whole earth into pixels, which are square at one latitude. They are counted
// east from longitude -180, and north from the south pole.
type grid struct {
	columns, rows int
	metres        float64 // the side of a pixel
}

// A pixel is a column and a row, or a step of so many.
type pixel struct{ x, y int }

func (p pixel) plus(step pixel) pixel { return pixel{p.x + step.x, p.y + step.y} }

// comparePixels orders them row by row.
func comparePixels(a, b pixel) int { return cmp.Or(cmp.Compare(a.y, b.y), cmp.Compare(a.x, b.x)) }

func newGrid(lat, metres float64) grid {
	const meridian = 20_003_931 // metres from pole to pole
	rows := math.Ceil(meridian / metres)
	columns := math.Ceil(2 * rows * math.Cos(lat*math.Pi/180))
	return grid{max(int(columns), 1), int(rows), metres}
}

// position returns where a point lies, in pixels.
func (g grid) position(p geo.Point) (x, y float64) {
	return (p.Lon() + 180) * (float64(g.columns) / 360), (p.Lat() + 90) * (float64(g.rows) / 180)
}

// point is the inverse of position. It keeps to the earth.
func (g grid) point(x, y float64) geo.Point {
	lat, lon := y/float64(g.rows)*180-90, x/float64(g.columns)*360-180
	p, _ := geo.At(min(max(lat, -90), 90), min(max(lon, -180), 180))
	return p
}

func (g grid) has(p pixel) bool { return 0 <= p.x && p.x < g.columns && 0 <= p.y && p.y < g.rows }

// pixelAt returns the pixel under a position.
func pixelAt(x, y float64) pixel { return pixel{int(math.Floor(x)), int(math.Floor(y))} }

// follow visits positions along a shape, at most a stride apart, with the share of its length up to each.
func (g grid) follow(shape []geo.Point, stride float64, visit func(x, y, share float64)) {
	type segment struct{ x, y, east, north, length float64 }
	segments, length := make([]segment, 0, 16), 0.0
	around := float64(g.columns)
	x, y := g.position(shape[0])
	for _, p := range shape[1:] {
		toX, toY := g.position(p)
		east, north := toX-x, toY-y
		if math.Abs(east) > around/2 { // it crosses the 180th meridian
			east -= math.Copysign(around, east)
		}
		s := segment{x, y, east, north, math.Sqrt(east*east + north*north)}
		segments, length, x, y = append(segments, s), length+s.length, toX, toY
	}
	behind := 0.0
	for _, s := range segments {
		steps := math.Ceil(s.length / stride)
		for step := 0.0; step < steps; step++ {
			t := step / steps
			x := s.x + t*s.east
			if x < 0 || x >= around {
				x -= math.Copysign(around, x)
			}
			visit(x, s.y+t*s.north, (behind+t*s.length)/length)
		}
		behind += s.length
	}
	visit(x, y, 1)
}

// A raster has a value for the pixels of a grid that lie in some square tiles. So it takes no
// memory for the land between sources that are far apart.
type raster struct {
	grid
	strips []strip // in the order of their corners
	recent *strip  // that of the last look-up
}

const (
	tileBits = 4
	tileSide = 1 << tileBits
)

// A strip is tiles that lie side by side.
type strip struct {
	corner pixel // the south-western
	width  int
	values []uint64 // row by row
}

// row returns the values that lie so far north of the strip's corner.
func (s *strip) row(y int) []uint64 { return s.values[y*s.width:][:s.width] }

// A tileSet has tiles by their column and row, which count tiles.
type tileSet map[pixel]bool

// widen returns the tiles that are at most so many pixels from the set.
func (tiles tileSet) widen(pixels int) tileSet {
	reach := (pixels + tileSide - 1) / tileSide
	for _, step := range []pixel{{1, 0}, {0, 1}} {
		wider := make(tileSet, 2*len(tiles))
		for tile := range tiles {
			for n := -reach; n <= reach; n++ {
				wider[tile.plus(pixel{n * step.x, n * step.y})] = true
			}
		}
		tiles = wider
	}
	return tiles
}

// bytes returns the memory that a raster of the tiles takes.
func (tiles tileSet) bytes() int64 { return int64(len(tiles)) * tileSide * tileSide * 8 }

// newRaster returns one with the same value everywhere.
func newRaster(g grid, tiles tileSet, value uint64) *raster {
	r := &raster{grid: g, recent: new(strip)}
	for _, tile := range slices.SortedFunc(maps.Keys(tiles), comparePixels) {
		corner := pixel{tile.x * tileSide, tile.y * tileSide}
		switch {
		case !g.has(corner):
		case corner.x > 0 && tiles[tile.plus(pixel{-1, 0})]:
			r.strips[len(r.strips)-1].width += tileSide
		default:
			r.strips = append(r.strips, strip{corner: corner, width: tileSide})
		}
	}
	for i := range r.strips {
		s := &r.strips[i]
		s.width = min(s.width, g.columns-s.corner.x)
		s.values = slices.Repeat([]uint64{value}, s.width*min(tileSide, g.rows-s.corner.y))
	}
	return r
}

// height returns how many rows a strip has.
func (s *strip) height() int { return len(s.values) / s.width }

// at returns the value of a pixel, or nil if the raster lacks it.
func (r *raster) at(p pixel) *uint64 {
	if value := r.recent.at(p); value != nil {
		return value
	}
	next, _ := slices.BinarySearchFunc(r.strips, pixel{p.x + 1, p.y &^ (tileSide - 1)}, func(s strip, p pixel) int {
		return comparePixels(s.corner, p)
	})
	if next == 0 {
		return nil
	}
	r.recent = &r.strips[next-1]
	return r.recent.at(p)
}

func (s *strip) at(p pixel) *uint64 {
	x, y := uint(p.x-s.corner.x), uint(p.y-s.corner.y)
	if x >= uint(s.width) || y >= tileSide || y*uint(s.width) >= uint(len(s.values)) {
		return nil
	}
	return &s.values[y*uint(s.width)+x]
}

// get returns the value of a pixel, or a substitute if the raster lacks it.
func (r *raster) get(p pixel, lacking uint64) uint64 {
	if value := r.at(p); value != nil {
		return *value
	}
	return lacking
}

// lower gives a pixel a value, unless it has a lower one or the raster lacks it.
func (r *raster) lower(p pixel, to uint64) {
	if value := r.at(p); value != nil {
		*value = min(*value, to)
	}
}

// lowerAround is lower for the four pixels between whose centres a position lies. No outline
// passes between four pixels that are inside it.
func (r *raster) lowerAround(x, y float64, to uint64) {
	p := pixelAt(x-0.5, y-0.5)
	for _, step := range [...]pixel{{0, 0}, {1, 0}, {0, 1}, {1, 1}} {
		r.lower(p.plus(step), to)
	}
}

// boxes returns those of the strips.
func (r *raster) boxes() (boxes []geo.Box) {
	for _, s := range r.strips {
		x, y := float64(s.corner.x), float64(s.corner.y)
		boxes = append(boxes, geo.Box{SouthWest: r.point(x, y), NorthEast: r.point(x+float64(s.width), y+tileSide)})
	}
	return boxes
}

// each visits every pixel.
func (r *raster) each(visit func(p pixel, value *uint64)) {
	for _, s := range r.strips {
		for y := range s.height() {
			row := s.row(y)
			for x := range row {
				visit(s.corner.plus(pixel{x, y}), &row[x])
			}
		}
	}
}
