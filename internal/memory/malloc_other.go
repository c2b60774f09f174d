//go:build !linux || !cgo

package memory

// ShareMalloc has nothing to do without Linux's C library.
func ShareMalloc() {}
