//go:build !purego

package simd

import (
	"unsafe"

	"golang.org/x/sys/cpu"
)

var avx2 = cpu.X86.HasAVX2

//go:noescape
func warmAMD64(labels unsafe.Pointer, n, words int)

//go:noescape
func meetAVX2(a, b unsafe.Pointer) uint32

//go:noescape
func meetWideAVX2(a, b unsafe.Pointer) uint64

//go:noescape
func joinAVX2(dst, l unsafe.Pointer, slots *int32, columns unsafe.Pointer)

//go:noescape
func joinWideAVX2(dst, l unsafe.Pointer, slots *int32, columns unsafe.Pointer)

//go:noescape
func unpackAVX2(column *Column, cells *byte, n int, bits, base uint32)

//go:noescape
func extractAVX2(row, bases unsafe.Pointer, words *int32, n int, shift, ones uint32)

//go:noescape
func sumAVX2(row unsafe.Pointer, n int, s *partialSums)

//go:noescape
func lower16AVX2(cells, offer *byte, n int, cost uint16) bool

//go:noescape
func packAVX2(cells *byte, column *Column, n int, bits, base uint32)

//go:noescape
func flatAVX2(
	f unsafe.Pointer, s *FlatScratch, pairs *[2]int64, n int, first int64, out unsafe.Pointer,
) (largest int32, ok bool)

//go:noescape
func parallelAVX2(a, b *Column, n int) bool

//go:noescape
func boundAVX2(dist, other unsafe.Pointer, n int, cost int32)

//go:noescape
func meetRowsAVX2(cells *uint64, width int, a, b unsafe.Pointer) uint64

//go:noescape
func copyAVX2(l unsafe.Pointer, to, from, n int, change uint32)

//go:noescape
func copyWideAVX2(l unsafe.Pointer, to, from, n int, change uint64)

//go:noescape
func tenthsAVX2(text *byte, tenths unsafe.Pointer, groups int, end uint64) (printed, size int)
