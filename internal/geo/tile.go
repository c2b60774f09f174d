package geo

import (
	"math"
	"slices"
	"sync/atomic"

	"example.com/hoptable/internal/graph"
)

// A tile is a grid over a square of the map, with the pieces of road that cross each cell. In a
// town it finds the nearest road several times faster than the trees, from which it is
// made when first needed. It reaches a little past its square, for points at the edge.
type tile struct {
	south, west int64       // in cells
	cells       graph.Graph // its edges lead from each cell to the segments that cross it
	segments    []segment
	blocks      uint16 // those that have a point of a road
}

// A segment is one straight piece of a road.
type segment struct {
	from        Point
	east, north int32
	road        *road
}

const (
	cellBits = 13 // a cell is 91 m high
	tileBits = 4
	margin   = 2
	tileSide = 1<<tileBits + 2*margin

	warmUp        = 256 // searches that are too few to pay for any tile
	warmUpPerPage = 8   // more of them, since a larger map has more tiles
	minRoads      = 32  // with fewer, a tile is not worth its memory
)

// tile returns where a point's tile lies on the earth.
func (p Point) tile() (row, column int64) {
	return p.y() >> (cellBits + tileBits), p.x() >> (cellBits + tileBits)
}

// Neighbourhoods is the number of tiles in a square of 370 km, which repeats over the earth.
const Neighbourhoods = 256 * 256

// Neighbourhood returns the number of a point's tile in that square.
func (p Point) Neighbourhood() int {
	row, column := p.tile()
	return int(uint8(row))*256 + int(uint8(column))
}

// tiles have a slot for each neighbourhood. The first tile to need a slot keeps it.
type tiles [Neighbourhoods]atomic.Pointer[tile]

// tileAt returns the tile of a point, or nil if the trees must do.
func (n *Network) tileAt(p Point) *tile {
	all := n.tiles.Load()
	if all == nil {
		if int(n.searches.Add(1)) == warmUp+warmUpPerPage*n.Pages() {
			n.tiles.Store(new(tiles))
		}
		return nil
	}
	row, column := p.tile()
	south, west := row<<tileBits-margin, column<<tileBits-margin
	slot := &all[p.Neighbourhood()]
	t := slot.Load()
	if t == nil {
		t = n.newTile(south, west)
		slot.Store(t)
	}
	if t.south != south || t.west != west || t.segments == nil {
		return nil
	}
	return t
}

// newTile returns one without segments where a grid is of no use.
func (n *Network) newTile(south, west int64) *tile {
	t := &tile{south: south, west: west}
	if west < 0 || (west+tileSide)<<cellBits > fullTurn {
		return t
	}
	const half = tileSide << cellBits / 2
	var roads []*road
	around := probe{pack(south<<cellBits+half, west<<cellBits+half), 1, 1, 2 * half * half}
	err := n.searchTrees(&around, func(r *road) { roads = append(roads, r) })
	if err != nil || len(roads) < minRoads { // the error comes again if that page is really needed
		return t
	}
	var crossings []graph.Edge
	for _, r := range roads {
		for i, from := range r.Shape[:len(r.Shape)-1] {
			to, b, before := r.Shape[i+1], boxAround(r.Shape[i:i+2]), len(crossings)
			t.cover(int64(b.south), int64(b.west), int64(b.north), int64(b.east), func(cell int32) {
				crossings = append(crossings, graph.Edge{From: cell, To: int32(len(t.segments))})
			})
			if len(crossings) > before {
				t.segments = append(t.segments, segment{from, int32(from.east(to)), int32(to.y() - from.y()), r})
			}
			if !r.NoStop {
				t.blocks |= t.block(from)
			}
		}
	}
	t.segments = slices.Clone(t.segments) // without room to grow
	t.cells = *graph.Collect(tileSide*tileSide, graph.Columns{}, func(add func(graph.Edge)) {
		for _, c := range crossings {
			add(c)
		}
	})
	return t
}

// blockMetres is more than the diagonal of a block, which is 4 cells by 4.
const blockMetres = 520

// block returns the bit of a point's block, or 0 if it is outside the tile's square.
func (t *tile) block(p Point) uint16 {
	row, column := uint64(p.y()>>cellBits-t.south-margin)/4, uint64(p.x()>>cellBits-t.west-margin)/4
	if max(row, column) >= 4 {
		return 0
	}
	return 1 << (row*4 + column)
}

// cover visits the cells that a box touches, and reports whether they cover it.
func (t *tile) cover(south, west, north, east int64, visit func(cell int32)) bool {
	south, north = south>>cellBits-t.south, north>>cellBits-t.south
	west, east = west>>cellBits-t.west, east>>cellBits-t.west
	for row := max(south, 0); row <= min(north, tileSide-1); row++ {
		for column := max(west, 0); column <= min(east, tileSide-1); column++ {
			visit(int32(row*tileSide + column))
		}
	}
	return min(south, west) >= 0 && max(north, east) < tileSide
}

// search looks in the probe's cell, and then in ever more around it. It reports whether
// it has visited every road within the probe's bound.
func (t *tile) search(p *probe, visit func(*road)) bool {
	var seen [tileSide * tileSide]bool
	look := func(cell int32) {
		if !seen[cell] {
			seen[cell] = true
			for group := range slices.Chunk(t.cells.From(cell), groupSize) {
				t.visitNearest(group, p, visit)
			}
		}
	}
	y, x := p.at.y(), p.at.x()
	t.cover(y, x, y, x, look)
	for reach := int64(1 << cellBits); p.bound > 0; reach *= 2 {
		metres := math.Sqrt(p.bound)
		dy, dx := int64(min(metres/p.north+1, halfTurn)), int64(min(metres/p.east+1, fullTurn))
		north, east := min(dy, reach), min(dx, reach)
		if !t.cover(y-north, x-east, y+north, x+east, look) {
			return false
		}
		if max(dy, dx) <= reach {
			break
		}
	}
	return true
}

const groupSize = 32

// visitNearest visits the roads of those segments that are within the probe's bound. It
// begins with the nearest, after which there are seldom any others.
func (t *tile) visitNearest(group []int32, p *probe, visit func(*road)) {
	var gaps [groupSize]float64
	nearest := uint64(math.MaxUint64) // the bits of its gap, and in the lowest its place
	for i, id := range group {
		s := &t.segments[id]
		_, gap := p.toSegment(s.from, s.east, s.north)
		gaps[i] = gap*slack - 1e-12
		nearest = min(nearest, math.Float64bits(gap)&^(groupSize-1)|uint64(i))
	}
	first := t.segments[group[nearest%groupSize]].road
	if gaps[nearest%groupSize] <= p.bound {
		visit(first)
	}
	for i, id := range group {
		if gaps[i] <= p.bound && t.segments[id].road != first {
			visit(t.segments[id].road)
		}
	}
}
