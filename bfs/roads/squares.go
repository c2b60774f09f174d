package roads

import (
	"cmp"
	"math"
	"slices"

	"example.com/hoptable/internal/geo"
)

// A square is an open area. The traveller goes along its outline, and also straight across
// it if the profile says so or if the map lacks a part of the outline.
type square struct {
	outer, inner []int64 // the ways of its outline, and of its holes
	across       way     // what a straight line across it is, but for its nodes
	crossed      bool    // the profile says so
}

const (
	// mostDetour is how many times as long as a straight line the way between two entrances may stay.
	mostDetour = 1.05
	// mostEntrances bounds the work for one square. One that has more is full of paths anyway.
	mostEntrances = 128
)

// addSquare keeps an area if the traveller may use it.
func (x *extract) addSquare(e *element, outer, inner []int64) {
	if len(outer) == 0 {
		return
	}
	counted := *x.report // its tags are counted with its outline
	across, usable := x.newWay(e, &x.streets)
	*x.report = counted
	if usable {
		across.id = outer[0]
		x.areas = append(x.areas, square{outer, inner, across, x.squares.matches(e.tags)})
	}
}

// crossSquares adds straight ways between the entrances of each square.
func (x *extract) crossSquares() {
	if len(x.areas) == 0 {
		return
	}
	uses := make([]uint8, len(x.ids)) // by node: how many ways have it, up to 2
	for _, w := range x.ways {
		nodes := x.nodes[w.first:w.last]
		for i, node := range nodes {
			if i == 0 || node != nodes[0] {
				uses[node] = min(uses[node]+1, 2)
			}
		}
	}
	slices.SortStableFunc(x.areas, func(a, b square) int { return cmp.Compare(a.across.id, b.across.id) })
	isEnd := x.findEnds()
	var added []way
	for _, s := range x.areas {
		outer, whole := x.rings(s.outer)
		if !whole {
			continue
		}
		inner, _ := x.rings(s.inner)
		chords := x.joinHoles(outer, inner, uses, isEnd)
		if s.crossed || slices.ContainsFunc(slices.Concat(outer...), x.isMissing) {
			chords = append(chords, x.chords(slices.Concat(outer, inner), uses)...)
		}
		for _, chord := range chords {
			w := s.across
			w.first = int32(len(x.nodes))
			w.last = w.first + 2
			x.nodes = append(x.nodes, chord[:]...)
			added = append(added, w)
		}
	}
	x.ways = append(x.ways, added...)
	slices.SortStableFunc(x.ways, func(a, b way) int { return cmp.Compare(a.id, b.id) })
}

func (x *extract) isMissing(node int32) bool { return x.points[node] == missing }

// rings joins ways end to end. Each ring has its first node again as its last. whole says
// that every way is in one.
func (x *extract) rings(ids []int64) (rings [][]int32, whole bool) {
	var parts [][]int32
	for _, id := range ids {
		if w := findWay(x.ways, id); w != nil && w.last > w.first {
			parts = append(parts, slices.Clone(x.nodes[w.first:w.last]))
		}
	}
	whole = len(parts) == len(ids)
	for len(parts) > 0 {
		ring, rest := parts[0], parts[1:]
		end := ring[len(ring)-1]
		next := slices.IndexFunc(rest, func(p []int32) bool { return p[0] == end || p[len(p)-1] == end })
		switch {
		case end == ring[0]:
			rings = append(rings, ring)
		case next < 0:
			whole = false
		default:
			if rest[next][0] != end {
				slices.Reverse(rest[next])
			}
			rest[next] = append(ring, rest[next][1:]...) // the two become one part
		}
		parts = rest
	}
	return rings, whole
}

// polygon returns the area within some rings, by the nodes that the map has.
func (x *extract) polygon(rings [][]int32) area {
	corners := make([][][2]float64, len(rings))
	for i, ring := range rings {
		for _, node := range x.corners(ring) {
			corners[i] = append(corners[i], [2]float64{x.points[node].Lon(), x.points[node].Lat()})
		}
	}
	return newArea(corners)
}

// corners returns those nodes of a ring that the map has, each once.
func (x *extract) corners(ring []int32) []int32 {
	return slices.DeleteFunc(slices.Clone(ring[:len(ring)-1]), x.isMissing)
}

// A plaza is the work of crossing one square.
type plaza struct {
	x       *extract
	polygon area
	nodes   []int32     // its entrances, and the nodes beside a gap in its outline
	metres  [][]float64 // between those, by the ways so far
	chords  [][2]int32
}

// chords returns lines that join the entrances of a square. They are the greedy spanner of the
// visibility graph: each line that stays inside is added, shortest first, if it saves enough.
// Where the map lacks nodes of the outline, a line also leads across the gap.
func (x *extract) chords(rings [][]int32, uses []uint8) [][2]int32 {
	p := plaza{x: x}
	for _, ring := range rings {
		for i, node := range ring[:len(ring)-1] {
			if x.isMissing(node) {
				continue
			}
			before := ring[(i+len(ring)-2)%(len(ring)-1)]
			besideGap := x.isMissing(before) || x.isMissing(ring[i+1])
			if (uses[node] > 1 || besideGap) && !slices.Contains(p.nodes, node) {
				p.nodes = append(p.nodes, node)
			}
		}
	}
	if len(p.nodes) < 2 || len(p.nodes) > mostEntrances {
		return nil
	}
	p.polygon = x.polygon(rings)
	for i := range p.nodes {
		p.metres = append(p.metres, slices.Repeat([]float64{math.Inf(1)}, len(p.nodes)))
		p.metres[i][i] = 0
	}
	for _, ring := range rings {
		p.followOutline(ring)
	}
	p.addVisible()
	return p.chords
}

// followOutline joins the entrances that follow each other on a ring.
func (p *plaza) followOutline(ring []int32) {
	start := slices.IndexFunc(ring, func(node int32) bool { return slices.Contains(p.nodes, node) })
	if start < 0 {
		return
	}
	ring = slices.Concat(ring[start:], ring[1:start+1])
	last, metres := slices.Index(p.nodes, ring[0]), 0.0
	for i := 1; i < len(ring); i++ {
		from, to := p.x.points[ring[i-1]], p.x.points[ring[i]]
		if from != missing && to != missing {
			metres += geo.Distance(from, to)
		}
		next := slices.Index(p.nodes, ring[i])
		switch {
		case next < 0:
			continue
		case from == missing && next != last:
			p.addChord(last, next)
		case from != missing:
			p.join(last, next, metres)
		}
		last, metres = next, 0
	}
}

func (p *plaza) addVisible() {
	type candidate struct {
		from, to int
		metres   float64
	}
	var candidates []candidate
	for i := range p.nodes {
		for j := range i {
			candidates = append(candidates, candidate{j, i, geo.Distance(p.point(j), p.point(i))})
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.metres, b.metres) })
	for _, c := range candidates {
		saves := p.metres[c.from][c.to] > mostDetour*c.metres
		if saves && p.polygon.covers(lineBetween(p.point(c.from), p.point(c.to))) {
			p.addChord(c.from, c.to)
		}
	}
}

func (p *plaza) point(i int) geo.Point { return p.x.points[p.nodes[i]] }

func (p *plaza) addChord(a, b int) {
	p.chords = append(p.chords, [2]int32{p.nodes[a], p.nodes[b]})
	p.join(a, b, geo.Distance(p.point(a), p.point(b)))
}

// join brings the distances up to date with a way between two entrances.
func (p *plaza) join(a, b int, metres float64) {
	for _, row := range p.metres {
		for j := range row {
			row[j] = min(row[j], row[a]+metres+p.metres[b][j], row[b]+metres+p.metres[a][j])
		}
	}
}
