//go:build !amd64 || purego

package prefetch

// Elements does nothing.
func Elements[T any]([]T, []uint64) {}
