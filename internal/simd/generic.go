//go:build !amd64 || purego

package simd

import "unsafe"

const avx2 = false

func shortPairs([]byte, byte, [][2]int64) (n, size int) { return 0, 0 }

// Without avx2, nothing calls these.

func warmAMD64(unsafe.Pointer, int, int)                            { panic("no AVX2") }
func meetWideAVX2(_, _ unsafe.Pointer) uint64                       { panic("no AVX2") }
func meetAVX2(_, _ unsafe.Pointer) uint32                           { panic("no AVX2") }
func joinWideAVX2(_, _ unsafe.Pointer, _ *int32, _ unsafe.Pointer)  { panic("no AVX2") }
func joinAVX2(_, _ unsafe.Pointer, _ *int32, _ unsafe.Pointer)      { panic("no AVX2") }
func unpackAVX2(*Column, *byte, int, uint32, uint32)                { panic("no AVX2") }
func sumAVX2(unsafe.Pointer, int, *partialSums)                     { panic("no AVX2") }
func lower16AVX2(_, _ *byte, _ int, _ uint16) bool                  { panic("no AVX2") }
func packAVX2(*byte, *Column, int, uint32, uint32)                  { panic("no AVX2") }
func extractAVX2(_, _ unsafe.Pointer, _ *int32, _ int, _, _ uint32) { panic("no AVX2") }
func boundAVX2(_, _ unsafe.Pointer, _ int, _ int32)                 { panic("no AVX2") }
func parallelAVX2(_, _ *Column, _ int) bool                         { panic("no AVX2") }

func flatAVX2(unsafe.Pointer, *FlatScratch, *[2]int64, int, int64, unsafe.Pointer) (int32, bool) {
	panic("no AVX2")
}

func meetRowsAVX2(_ *uint64, _ int, _, _ unsafe.Pointer) uint64 { panic("no AVX2") }

func copyAVX2(_ unsafe.Pointer, _, _, _ int, _ uint32)     { panic("no AVX2") }
func copyWideAVX2(_ unsafe.Pointer, _, _, _ int, _ uint64) { panic("no AVX2") }

func tenthsAVX2(*byte, unsafe.Pointer, int, uint64) (printed, size int) { panic("no AVX2") }
