package simd

import "math"

// A Label is hubs in rising order, and a distance below 2³¹ for each. Both
// slices are padded to the same multiple of [LabelAlign], the hubs with [NoHub].
type Label struct{ Hubs, Distances []uint32 }

// The padding of a label.
const (
	LabelAlign = 8
	NoHub      = math.MaxUint32
)

// Meet returns the least sum of distances over the hubs that two labels share,
// or MaxUint32. Neither may be empty.
func Meet(a, b *Label) uint32 {
	if avx2 {
		return meetAVX2(a, b)
	}
	return meet(a, b)
}

func meet(a, b *Label) uint32 {
	best := uint32(math.MaxUint32)
	for i, j := 0, 0; i < len(a.Hubs) && j < len(b.Hubs) && a.Hubs[i] != NoHub; {
		switch x, y := a.Hubs[i], b.Hubs[j]; {
		case x < y:
			i++
		case x > y:
			j++
		default:
			best, i, j = min(best, a.Distances[i]+b.Distances[j]), i+1, j+1
		}
	}
	return best
}

// Join is Meet of one label with [Lanes] others, which are spread out by hub:
// columns[slots[hub]] has their distances to it, and [Far] for those that lack
// it. Every hub must have a slot. A lane without a shared hub gets Far or more.
func Join(dst *Column, l *Label, slots []int32, columns []Column) {
	if avx2 {
		joinAVX2(dst, l, slots, columns)
	} else {
		join(dst, l, slots, columns)
	}
}

func join(dst *Column, l *Label, slots []int32, columns []Column) {
	for lane := range dst {
		dst[lane] = math.MaxUint32
	}
	for i := 0; i < len(l.Hubs) && l.Hubs[i] != NoHub; i++ {
		for lane, d := range &columns[slots[l.Hubs[i]]] {
			dst[lane] = min(dst[lane], d+l.Distances[i])
		}
	}
}

// CopyWithin copies n hubs to a later place that does not overlap them, and adds
// change to their distances. It may overwrite the 7 hubs after those.
func (l *Label) CopyWithin(to, from, n int, change uint32) {
	if avx2 && 0 <= from && from <= to && 0 < n && to+n+8 <= min(len(l.Hubs), len(l.Distances)) {
		copyAVX2(l, to, from, n, change)
		return
	}
	for i := range n {
		l.Hubs[to+i], l.Distances[to+i] = l.Hubs[from+i], l.Distances[from+i]+change
	}
}
