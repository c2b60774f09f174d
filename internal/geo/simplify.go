package geo

// Simplify returns the two ends of a shape, and enough of its other points that it stays
// within so many metres of them all. It is the method of Douglas and Peucker.
func Simplify[P ~int64](shape []P, metres float64) []P {
	if len(shape) <= 2 {
		return shape
	}
	chord := []Point{Point(shape[0]), Point(shape[len(shape)-1])}
	farthest, gap := 0, metres*metres
	for i := 1; i < len(shape)-1; i++ {
		near := newProbe(Point(shape[i]), 0)
		if here := near.toShape(chord); here.gap > gap {
			farthest, gap = i, here.gap
		}
	}
	if farthest == 0 {
		return []P{shape[0], shape[len(shape)-1]}
	}
	head, tail := Simplify(shape[:farthest+1], metres), Simplify(shape[farthest:], metres)
	return append(head[:len(head):len(head)], tail[1:]...)
}
