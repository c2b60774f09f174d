package memory

import (
	"slices"
	"unsafe"
)

// Resize returns a slice of n arbitrary values, in the memory of s if that has room.
func Resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// Huge returns n zeros in huge pages, where the system has them. Those are quicker
// to fill, and much quicker to read at random.
func Huge[T any](n int) []T {
	s := make([]T, n)
	if n > 0 {
		adviseHuge(unsafe.Pointer(&s[0]), uintptr(n)*unsafe.Sizeof(s[0]))
	}
	return s
}
