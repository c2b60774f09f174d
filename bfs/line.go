package bfs

import "slices"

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

// searchLines is the queue search for a space of lines. Like its siblings it
// takes queue[head:tail] on until head reaches stop, and returns the new tail.
func searchLines(lines []line, dist []Distance, queue []int32, head, tail, stop int) int {
	for ; head < tail && head != stop; head++ {
		i := int64(queue[head])
		d := dist[i] + 1
		for _, l := range lines {
			tail = visit(dist, queue, tail, l.slope*i+l.offset, d)
		}
	}
	return tail
}

// searchStepsAndLine is searchLines without the inner loop, for the commonest
// family of puzzles: up to two moves x+b and one more line.
func searchStepsAndLine(step1, step2 int64, l line, dist []Distance, queue []int32, head, tail, stop int) int {
	queue = queue[:len(dist)]
	for ; head < tail && head != stop; head++ {
		i := int64(queue[head])
		d := dist[i] + 1
		tail = visit(dist, queue, tail, i+step1, d)
		tail = visit(dist, queue, tail, i+step2, d)
		tail = visit(dist, queue, tail, l.slope*i+l.offset, d)
	}
	return tail
}

// visit queues state i at distance d if it exists and is new, and returns the
// new length of the queue.
func visit(dist []Distance, queue []int32, tail int, i int64, d Distance) int {
	if uint64(i) < uint64(len(dist)) && dist[i] < 0 {
		dist[i], queue[tail] = d, int32(i)
		tail++
	}
	return tail
}

// splitSteps reports whether lines suit searchStepsAndLine. A step that is not
// needed is 0, which leads nowhere new.
func splitSteps(lines []line) (steps [2]int64, last line, ok bool) {
	if len(lines) == 0 || len(lines) > len(steps)+1 {
		return steps, last, false
	}
	at := max(0, slices.IndexFunc(lines, func(l line) bool { return l.slope != 1 }))
	for i, l := range slices.Concat(lines[:at], lines[at+1:]) {
		if l.slope != 1 {
			return steps, last, false
		}
		steps[i] = l.offset
	}
	return steps, lines[at], true
}
