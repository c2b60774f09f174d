package roads

import (
	"cmp"
	"slices"

	"example.com/hoptable/internal/geo"
)

// mostJoins is how many of a square's entrances a hole is joined to: enough for one on each side.
const mostJoins = 4

// findEnds marks the nodes at which a way ends that is no part of a square.
func (x *extract) findEnds() []bool {
	inSquare := map[int64]bool{}
	for _, s := range x.areas {
		for _, id := range slices.Concat(s.outer, s.inner) {
			inSquare[id] = true
		}
	}
	isEnd := make([]bool, len(x.ids))
	for _, w := range x.ways {
		if w.last > w.first && !inSquare[w.id] {
			isEnd[x.nodes[w.first]], isEnd[x.nodes[w.last-1]] = true, true
		}
	}
	return isEnd
}

// joinHoles returns lines to a square's outline from each of its holes on which a way ends,
// as the stairs from an underpass do.
func (x *extract) joinHoles(outer, inner [][]int32, uses []uint8, isEnd []bool) (chords [][2]int32) {
	entered := slices.DeleteFunc(slices.Clone(inner), func(ring []int32) bool {
		return !slices.ContainsFunc(x.corners(ring), func(node int32) bool { return isEnd[node] })
	})
	if len(entered) == 0 {
		return nil
	}
	var outline []int32
	for _, ring := range outer {
		outline = append(outline, x.corners(ring)...)
	}
	entrances := slices.DeleteFunc(slices.Clone(outline), func(node int32) bool { return uses[node] < 2 })
	polygon := x.polygon(slices.Concat(outer, inner))
	for _, ring := range entered {
		hole := x.corners(ring)
		joins := x.linesOfSight(&polygon, hole, entrances, mostJoins)
		if joins == nil {
			joins = x.linesOfSight(&polygon, hole, outline, 1)
		}
		chords = append(chords, joins...)
	}
	return chords
}

// linesOfSight returns lines within a polygon from a hole to up to n targets, the nearest first.
func (x *extract) linesOfSight(polygon *area, hole, targets []int32, n int) (lines [][2]int32) {
	for _, target := range x.nearestTo(hole[0], targets) {
		for _, corner := range x.nearestTo(target, hole) {
			if corner != target && polygon.covers(lineBetween(x.points[corner], x.points[target])) {
				lines = append(lines, [2]int32{corner, target})
				break
			}
		}
		if len(lines) == n {
			break
		}
	}
	return lines
}

// nearestTo returns those of some nodes that are nearest to another, in that order, and at most mostEntrances.
func (x *extract) nearestTo(node int32, others []int32) []int32 {
	metres := func(other int32) float64 { return geo.Distance(x.points[node], x.points[other]) }
	sorted := slices.SortedStableFunc(slices.Values(others), func(a, b int32) int {
		return cmp.Compare(metres(a), metres(b))
	})
	return sorted[:min(len(sorted), mostEntrances)]
}
