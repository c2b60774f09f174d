package labels

import (
	"math/bits"

	"example.com/hoptable/internal/simd"
)

// hubDistances are the shortest distances so far to some hubs, in an array of all. They suit the
// top nodes of a partial table, which are few.
type hubDistances struct {
	byIndex []uint64 // far for a hub that was not reached
	reached []uint32 // the indexes of the others
}

func newHubDistances(hubs int) hubDistances {
	return hubDistances{byIndex: newSpread[uint64](hubs)}
}

func (t *hubDistances) clear() {
	byIndex := t.byIndex
	for _, index := range t.reached {
		byIndex[index] = far[uint64]()
	}
	t.reached = t.reached[:0]
}

func (t *hubDistances) has(index uint32) bool { return t.byIndex[index] != far[uint64]() }

// add gives a distance to a hub that has none.
func (t *hubDistances) add(index uint32, distance uint64) {
	if distance != far[uint64]() {
		t.byIndex[index], t.reached = distance, append(t.reached, index)
	}
}

// merge adds a label that lies at an offset.
func (t *hubDistances) merge(hubs []uint32, distances []uint64, offset uint64) {
	for len(hubs) > 0 {
		n := min(len(hubs), 64)
		for fresh := lowerSpread(t.byIndex, hubs[:n], distances, offset); fresh != 0; fresh &= fresh - 1 {
			t.reached = append(t.reached, hubs[n-1-bits.TrailingZeros64(fresh)])
		}
		hubs, distances = hubs[n:], distances[n:]
	}
}

// lowerSpread merges up to 64 hubs. It returns a bit for each, the last hub's lowest, that is
// set if the hub was far. Those are hard to foresee, so the loop does not branch on it. Inlined,
// it would run out of registers.
//
//go:noinline
func lowerSpread(spread []uint64, hubs []uint32, distances []uint64, offset uint64) (fresh uint64) {
	distances = distances[:len(hubs)]
	for i, hub := range hubs {
		before := spread[hub]
		spread[hub] = min(before, offset+distances[i])
		fresh = 2*fresh + (before+1)>>63
	}
	return fresh
}

// probe returns the least sum of distances over the hubs of a label, at most far.
func (t *hubDistances) probe(hubs []uint32, distances []uint64) uint64 {
	byIndex, best := t.byIndex, far[uint64]()
	distances = distances[:len(hubs)]
	for i, hub := range hubs {
		best = min(best, byIndex[hub]+distances[i])
	}
	return best
}

// mergeTail adds the access nodes of a local label, which are its hubs from firstTop on. It
// returns how many hubs come before them.
func (t *hubDistances) mergeTail(hubs []uint32, distances []uint64, firstTop uint32, offset uint64) (local int) {
	byIndex := t.byIndex
	distances = distances[:len(hubs)]
	for local = len(hubs); local > 0 && hubs[local-1] >= firstTop; local-- {
		index := hubs[local-1] - firstTop
		before := byIndex[index]
		byIndex[index] = min(before, offset+distances[local-1])
		if before == far[uint64]() {
			t.reached = append(t.reached, index)
		}
	}
	return local
}

// appendTo appends the nodes that were reached, and their distances.
func (t *hubDistances) appendTo(l *simd.Label[uint64]) {
	l.Hubs = append(l.Hubs, t.reached...)
	distances := l.Distances
	for _, index := range t.reached {
		distances = append(distances, t.byIndex[index])
	}
	l.Distances = distances
}
