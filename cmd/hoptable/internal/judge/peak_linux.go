package judge

import (
	"fmt"
	"math"
	"os"
	"runtime/debug"
	"strings"
)

// Linux starts a child's peak memory at the peak of its parent. So judge lowers
// its own as far as it can, and a figure that does not exceed it is only a bound.

func resetOwnPeak() {
	debug.FreeOSMemory()
	_ = os.WriteFile("/proc/self/clear_refs", []byte("5"), 0) // if this fails, the bound is looser
}

func ownPeak() int64 {
	const inexact = 1 << 20 // as the kernel's counters are
	status, _ := os.ReadFile("/proc/self/status")
	_, figure, _ := strings.Cut(string(status), "VmHWM:")
	var kibibytes int64
	if _, err := fmt.Sscan(figure, &kibibytes); err != nil {
		return math.MaxInt64
	}
	return kibibytes<<10 + inexact
}
