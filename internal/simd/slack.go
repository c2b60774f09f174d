package simd

import (
	"slices"
	"unsafe"
)

// These two routines hold a label against an array by hub, which must have room for
// every hub. Their assembly uses no vectors, since gathers are slow on many processors.
// It gains by having half the instructions.

// Raise sets each hub's slack to at least left less its distance. It appends to fresh
// the hubs that had none.
func Raise[S ~int64, D Distance](fresh []uint32, slacks []S, hubs []uint32, distances []D, left S) []uint32 {
	fresh = slices.Grow(fresh, len(hubs))
	done := 0
	if avx2 && !IsNarrow[D]() && len(hubs) >= 4 {
		done = len(hubs) &^ 3
		room := fresh[len(fresh):cap(fresh)]
		n := raiseAMD64(unsafe.Pointer(&slacks[0]), &hubs[0], unsafe.Pointer(&distances[:done][0]), done, int64(left), &room[0])
		fresh = fresh[:len(fresh)+n]
	}
	n, fresh := len(fresh), fresh[:cap(fresh)]
	for i := done; i < len(hubs); i++ {
		before := slacks[hubs[i]]
		slacks[hubs[i]], fresh[n] = max(before, left-S(distances[i])), hubs[i]
		n += int(uint64(before-1) >> 63) // 1 if it had none, without a branch
	}
	return fresh[:n]
}

// Probe returns the most that is left of any hub's slack after its distance, or 0.
func Probe[S ~int64, D Distance](slacks []S, hubs []uint32, distances []D) (best S) {
	done := 0
	if avx2 && !IsNarrow[D]() && len(hubs) >= 4 {
		done = len(hubs) &^ 3
		best = S(probeAMD64(unsafe.Pointer(&slacks[0]), &hubs[0], unsafe.Pointer(&distances[:done][0]), done))
	}
	for i := done; i < len(hubs); i++ {
		best = max(best, slacks[hubs[i]]-S(distances[i]))
	}
	return best
}
