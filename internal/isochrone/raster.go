package isochrone

import (
	"maps"
	"slices"

	"example.com/hoptable/internal/geo"
)

const tileSide = 16 // pixels

// A tileSet has square tiles of pixels, by their column and row among tiles. With each it has how many
// more are wanted on every side of it, which is at least one.
type tileSet map[pixel]int

// widen returns the set with the tiles that are wanted around its own.
func (tiles tileSet) widen() tileSet {
	for _, step := range []pixel{{1, 0}, {0, 1}} {
		wider := make(tileSet, 2*len(tiles))
		for tile, room := range tiles {
			for n := -room; n <= room; n++ {
				near := tile.plus(pixel{n * step.x, n * step.y})
				wider[near] = max(wider[near], room)
			}
		}
		tiles = wider
	}
	return tiles
}

func (tiles tileSet) pixels() int64 { return int64(len(tiles)) * tileSide * tileSide }

// A raster has a value for the pixels of a grid that lie in some tiles. So it takes no memory for
// the land between sources that are far apart.
type raster struct {
	grid
	pixels int64   // about how many it has
	strips []strip // in the order of their corners
	south  int     // the first row of tiles
	starts []int32 // for each row of tiles from there on, and for one more, the number of its first strip
	recent *strip  // that of the last look-up
}

// A strip is tiles that lie side by side.
type strip struct {
	corner        pixel // the south-western
	width, height int
	values        []uint64 // row by row
}

// row returns the values that lie so far north of the strip's corner.
func (s *strip) row(y int) []uint64 { return s.values[y*s.width:][:s.width] }

// newRaster returns one with the same value everywhere.
func newRaster(g grid, tiles tileSet, value uint64) *raster {
	r := &raster{grid: g, pixels: tiles.pixels(), recent: new(strip)}
	for _, tile := range slices.SortedFunc(maps.Keys(tiles), comparePixels) {
		corner := pixel{tile.x * tileSide, tile.y * tileSide}
		switch {
		case !g.has(corner):
		case tile.x > 0 && tiles[tile.plus(pixel{-1, 0})] > 0:
			r.strips[len(r.strips)-1].width += tileSide
		default:
			r.strips = append(r.strips, strip{corner: corner, width: tileSide})
		}
	}
	for i := range r.strips {
		s := &r.strips[i]
		s.width, s.height = min(s.width, g.columns-s.corner.x), min(tileSide, g.rows-s.corner.y)
		s.values = slices.Repeat([]uint64{value}, s.width*s.height)
		r.south = r.strips[0].corner.y / tileSide
		for r.south+len(r.starts) <= s.corner.y/tileSide {
			r.starts = append(r.starts, int32(i))
		}
	}
	r.starts = append(r.starts, int32(len(r.strips)))
	return r
}

// at returns the value of a pixel, or nil if the raster lacks it.
func (r *raster) at(p pixel) *uint64 {
	if value := r.recent.at(p); value != nil {
		return value
	}
	row := p.y/tileSide - r.south
	if row < 0 || row+1 >= len(r.starts) {
		return nil
	}
	for i := r.starts[row]; i < r.starts[row+1]; i++ {
		if value := r.strips[i].at(p); value != nil {
			r.recent = &r.strips[i]
			return value
		}
	}
	return nil
}

func (s *strip) at(p pixel) *uint64 {
	x, y := p.x-s.corner.x, p.y-s.corner.y
	if uint(x) >= uint(s.width) || uint(y) >= uint(s.height) {
		return nil
	}
	return &s.values[y*s.width+x]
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

// lowerAround is lower for the pixels around a position.
func (r *raster) lowerAround(x, y float64, to uint64) {
	for _, p := range around(x, y) {
		r.lower(p, to)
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
