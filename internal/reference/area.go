package reference

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// A spot is a point's two halves, as package geo packs them.
type spot struct{ x, y int64 }

func spotOf[P ~int64](p P) spot { return spot{int64(uint32(p)), int64(p >> 32)} }

// turn is positive if c lies left of the line from a to b, and 0 if it lies on that line.
func turn(a, b, c spot) int64 { return (b.x-a.x)*(c.y-a.y) - (b.y-a.y)*(c.x-a.x) }

// winding returns how often a ring runs anticlockwise round a point, and whether it passes through it.
func winding[P ~int64](ring []P, point P) (turns int, on bool) {
	p := spotOf(point)
	for i := range len(ring) - 1 {
		a, b := spotOf(ring[i]), spotOf(ring[i+1])
		if p.y < min(a.y, b.y) || p.y > max(a.y, b.y) {
			continue
		}
		side := turn(a, b, p)
		switch {
		case side == 0 && min(a.x, b.x) <= p.x && p.x <= max(a.x, b.x):
			on = true
		case side > 0 && b.y > p.y:
			turns++
		case side < 0 && a.y > p.y:
			turns--
		}
	}
	return turns, on
}

// Inside reports whether a point lies in one of some polygons, or on its outline.
func Inside[P ~int64](area [][][]P, p P) bool {
	return slices.ContainsFunc(area, func(polygon [][]P) bool {
		total := 0
		for _, ring := range polygon {
			turns, on := winding(ring, p)
			if on {
				return true
			}
			total += turns
		}
		return total == 1
	})
}

// CheckAreas says why some areas are not valid, wound by the right-hand rule, and each inside the next.
func CheckAreas[P ~int64](areas [][][][]P) error {
	for i, area := range areas {
		for k, polygon := range area {
			if err := checkPolygon(polygon); err != nil {
				return fmt.Errorf("area %d: %w", i, err)
			}
			if Inside(slices.Concat(area[:k], area[k+1:]), polygon[0][0]) {
				return fmt.Errorf("area %d has a polygon within another", i)
			}
			for _, p := range slices.Concat(polygon...) {
				if i+1 < len(areas) && !Inside(areas[i+1], p) {
					return fmt.Errorf("area %d is not within the next", i)
				}
			}
		}
	}
	return checkCrossings(areas)
}

func checkPolygon[P ~int64](polygon [][]P) error {
	for i, ring := range polygon {
		if len(ring) < 4 || ring[0] != ring[len(ring)-1] {
			return errors.New("a ring is not closed")
		}
		var twiceArea int64
		for k := range len(ring) - 1 {
			twiceArea += turn(spotOf(ring[0]), spotOf(ring[k]), spotOf(ring[k+1]))
		}
		if isHole := i > 0; isHole != (twiceArea < 0) {
			return errors.New("a ring runs the wrong way round")
		}
		if i > 0 && !Inside([][][]P{polygon[:i]}, ring[0]) {
			return errors.New("a hole lies outside its polygon")
		}
	}
	return nil
}

// checkCrossings requires that no two edges cross, and that no area passes a point twice.
func checkCrossings[P ~int64](areas [][][][]P) error {
	type edge struct{ west, east spot }
	var edges []edge
	for i, area := range areas {
		passed := map[P]bool{}
		for _, ring := range slices.Concat(area...) {
			for k, p := range ring[1:] {
				if passed[p] {
					return fmt.Errorf("area %d touches itself", i)
				}
				passed[p] = true
				e := edge{spotOf(ring[k]), spotOf(p)}
				if e.west.x > e.east.x {
					e = edge{e.east, e.west}
				}
				edges = append(edges, e)
			}
		}
	}
	slices.SortFunc(edges, func(a, b edge) int { return cmp.Compare(a.west.x, b.west.x) })
	parts := func(line, e edge) bool {
		return cmp.Compare(turn(line.west, line.east, e.west), 0)*cmp.Compare(turn(line.west, line.east, e.east), 0) < 0
	}
	for i, a := range edges {
		for _, b := range edges[i+1:] {
			if b.west.x > a.east.x {
				break
			}
			if parts(a, b) && parts(b, a) {
				return fmt.Errorf("the edges %v and %v cross", a, b)
			}
		}
	}
	return nil
}
