package band

import (
	"iter"
	"slices"

	"example.com/hoptable/internal/graph"
)

// Groups cuts rising sources into those to search together. The groups of regular
// moves never cross a multiple of Lanes, since only sources close together have
// distances that repeat. Other groups are full. A group is valid until the next.
func Groups(outline *graph.Outline, sources iter.Seq[int32]) iter.Seq[[]int32] {
	const worthABand = 8 // for fewer scattered sources, single searches cost less
	return func(yield func([]int32) bool) {
		var group []int32
		flush := func() bool {
			size := len(group)
			if size < worthABand && int(group[size-1]-group[0]) >= size {
				size = 1
			}
			for part := range slices.Chunk(group, size) {
				if !yield(part) {
					return false
				}
			}
			group = group[:0]
			return true
		}
		for source := range sources {
			apart := len(group) > 0 && outline.Regular && group[0]/Lanes != source/Lanes
			if (apart || len(group) == Lanes) && !flush() {
				return
			}
			group = append(group, source)
		}
		if len(group) > 0 {
			flush()
		}
	}
}
