package simd

import "unsafe"

// Bound lowers each distance to cost plus that of another row, where that is less.
// It compares them as unsigned numbers, and -1 stays -1 whatever is added.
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
