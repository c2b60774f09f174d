package simd

import (
	"math"
	"unsafe"
)

// A Distance is narrow or wide. Its top bit is never set, so the sum of two does not
// wrap around.
type Distance interface{ uint32 | uint64 }

// A Label is hubs, and a distance for each.
type Label[D Distance] struct {
	Hubs      []uint32
	Distances []D
}

// A label for [Meet] has its hubs in rising order, and is padded with NoHub to a
// multiple of LabelAlign.
const (
	LabelAlign = 8
	NoHub      = math.MaxUint32
)

// IsNarrow reports whether D has 32 bits. It costs nothing at run time.
func IsNarrow[D Distance]() bool { return uint64(^D(0)) == math.MaxUint32 }

// Meet returns the least sum of distances over the hubs that two labels share,
// or all ones. Neither may be empty.
func Meet[D Distance](a, b *Label[D]) D {
	switch {
	case !avx2:
		return meet(a, b)
	case IsNarrow[D]():
		return D(meetAVX2(unsafe.Pointer(a), unsafe.Pointer(b)))
	default:
		return D(meetWideAVX2(unsafe.Pointer(a), unsafe.Pointer(b)))
	}
}

func meet[D Distance](a, b *Label[D]) D {
	best := ^D(0)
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

// Absent returns what stands in a column of [Join] for a hub that a lane lacks, if no
// distance in a label and no answer is above longest. It is above them all.
func Absent[D Distance](longest D) D {
	if !IsNarrow[D]() && uint64(longest) < quickAbsent/2 {
		return ^(^D(0) >> 1) >> 1
	}
	return ^(^D(0) >> 1)
}

// quickAbsent is the one that the assembly needs for wide distances.
const quickAbsent = 1 << 62

// Join is Meet of one label with [Lanes] others, which are spread out by hub:
// columns[slots[hub]] has their distances to it. Column 0 is all [Absent], and a lane
// without a shared hub gets that or more. The label has no padding, and needs no order.
func Join[D Distance](dst *[Lanes]D, l *Label[D], slots []int32, columns [][Lanes]D) {
	switch {
	case avx2 && IsNarrow[D]():
		joinAVX2(unsafe.Pointer(dst), unsafe.Pointer(l), &slots[0], unsafe.Pointer(&columns[0]))
	case avx2 && uint64(columns[0][0]) == quickAbsent:
		joinWideAVX2(unsafe.Pointer(dst), unsafe.Pointer(l), &slots[0], unsafe.Pointer(&columns[0]))
	default:
		join(dst, l, slots, columns)
	}
}

func join[D Distance](dst *[Lanes]D, l *Label[D], slots []int32, columns [][Lanes]D) {
	*dst = columns[0]
	for i, hub := range l.Hubs {
		if slots[hub] != 0 {
			for lane, d := range &columns[slots[hub]] {
				dst[lane] = min(dst[lane], d+l.Distances[i])
			}
		}
	}
}

// CopyWithin copies n hubs to a later place that does not overlap them, and adds
// change to their distances. It may overwrite the 7 hubs after those.
func (l *Label[D]) CopyWithin(to, from, n int, change D) {
	hasRoom := 0 <= from && from <= to && 0 < n && to+n+8 <= min(len(l.Hubs), len(l.Distances))
	switch {
	case avx2 && hasRoom && IsNarrow[D]():
		copyAVX2(unsafe.Pointer(l), to, from, n, uint32(change))
	case avx2 && hasRoom:
		copyWideAVX2(unsafe.Pointer(l), to, from, n, uint64(change))
	default:
		for i := range n {
			l.Hubs[to+i], l.Distances[to+i] = l.Hubs[from+i], l.Distances[from+i]+change
		}
	}
}

// Warm starts loading labels into the cache, without waiting for them.
func Warm[D Distance](labels []Label[D]) {
	if avx2 {
		warmAMD64(unsafe.Pointer(unsafe.SliceData(labels)), len(labels), int(unsafe.Sizeof(D(0))/4))
	}
}
