package geo

import (
	"math"
	"slices"

	"example.com/hoptable/internal/graph"
)

// A box is a range of a Point's two halves. One around a shape that crosses the 180th
// meridian has every longitude.
type box struct{ south, west, north, east uint32 }

func boxAround(shape []Point) box {
	b := box{south: math.MaxUint32, west: math.MaxUint32}
	for i, p := range shape {
		y, x := uint32(p.y()), uint32(p.x())
		b = b.union(box{y, x, y, x})
		if i > 0 && p.east(shape[i-1]) != shape[i-1].x()-p.x() {
			b.west, b.east = 0, fullTurn
		}
	}
	return b
}

func (b box) union(c box) box {
	return box{min(b.south, c.south), min(b.west, c.west), max(b.north, c.north), max(b.east, c.east)}
}

func union(boxes []box) box {
	all := boxes[0]
	for _, b := range boxes {
		all = all.union(b)
	}
	return all
}

// Order returns a key by which shapes that lie near each other sort together. Long ones
// go last, since each would widen the box of a page over that of many others.
func Order(shape []Point) uint64 {
	const long = degree / 40
	const coarse = 6 // bits that are not worth their time: less than a metre
	middle := shape[0].toward(shape[len(shape)-1], 0.5)
	key := graph.Hilbert(uint32(middle.x()>>coarse), uint32(middle.y()>>coarse), 32-coarse)
	if b := boxAround(shape); b.north-b.south > long || b.east-b.west > 2*long {
		key |= 1 << 63
	}
	return key
}

// A probe looks for what lies near a point. It measures on the flat map that is true
// at that point, in squares of metres.
type probe struct {
	at          Point
	north, east float64 // metres in a unit
	bound       float64 // what is farther is of no interest; a search may lower it
}

// safety shortens a gap that is used to rule roads out, so that no rounding does.
const safety = 0.999999

func newProbe(at Point, metres float64) probe {
	cos := math.Abs(cosine(at.y()))
	north, east := radii(cos)
	return probe{at, north * radians, east * cos * radians, metres * metres}
}

func (p *probe) toBox(b box) float64 {
	x, y := p.at.x(), p.at.y()
	dy := max(int64(b.south)-y, y-int64(b.north), 0)
	dx := max(int64(b.west)-x, x-int64(b.east), 0)
	dx = min(dx, fullTurn-int64(b.east-b.west)-dx) // the other way round the earth
	north, east := float64(dy)*p.north, float64(dx)*p.east
	return (north*north + east*east) * safety
}

// A foot is the nearest spot of a shape, the fraction t of the way along one of its segments.
type foot struct {
	segment int
	t, gap  float64 // gap is how far it is from the probe
}

// toShape returns the foot of the probe on a shape.
func (p *probe) toShape(shape []Point) foot {
	best := foot{gap: math.Inf(1)}
	for i, to := range shape[1:] {
		from := shape[i]
		t, gap := p.toSegment(from, int32(from.east(to)), int32(to.y()-from.y()))
		if gap < best.gap {
			best = foot{i, t, gap}
		}
	}
	return best
}

// toSegment measures to the line from a point to that so many units east and north of it.
func (p *probe) toSegment(from Point, east, north int32) (t, gap float64) {
	x, y := float64(from.east(p.at))*p.east, float64(p.at.y()-from.y())*p.north
	dx, dy := float64(east)*p.east, float64(north)*p.north
	t = (x*dx + y*dy) / (dx*dx + dy*dy + 1e-100)
	// Positive numbers sort as their bits do, and integers are compared without a branch.
	t = math.Float64frombits(uint64(min(max(int64(math.Float64bits(t)), 0), int64(math.Float64bits(1)))))
	x, y = x-t*dx, y-t*dy
	return t, x*x + y*y
}

// A tree is a packed R-tree. Its first level has the boxes of things that are in the
// order of Hilbert's curve. Each later level has a box around every few of the last.
type tree [][]box

const fanOut = 4

func newTree(boxes []box) tree {
	t := tree{boxes}
	for len(boxes) > fanOut {
		above := make([]box, 0, len(boxes)/fanOut+1)
		for group := range slices.Chunk(boxes, fanOut) {
			above = append(above, union(group))
		}
		boxes = above
		t = append(t, boxes)
	}
	return t
}

// search visits the things whose boxes are within the probe's bound. It tries the
// nearest first, so that the bound soon falls.
func (t tree) search(p *probe, visit func(int)) { t.descend(len(t)-1, 0, p, visit) }

func (t tree) descend(level, first int, p *probe, visit func(int)) {
	// A gap's bits sort as it does. The lowest are given up for the box's number, which
	// lets the nearest be found without a branch.
	const done = math.MaxUint64
	keys := [fanOut]uint64{done, done, done, done}
	for i, b := range t[level][first:min(first+fanOut, len(t[level]))] {
		keys[i] = math.Float64bits(p.toBox(b))&^(fanOut-1) | uint64(i)
	}
	for {
		key := min(keys[0], keys[1], keys[2], keys[3])
		if key == done || math.Float64frombits(key&^(fanOut-1)) > p.bound {
			return
		}
		i := int(key % fanOut)
		keys[i] = done
		if level == 0 {
			visit(first + i)
		} else {
			t.descend(level-1, (first+i)*fanOut, p, visit)
		}
	}
}

// overlapping visits the things whose boxes overlap another, among a group of one level.
func (t tree) overlapping(level, first int, b box, visit func(int)) {
	for i := first; i < min(first+fanOut, len(t[level])); i++ {
		switch c := t[level][i]; {
		case c.south > b.north || c.north < b.south || c.west > b.east || c.east < b.west:
		case level == 0:
			visit(i)
		default:
			t.overlapping(level-1, i*fanOut, b, visit)
		}
	}
}
