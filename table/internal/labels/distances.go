package labels

import "example.com/hoptable/internal/simd"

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

// merge adds a label that lies at an offset.
func (t *hubDistances) merge(hubs []uint32, distances []uint64, offset uint64) {
	t.reached = simd.Merge(t.reached, t.byIndex, hubs, distances, offset)
}

// probe returns the least sum of distances over the hubs of a label, at most far.
func (t *hubDistances) probe(hubs []uint32, distances []uint64) uint64 {
	return simd.Probe(t.byIndex, hubs, distances)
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
