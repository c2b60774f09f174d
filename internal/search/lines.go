package search

import (
	"slices"

	"example.com/hoptable/internal/graph"
)

// advanceLines is breadth-first search that computes its edges.
func (b *breadth[T]) advanceLines(lines []graph.Line, stop int) {
	if p, ok := asPuzzle(lines); ok {
		b.advancePuzzle(p, stop)
		return
	}
	dist, queue, head, tail := b.dist, b.queue, b.head, b.tail
	for ; head < tail && head != stop; head++ {
		v := int64(queue[head])
		d := dist[v] + 1
		for _, l := range lines {
			if to := l.Slope*v + l.Offset; uint64(to) < uint64(len(dist)) && nearer(d, dist[to]) {
				dist[to], queue[tail] = d, int32(to)
				tail++
			}
		}
	}
	b.head, b.tail = head, tail
}

// A puzzle is the commonest family of lines: up to two moves x+b, and one of any
// slope. A step that is not needed is 0, which leads nowhere new.
type puzzle struct {
	steps [2]int64
	graph.Line
}

func asPuzzle(lines []graph.Line) (p puzzle, ok bool) {
	if len(lines) == 0 || len(lines) > len(p.steps)+1 {
		return p, false
	}
	steep := max(0, slices.IndexFunc(lines, func(l graph.Line) bool { return l.Slope != 1 }))
	steps := p.steps[:0]
	for i, l := range lines {
		switch {
		case i == steep:
			p.Line = l
		case l.Slope == 1:
			steps = append(steps, l.Offset)
		default:
			return p, false
		}
	}
	return p, true
}

func (b *breadth[T]) advancePuzzle(p puzzle, stop int) {
	const look = 256 // nodes between looks for a chain
	for b.head < min(b.tail, stop) {
		if v := int64(b.queue[b.head]); b.tail-b.head == 1 {
			end := followChain(b.dist, p.steps[0], p.steps[1], p.Line, v, stop-b.head)
			end = followChain(b.dist, p.steps[1], p.steps[0], p.Line, end, stop-b.head)
			b.queue[b.head] = int32(end)
			stop -= int(b.dist[end] - b.dist[v])
		}
		b.tail = searchPuzzle(&p, b.dist, b.queue, b.head, b.tail, b.head+look)
		b.head = min(b.head+look, b.tail)
	}
}

// followChain goes on from the only node in the queue by one step, for as long as no
// other move leads anywhere new, and returns where that ends. Much of a puzzle's
// search is such a chain, and here no node waits for the one before.
func followChain[T hops](dist []T, step, other int64, l graph.Line, v int64, most int) int64 {
	lowers := func(to int64, d T) bool { return uint64(to) < uint64(len(dist)) && uint32(d) < uint32(dist[to]) }
	d, line, rise := dist[v]+1, l.Slope*v+l.Offset, l.Slope*step
	for last := d + T(max(most, 0)); d != last && lowers(v+step, d) && !lowers(line, d) && !lowers(v+other, d); d++ {
		v, line = v+step, line+rise
		dist[v] = d
	}
	return v
}

// searchPuzzle takes the queue on until head reaches stop, and returns the new tail.
func searchPuzzle[T hops](p *puzzle, dist []T, queue []int32, head, tail, stop int) int {
	queue = queue[:len(dist):len(dist)] // one length to keep in a register
	for ; uint(head) < uint(min(tail, stop)); head++ {
		v := uint64(queue[head])
		d := dist[v] + 1
		if to := v + uint64(p.steps[0]); to < uint64(len(dist)) && uint32(d) < uint32(dist[to]) {
			dist[to], queue[tail] = d, int32(to)
			tail++
		}
		if to := v + uint64(p.steps[1]); to < uint64(len(dist)) && uint32(d) < uint32(dist[to]) {
			dist[to], queue[tail] = d, int32(to)
			tail++
		}
		if to := v*uint64(p.Slope) + uint64(p.Offset); to < uint64(len(dist)) && uint32(d) < uint32(dist[to]) {
			dist[to], queue[tail] = d, int32(to)
			tail++
		}
	}
	return tail
}
