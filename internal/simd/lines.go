package simd

import "unsafe"

// Lines are three moves between indexes: to i+Step1, i+Step2 and Slope*i+Offset.
type Lines struct{ Step1, Step2, Slope, Offset int64 }

// Search is breadth-first search. It takes queue[head:tail] on for about the given
// number of states, and returns what is then queued. Their distances are final. The
// others are upper bounds, compared as unsigned numbers, so -1 is none.
func Search[T ~int32](l *Lines, dist []T, queue []int32, head, tail, states int) (newHead, newTail int) {
	const look = 256 // states between looks for a chain
	for queue = queue[:len(dist)]; head < tail && states > 0; states -= look {
		if i := int64(queue[head]); tail-head == 1 {
			end := follow(l.Step1, l.Step2, l, dist, i, states)
			end = follow(l.Step2, l.Step1, l, dist, end, states)
			queue[head], states = int32(end), states-int(dist[end]-dist[i])
		}
		if avx2 {
			tail = searchAMD64(l, unsafe.Pointer(&dist[0]), queue, head, tail, head+look)
		} else {
			tail = search(l, dist, queue, head, tail, head+look)
		}
		head = min(head+look, tail)
	}
	return head, tail
}

// follow goes on from the only state in the queue by one step, for as long as no
// other move leads anywhere new, and returns where that ends. Much of a puzzle's
// search is such a chain, and here no state waits for the one before.
func follow[T ~int32](step, other int64, l *Lines, dist []T, i int64, most int) int64 {
	lowers := func(to int64, d T) bool { return uint64(to) < uint64(len(dist)) && uint32(d) < uint32(dist[to]) }
	d, line, rise := dist[i]+1, l.Slope*i+l.Offset, l.Slope*step
	for last := d + T(most); d != last && lowers(i+step, d) && !lowers(line, d) && !lowers(i+other, d); d++ {
		i, line = i+step, line+rise
		dist[i] = d
	}
	return i
}

// search takes the queue on until head reaches stop, and returns the new tail.
func search[T ~int32](l *Lines, dist []T, queue []int32, head, tail, stop int) int {
	for ; head < min(tail, stop); head++ {
		i := int64(queue[head])
		d := dist[i] + 1
		visit := func(to int64) {
			if uint64(to) < uint64(len(dist)) && uint32(d) < uint32(dist[to]) {
				dist[to], queue[tail] = d, int32(to)
				tail++
			}
		}
		visit(i + l.Step1)
		visit(i + l.Step2)
		visit(l.Slope*i + l.Offset)
	}
	return tail
}

// Bound lowers each distance to cost plus that of another row, where that is less.
// It compares as [Search] does, and -1 stays -1 whatever is added.
func Bound[T ~int32](dist, other []T, cost T) {
	done := 0
	if other = other[:len(dist)]; avx2 && len(dist) >= 8 {
		done = len(dist) &^ 7
		boundAVX2(unsafe.Pointer(&dist[0]), unsafe.Pointer(&other[0]), done, int32(cost))
	}
	bound(dist[done:], other[done:], cost)
}

func bound[T ~int32](dist, other []T, cost T) {
	for i, d := range other {
		dist[i] = T(min(uint32(dist[i]), uint32((d+cost)|d>>31)))
	}
}
