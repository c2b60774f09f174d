package bfs

import (
	"slices"

	"example.com/hoptable/internal/simd"
)

// A line is a move a*x+b that costs 1, restated for indexes: it takes index i
// to slope*i+offset. Computing that is several times faster than loading it
// from an Adjacency.
type line struct{ slope, offset int64 }

// asLines returns the moves as lines, or nil if one of them is something else.
func (s *Space) asLines() []line {
	const limit = 1 << 31 // keeps slope*i+offset far from overflow
	lines := make([]line, len(s.moves))
	for i, m := range s.moves {
		a, b, ok := m.Affine(int64(s.lo), int64(s.hi))
		if !ok || m.Cost != 1 || a == 0 || max(a, -a) >= limit || b <= -limit || b >= limit {
			return nil
		}
		if a != 1 && (s.lo <= -limit || s.lo >= limit) {
			return nil
		}
		lines[i] = line{a, (a-1)*int64(s.lo) + b}
	}
	return lines
}

// searchLines is the queue search for a space of lines. It takes queue[head:tail]
// on until head reaches stop, and returns the new tail.
func searchLines(lines []line, dist []Distance, queue []int32, head, tail, stop int) int {
	for ; head < tail && head != stop; head++ {
		i := int64(queue[head])
		d := dist[i] + 1
		for _, l := range lines {
			if to := l.slope*i + l.offset; uint64(to) < uint64(len(dist)) && nearer(d, dist[to]) {
				dist[to], queue[tail] = d, int32(to)
				tail++
			}
		}
	}
	return tail
}

// commonLines recognizes the commonest family of puzzles, which has a faster
// search: up to two moves x+b and one more line. A step that is not needed is 0,
// which leads nowhere new.
func commonLines(lines []line) (_ simd.Lines, ok bool) {
	var steps [2]int64
	if len(lines) == 0 || len(lines) > len(steps)+1 {
		return simd.Lines{}, false
	}
	at := max(0, slices.IndexFunc(lines, func(l line) bool { return l.slope != 1 }))
	for i, l := range slices.Concat(lines[:at], lines[at+1:]) {
		if l.slope != 1 {
			return simd.Lines{}, false
		}
		steps[i] = l.offset
	}
	return simd.Lines{Step1: steps[0], Step2: steps[1], Slope: lines[at].slope, Offset: lines[at].offset}, true
}
