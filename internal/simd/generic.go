//go:build !amd64 || purego

package simd

// Prefetch does nothing here.
func Prefetch[T any]([]T, []uint64) {}

func shortPairs([]byte, byte, [][2]int64) (n, size int) { return 0, 0 }
