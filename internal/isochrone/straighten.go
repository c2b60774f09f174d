package isochrone

import "slices"

// straighten closes a ring, and leaves out the crossings that a straight line between two others
// passes through. The outline still has every pixel on the same side, so it can cross neither itself
// nor another. And where two outlines run together, both are straightened alike, from pin to pin.
func straighten(ring []crossing) (corners []crossing) {
	start := max(slices.IndexFunc(ring, func(c crossing) bool { return c.pinned }), 0)
	rest := slices.Concat(ring[start:], ring[:start+1])
	for len(rest) > 1 {
		corners = append(corners, rest[0])
		rest = rest[farthestInSight(rest):]
	}
	return append(corners, rest[0])
}

// farthestInSight returns the last crossing that a line from the first can lead to, through all between.
func farthestInSight(line []crossing) (farthest int) {
	// sight returns the way from the middle of the first crossing to so many eighths through another.
	sight := func(c crossing, eighths int) vector {
		return c.eighths(eighths).minus(line[0].eighths(4))
	}
	left, right := sight(line[1], 1), sight(line[1], 7) // the line must run between these
	farthest = 1
	for i := 2; i < len(line) && !line[i-1].pinned; i++ {
		if middle := sight(line[i], 4); !middle.leftOf(left) && !right.leftOf(middle) {
			farthest = i
		}
		if edge := sight(line[i], 1); left.leftOf(edge) {
			left = edge
		}
		if edge := sight(line[i], 7); edge.leftOf(right) {
			right = edge
		}
		if right.leftOf(left) {
			break
		}
	}
	return farthest
}

// A vector counts eighths of a pixel.
type vector struct{ x, y int64 }

func (v vector) minus(w vector) vector { return vector{v.x - w.x, v.y - w.y} }
func (v vector) leftOf(w vector) bool  { return w.x*v.y > w.y*v.x }

// eighths returns the spot that lies so far on the way from the pixel inside to that outside.
func (c crossing) eighths(n int) vector {
	return vector{int64(8*c.inside.x + n*c.outward.x), int64(8*c.inside.y + n*c.outward.y)}
}
