package geo

import (
	"math"

	"example.com/hoptable/internal/counting"
	"example.com/hoptable/internal/memory"
)

const (
	cellBits = 13 // a cell is 91 m high
	gridBits = 4
	margin   = 1 // cells around a neighbourhood, for points at its edge
	gridSide = 1<<gridBits + 2*margin
)

// A Neighbourhood is a square of the earth that is 16 cells, or about 1.5 km, high.
type Neighbourhood struct{ Row, Column int }

// Neighbourhood returns the point's. Rows and columns are below 2¹⁵.
func (p Point) Neighbourhood() Neighbourhood {
	return Neighbourhood{int(p.y()>>(cellBits+gridBits)) & (1<<15 - 1), int(p.x() >> (cellBits + gridBits))}
}

// A grid covers one neighbourhood, and lists the segments of road that cross each of its
// cells. In a town it finds the nearest road several times faster than the trees, from
// which it is made.
type grid struct {
	south, west int64 // in cells
	segments    []segment
	cells       counting.Sort[int32] // its Starts say where each cell begins in listed
	listed      []int32              // segments, cell by cell
}

// A segment is one straight piece of a road.
type segment struct {
	from        Point
	east, north int32
	road        *road
	index       int32    // in the road's shape
	cells       [4]uint8 // the first and the last row and column of its box
}

// fill makes the grid that of a neighbourhood, in the memory that it has. It reports false
// where a grid is of no use, and for damage, which comes again if it matters.
func (g *grid) fill(n *Network, at Neighbourhood) bool {
	g.south, g.west = int64(at.Row)<<gridBits-margin, int64(at.Column)<<gridBits-margin
	if g.south < 0 || g.west < 0 || (g.west+gridSide)<<cellBits > fullTurn {
		return false
	}
	const side = gridSide << cellBits
	south, west := uint32(g.south<<cellBits), uint32(g.west<<cellBits)
	g.segments = g.segments[:0]
	if err := n.overlapping(box{south, west, south + side - 1, west + side - 1}, g.add); err != nil {
		return false
	}
	if g.listed == nil {
		g.cells = counting.New[int32](gridSide * gridSide)
	}
	g.cells.Reset()
	for i := range g.segments {
		g.segments[i].eachCell(func(cell int) { g.cells.Count(cell) })
	}
	g.listed = memory.Resize(g.listed, int(g.cells.Total()))
	for i := range g.segments {
		g.segments[i].eachCell(func(cell int) { g.listed[g.cells.Next(cell)] = int32(i) })
	}
	return len(g.segments) > 0
}

// add adds the segments of a road that touch the grid.
func (g *grid) add(r *road) {
	for i, to := range r.Shape[1:] {
		from := r.Shape[i]
		east, north := from.east(to), to.y()-from.y()
		west, eastmost := min(from.x(), to.x()), max(from.x(), to.x())
		if eastmost-west > halfTurn { // it crosses the 180th meridian
			west, eastmost = 0, fullTurn
		}
		cells, touches, _ := g.clip(min(from.y(), to.y()), west, max(from.y(), to.y()), eastmost)
		if touches {
			g.segments = append(g.segments, segment{from, int32(east), int32(north), r, int32(i), cells})
		}
	}
}

// clip returns the first and the last row and column that a box touches. It reports whether
// there are any, and whether they cover the box.
func (g *grid) clip(south, west, north, east int64) (cells [4]uint8, touches, covers bool) {
	south, north = south>>cellBits-g.south, north>>cellBits-g.south
	west, east = west>>cellBits-g.west, east>>cellBits-g.west
	const last = gridSide - 1
	cells = [4]uint8{uint8(max(south, 0)), uint8(min(north, last)), uint8(max(west, 0)), uint8(min(east, last))}
	return cells, min(north, east) >= 0 && max(south, west) <= last, min(south, west) >= 0 && max(north, east) <= last
}

func (s *segment) eachCell(visit func(cell int)) {
	for row := int(s.cells[0]); row <= int(s.cells[1]); row++ {
		for column := int(s.cells[2]); column <= int(s.cells[3]); column++ {
			visit(row*gridSide + column)
		}
	}
}

// search looks in the point's cell, and then in ever more around it. It reports whether
// it has tried every segment within the search's bound.
func (g *grid) search(s *search) bool {
	y, x := s.at.y(), s.at.x()
	starts := g.cells.Starts()
	done := [4]uint8{1, 0, 1, 0} // the cells that were tried: none
	for radius := int64(0); ; radius = max(2*radius, 1<<cellBits) {
		metres := math.Sqrt(s.bound)
		dy, dx := int64(min(metres/s.north+1, halfTurn)), int64(min(metres/s.east+1, fullTurn))
		north, east := min(dy, radius), min(dx, radius)
		cells, _, covers := g.clip(y-north, x-east, y+north, x+east)
		if !covers {
			return false
		}
		for row := cells[0]; row <= cells[1]; row++ {
			for column := cells[2]; column <= cells[3]; column++ {
				if row < done[0] || row > done[1] || column < done[2] || column > done[3] {
					cell := int(row)*gridSide + int(column)
					g.try(s, g.listed[starts[cell]:starts[cell+1]])
				}
			}
		}
		if max(dy, dx) <= radius {
			return true
		}
		done = cells
	}
}

func (g *grid) try(s *search, segments []int32) {
	for _, i := range segments {
		at := &g.segments[i]
		if t, gap := s.toSegment(at.from, at.east, at.north); gap <= s.bound {
			s.offer(at.road, foot{int(at.index), t, gap})
		}
	}
}
