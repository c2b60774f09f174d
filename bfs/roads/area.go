package roads

import (
	"errors"
	"math"
	"slices"

	"example.com/hoptable/internal/geo"
)

// This file cuts segments by polygons. As in GeoJSON, a line is straight in degrees.

var errShortRing = errors.New("a ring has fewer than three points")

// A vector is a longitude and a latitude.
type vector struct{ x, y float64 }

func vectorOf(p geo.Point) vector { return vector{p.Lon(), p.Lat()} }

func (a vector) minus(b vector) vector  { return vector{a.x - b.x, a.y - b.y} }
func (a vector) cross(b vector) float64 { return a.x*b.y - a.y*b.x }

type line struct{ from, to vector }

// lineBetween goes the shorter way round the earth, so it may end beyond 180 degrees.
func lineBetween(p, q geo.Point) line {
	l := line{vectorOf(p), vectorOf(q)}
	l.to.x -= 360 * math.Round((l.to.x-l.from.x)/360)
	return l
}

func (l line) at(t float64) vector {
	return vector{l.from.x + t*(l.to.x-l.from.x), l.from.y + t*(l.to.y-l.from.y)}
}

// meets returns where on the line, from 0 to 1, another crosses or touches it. Parallel ones never do.
func (l line) meets(other line) (t float64, ok bool) {
	const slack = 1e-9 // for rounding, where one ends on the other
	along, across, gap := l.to.minus(l.from), other.to.minus(other.from), other.from.minus(l.from)
	t = gap.cross(across) / along.cross(across)
	u := gap.cross(along) / along.cross(across)
	return min(max(t, 0), 1), t >= -slack && t <= 1+slack && u >= -slack && u <= 1+slack
}

// An interval is a part of a line, which runs from 0 to 1.
type interval struct{ from, to float64 }

type box struct{ low, high vector }

func emptyBox() box { return box{vector{math.Inf(1), math.Inf(1)}, vector{math.Inf(-1), math.Inf(-1)}} }

func (b *box) extend(v vector) {
	b.low = vector{min(b.low.x, v.x), min(b.low.y, v.y)}
	b.high = vector{max(b.high.x, v.x), max(b.high.y, v.y)}
}

func (b box) meets(c box) bool {
	return b.low.x <= c.high.x && c.low.x <= b.high.x && b.low.y <= c.high.y && c.low.y <= b.high.y
}

func (b box) swapped() box { return box{vector{b.low.y, b.low.x}, vector{b.high.y, b.high.x}} }

// An area is a polygon. Its edges are kept by bands of latitude, so that a segment is held
// against few of them.
type area struct {
	box   box
	bands [][]line
}

func newArea(rings [][][2]float64) area {
	a := area{box: emptyBox()}
	var edges []line
	for _, ring := range rings {
		for i, p := range ring {
			next := ring[(i+1)%len(ring)]
			edges = append(edges, line{vector{p[0], p[1]}, vector{next[0], next[1]}})
			a.box.extend(vector{p[0], p[1]})
		}
	}
	a.bands = make([][]line, min(len(edges)/8+1, 1024))
	for _, edge := range edges {
		bands := a.bandsOf(edge)
		for i := range bands {
			bands[i] = append(bands[i], edge)
		}
	}
	return a
}

func (a *area) bandsOf(l line) [][]line {
	band := func(y float64) int {
		share := (y - a.box.low.y) / max(a.box.high.y-a.box.low.y, 1e-12)
		return int(min(max(share*float64(len(a.bands)), 0), float64(len(a.bands)-1)))
	}
	return a.bands[band(min(l.from.y, l.to.y)) : band(max(l.from.y, l.to.y))+1]
}

// near reports whether the area may meet a box. One that passes 180 degrees may meet any.
func (a *area) near(b box) bool { return a.box.meets(b) || a.box.low.x < -180 || a.box.high.x > 180 }

// contains is the even-odd rule: a ray from a point inside crosses an odd number of edges.
func (a *area) contains(p vector) (inside bool) {
	for _, edge := range a.bandsOf(line{p, p})[0] {
		if (edge.from.y > p.y) != (edge.to.y > p.y) {
			crossing := edge.at((p.y - edge.from.y) / (edge.to.y - edge.from.y))
			inside = inside != (crossing.x > p.x)
		}
	}
	return inside
}

// clip returns the parts of a line that are inside the area, and whether the two touch at all.
func (a *area) clip(l line) (inside []interval, touches bool) {
	shift := 360 * math.Round(((a.box.low.x+a.box.high.x)/2-l.from.x)/360)
	l.from.x, l.to.x = l.from.x+shift, l.to.x+shift
	cuts := make([]float64, 0, 8)
	for _, band := range a.bandsOf(l) {
		for _, edge := range band {
			if t, ok := l.meets(edge); ok {
				cuts = append(cuts, t)
			}
		}
	}
	touches = len(cuts) > 0
	slices.Sort(cuts)
	from := 0.0
	for _, to := range append(cuts, 1) {
		if to > from && a.contains(l.at((from+to)/2)) {
			inside = append(inside, interval{from, to})
		}
		from = to
	}
	return inside, touches || inside != nil
}

// covers reports whether a line stays inside the area.
func (a *area) covers(l line) bool {
	inside, _ := a.clip(l)
	share := 0.0
	for _, part := range inside {
		share += part.to - part.from
	}
	return share > 1-1e-6
}
