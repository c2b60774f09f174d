package memory

import (
	"fmt"
	"math"
	"os"
	"syscall"
)

// unmapped returns how many more bytes the resource limits let the process map.
func unmapped() int64 {
	var all, data, other int64 // in pages; 0 without /proc
	if statm, err := os.ReadFile("/proc/self/statm"); err == nil {
		_, _ = fmt.Sscan(string(statm), &all, &other, &other, &other, &other, &data)
	}
	left := int64(math.MaxInt64)
	for resource, pages := range map[int]int64{syscall.RLIMIT_AS: all, syscall.RLIMIT_DATA: data} {
		var limit syscall.Rlimit
		if err := syscall.Getrlimit(resource, &limit); err == nil && limit.Cur < math.MaxInt64 {
			left = min(left, int64(limit.Cur)-pages*int64(os.Getpagesize()))
		}
	}
	const arena = 64 << 20 // the heap grows by this much at a time
	return left - arena
}
