package memory

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

func adviseHuge(start unsafe.Pointer, size uintptr) {
	const hugePage = 2 << 20
	if skip := -uintptr(start) % hugePage; skip+hugePage <= size {
		_ = unix.Madvise(unsafe.Slice((*byte)(unsafe.Add(start, skip)), (size-skip)&^(hugePage-1)), unix.MADV_HUGEPAGE) // only a hint
	}
}
