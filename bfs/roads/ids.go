package roads

import (
	"math/bits"
	"slices"
)

// An idIndex numbers OpenStreetMap's ids in their order. It divides their range into equal
// buckets, so that a search takes a few steps in one place rather than twenty all over memory.
type idIndex struct {
	ids    []int64
	shift  int     // an id's distance from the first, without so many bits, is its bucket
	starts []int32 // by bucket: the number of its first id
}

// newIDIndex takes ids in any order, with repeats.
func newIDIndex(all []int64) idIndex {
	const idsInBucket = 4 // on average, at the least
	sorted := slices.Clone(all)
	slices.Sort(sorted)
	n := idIndex{ids: slices.Clone(slices.Compact(sorted))}
	if len(n.ids) == 0 {
		return n
	}
	last := n.ids[len(n.ids)-1]
	n.shift = bits.Len64(uint64(last-n.ids[0]) / uint64(len(n.ids)/idsInBucket+2))
	n.starts = make([]int32, 0, n.bucket(last)+2)
	for i, id := range n.ids {
		for len(n.starts) <= n.bucket(id) {
			n.starts = append(n.starts, int32(i))
		}
	}
	n.starts = append(n.starts, int32(len(n.ids)))
	return n
}

func (n *idIndex) bucket(id int64) int { return int(uint64(id-n.ids[0]) >> n.shift) }

// number returns that of an id, or -1.
func (n *idIndex) number(id int64) int32 {
	if len(n.ids) == 0 || id < n.ids[0] || id > n.ids[len(n.ids)-1] {
		return -1
	}
	bucket := n.bucket(id)
	first, end := n.starts[bucket], n.starts[bucket+1]
	i, ok := slices.BinarySearch(n.ids[first:end], id)
	if !ok {
		return -1
	}
	return first + int32(i)
}
