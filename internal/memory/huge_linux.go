package memory

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

func adviseHuge(start unsafe.Pointer, size uintptr) {
	const hugePage = 2 << 20
	if skip := -uintptr(start) % hugePage; skip+hugePage <= size {
		pages := unsafe.Slice((*byte)(unsafe.Add(start, skip)), (size-skip)&^(hugePage-1))
		_ = unix.Madvise(pages, unix.MADV_HUGEPAGE) // only a hint
	}
}
