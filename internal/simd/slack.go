package simd

import "unsafe"

// These two routines hold a label against an array by hub, which must have room for
// every hub. Their assembly uses no vectors, since gathers are slow on many processors.
// It gains by having half the instructions.

// Raise sets each hub's slack to at least left less its distance.
func Raise[S ~int64, D Distance](slacks []S, l Label[D], left S) {
	done := 0
	if avx2 && !IsNarrow[D]() && len(l.Hubs) >= 4 {
		done = len(l.Hubs) &^ 3
		raiseAMD64(unsafe.Pointer(&slacks[0]), &l.Hubs[0], unsafe.Pointer(&l.Distances[:done][0]), done, int64(left))
	}
	for i := done; i < len(l.Hubs); i++ {
		slacks[l.Hubs[i]] = max(slacks[l.Hubs[i]], left-S(l.Distances[i]))
	}
}

// Probe returns the most that is left of any hub's slack after its distance, or 0.
func Probe[S ~int64, D Distance](slacks []S, l Label[D]) (best S) {
	done := 0
	if avx2 && !IsNarrow[D]() && len(l.Hubs) >= 4 {
		done = len(l.Hubs) &^ 3
		best = S(probeAMD64(unsafe.Pointer(&slacks[0]), &l.Hubs[0], unsafe.Pointer(&l.Distances[:done][0]), done))
	}
	for i := done; i < len(l.Hubs); i++ {
		best = max(best, slacks[l.Hubs[i]]-S(l.Distances[i]))
	}
	return best
}
