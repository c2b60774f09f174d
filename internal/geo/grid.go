package geo

import (
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"example.com/hoptable/internal/graph"
)

// A grid covers one neighbourhood, and lists the segments of road that cross each of its
// cells. In a town it finds the nearest road several times faster than the trees, from
// which it is made when first needed. It has a margin, for points at the edge.
type grid struct {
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
	gridBits = 4
	margin   = 2
	gridSide = 1<<gridBits + 2*margin

	warmUp        = 256 // searches that are too few to pay for any grid
	warmUpPerPage = 8   // more of them, since a larger map has more grids
	minRoads      = 32  // with fewer, a grid is not worth its memory
)

// A neighbourhood is a square of the earth that is 16 cells, or about 1.5 km, high.
type neighbourhood struct{ row, column int64 }

func (p Point) neighbourhood() neighbourhood {
	return neighbourhood{p.y() >> (cellBits + gridBits), p.x() >> (cellBits + gridBits)}
}

// Neighbourhoods is their number in a square of 370 km, which repeats over the earth.
const Neighbourhoods = 256 * 256

// Neighbourhood returns the number of a point's neighbourhood in that square.
func (p Point) Neighbourhood() int {
	at := p.neighbourhood()
	return int(uint8(at.row))*256 + int(uint8(at.column))
}

// grids are those that have been made.
type grids struct {
	searches atomic.Int32 // up to the end of the warm-up
	made     sync.Map     // by neighbourhood
}

// gridAt returns the grid of a point, or nil if the trees must do.
func (n *Network) gridAt(p Point) *grid {
	if int(n.grids.searches.Load()) < warmUp+warmUpPerPage*n.Pages() {
		n.grids.searches.Add(1)
		return nil
	}
	at := p.neighbourhood()
	made, ok := n.grids.made.Load(at)
	if !ok {
		made = n.newGrid(at.row<<gridBits-margin, at.column<<gridBits-margin)
		n.grids.made.Store(at, made)
	}
	if g := made.(*grid); g.segments != nil {
		return g
	}
	return nil
}

// newGrid returns one without segments where a grid is of no use.
func (n *Network) newGrid(south, west int64) *grid {
	g := &grid{south: south, west: west}
	if west < 0 || (west+gridSide)<<cellBits > fullTurn {
		return g
	}
	const half = gridSide << cellBits / 2
	var roads []*road
	around := probe{pack(south<<cellBits+half, west<<cellBits+half), 1, 1, 2 * half * half}
	err := n.searchTrees(&around, func(r *road) { roads = append(roads, r) })
	if err != nil || len(roads) < minRoads { // the error comes again if that page is really needed
		return g
	}
	var crossings []graph.Edge
	for _, r := range roads {
		for i, from := range r.Shape[:len(r.Shape)-1] {
			to, b, before := r.Shape[i+1], boxAround(r.Shape[i:i+2]), len(crossings)
			g.cover(int64(b.south), int64(b.west), int64(b.north), int64(b.east), func(cell int32) {
				crossings = append(crossings, graph.Edge{From: cell, To: int32(len(g.segments))})
			})
			if len(crossings) > before {
				g.segments = append(g.segments, segment{from, int32(from.east(to)), int32(to.y() - from.y()), r})
			}
			if !r.NoStop {
				g.blocks |= g.block(from)
			}
		}
	}
	g.segments = slices.Clone(g.segments) // without room to grow
	g.cells = *graph.Collect(gridSide*gridSide, graph.Columns{}, func(add func(graph.Edge)) {
		for _, c := range crossings {
			add(c)
		}
	})
	return g
}

// blockMetres is more than the diagonal of a block, which is 4 cells by 4.
const blockMetres = 520

// block returns the bit of a point's block, or 0 if it is outside the grid's square.
func (g *grid) block(p Point) uint16 {
	row, column := uint64(p.y()>>cellBits-g.south-margin)/4, uint64(p.x()>>cellBits-g.west-margin)/4
	if max(row, column) >= 4 {
		return 0
	}
	return 1 << (row*4 + column)
}

// cover visits the cells that a box touches, and reports whether they cover it.
func (g *grid) cover(south, west, north, east int64, visit func(cell int32)) bool {
	south, north = south>>cellBits-g.south, north>>cellBits-g.south
	west, east = west>>cellBits-g.west, east>>cellBits-g.west
	for row := max(south, 0); row <= min(north, gridSide-1); row++ {
		for column := max(west, 0); column <= min(east, gridSide-1); column++ {
			visit(int32(row*gridSide + column))
		}
	}
	return min(south, west) >= 0 && max(north, east) < gridSide
}

// search looks in the probe's cell, and then in ever more around it. It reports whether
// it has visited every road within the probe's bound.
func (g *grid) search(p *probe, visit func(*road)) bool {
	var seen [gridSide * gridSide]bool
	look := func(cell int32) {
		if !seen[cell] {
			seen[cell] = true
			for group := range slices.Chunk(g.cells.From(cell), groupSize) {
				g.visitNearest(group, p, visit)
			}
		}
	}
	y, x := p.at.y(), p.at.x()
	g.cover(y, x, y, x, look)
	for radius := int64(1 << cellBits); p.bound > 0; radius *= 2 {
		metres := math.Sqrt(p.bound)
		dy, dx := int64(min(metres/p.north+1, halfTurn)), int64(min(metres/p.east+1, fullTurn))
		north, east := min(dy, radius), min(dx, radius)
		if !g.cover(y-north, x-east, y+north, x+east, look) {
			return false
		}
		if max(dy, dx) <= radius {
			break
		}
	}
	return true
}

const groupSize = 32

// visitNearest visits the roads of those segments that are within the probe's bound. It
// begins with the nearest, after which there are seldom any others.
func (g *grid) visitNearest(group []int32, p *probe, visit func(*road)) {
	var gaps [groupSize]float64
	nearest := uint64(math.MaxUint64) // the bits of its gap, and in the lowest its place
	for i, id := range group {
		s := &g.segments[id]
		_, gap := p.toSegment(s.from, s.east, s.north)
		gaps[i] = gap*safety - 1e-12
		nearest = min(nearest, math.Float64bits(gap)&^(groupSize-1)|uint64(i))
	}
	first := g.segments[group[nearest%groupSize]].road
	if gaps[nearest%groupSize] <= p.bound {
		visit(first)
	}
	for i, id := range group {
		if gaps[i] <= p.bound && g.segments[id].road != first {
			visit(g.segments[id].road)
		}
	}
}
