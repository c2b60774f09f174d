package simd

import "unsafe"

// Vectors reports whether this package uses vector instructions.
func Vectors() bool { return avx2 }

// The rows of [MeetRows] have a multiple of RowAlign distances, and NoDistance for a hub that
// they lack. No distance or offset is above that.
const (
	RowAlign   = 16
	NoDistance = 1 << 60
)

// MeetRows is [Meet] for two sets of labels that are laid out as rows of one width, with a
// column for each hub. Each set is given as the indexes in cells where its rows begin, with an
// offset for each. It returns NoDistance or more if the sets share no hub. Neither may be empty.
func MeetRows(cells []uint64, width int, a, b *Label[uint64]) uint64 {
	if avx2 && width > 0 {
		return meetRowsAVX2(&cells[0], width, unsafe.Pointer(a), unsafe.Pointer(b))
	}
	return meetRows(cells, width, a, b)
}

func meetRows(cells []uint64, width int, a, b *Label[uint64]) uint64 {
	least := func(set *Label[uint64], column int) uint64 {
		best := uint64(NoDistance)
		for i, start := range set.Hubs {
			best = min(best, cells[int(start)+column]+set.Distances[i])
		}
		return best
	}
	best := uint64(NoDistance)
	for column := range width {
		best = min(best, least(a, column)+least(b, column))
	}
	return best
}
