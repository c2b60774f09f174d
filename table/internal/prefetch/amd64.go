//go:build amd64 && !purego

package prefetch

import "unsafe"

// Elements starts loading s[uint32(i)] for every i in at, without waiting for
// it. An index out of range is harmless.
func Elements[T any](s []T, at []uint64) {
	var element T
	prefetch(unsafe.Pointer(unsafe.SliceData(s)), unsafe.Sizeof(element), at)
}

//go:noescape
func prefetch(base unsafe.Pointer, size uintptr, at []uint64)
