package simd

import (
	"math"
	"slices"
	"unsafe"
)

// These two routines hold a label against a spread: an array of distances by hub, which must
// have room for every hub. Their assembly uses no vectors, since gathers are slow on many
// processors. It gains by having half the instructions.

// Farthest is what a spread has for a hub that it lacks. No distance or offset is above it.
const Farthest = math.MaxInt64

// Merge lowers a spread to the distances of a label that lies at an offset. It appends to
// fresh the hubs that were Farthest. One that stays so may come twice.
func Merge(fresh []uint32, spread []uint64, hubs []uint32, distances []uint64, offset uint64) []uint32 {
	n := len(fresh)
	fresh, distances = slices.Grow(fresh, len(hubs)+4), distances[:len(hubs)]
	fresh = fresh[:cap(fresh)]
	if avx2 && len(hubs) >= 4 {
		return fresh[:n+mergeAMD64(unsafe.SliceData(spread), &hubs[0], &distances[0], len(hubs), offset, &fresh[n])]
	}
	for i, hub := range hubs {
		before := spread[hub]
		spread[hub], fresh[n] = min(before, offset+distances[i]), hub
		n += int((before + 1) >> 63) // 1 if it was Farthest, without a branch
	}
	return fresh[:n]
}

// Probe returns the least sum of a hub's distances in a spread and in a label, at most Farthest.
func Probe(spread []uint64, hubs []uint32, distances []uint64) uint64 {
	distances = distances[:len(hubs)]
	if avx2 && len(hubs) >= 4 {
		return probeAMD64(unsafe.SliceData(spread), &hubs[0], &distances[0], len(hubs))
	}
	best := uint64(Farthest)
	for i, hub := range hubs {
		best = min(best, spread[hub]+distances[i])
	}
	return best
}
