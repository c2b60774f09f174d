//go:build !purego

package simd

import (
	"unsafe"

	"golang.org/x/sys/cpu"
)

var avx2 = cpu.X86.HasAVX2

// Prefetch starts loading s[uint32(i)] into the cache for each i in at, without
// waiting for it. An index out of range is harmless.
func Prefetch[T any](s []T, at []uint64) {
	var element T
	prefetch(unsafe.Pointer(unsafe.SliceData(s)), unsafe.Sizeof(element), at)
}

//go:noescape
func prefetch(base unsafe.Pointer, size uintptr, at []uint64)

// Warm starts loading labels into the cache, without waiting for them.
//
//go:noescape
func Warm(labels []Label)

//go:noescape
func meetAVX2(a, b *Label) uint32

//go:noescape
func joinAVX2(dst *Column, l *Label, slots []int32, columns []Column)

//go:noescape
func unpackAVX2(dst *Column, cells *[4 * Lanes]byte, bits, base uint32)

//go:noescape
func transposeAVX2(rows unsafe.Pointer, stride int, columns *uint32, n int)

//go:noescape
func sumAVX2(row unsafe.Pointer, n int, s *partialSums)

//go:noescape
func lowerAVX2(column, offer *Column, n int, cost uint32) bool

//go:noescape
func spanAVX2(column *Column, n int) (least, end uint32)

//go:noescape
func packAVX2(cells *[4 * Lanes]byte, column *Column, bits, base uint32)
