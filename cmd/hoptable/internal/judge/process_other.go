//go:build !unix

package judge

import (
	"os"
	"os/exec"
	"strconv"
)

func isolate(*exec.Cmd) {}

// killTree ends a running process and its descendants. Once the process has
// been waited for, its id may be another's, so nothing is done.
func killTree(p *os.Process) error {
	taskkill := func(uintptr) { _ = exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(p.Pid)).Run() }
	if p.WithHandle(taskkill) != nil {
		return os.ErrProcessDone
	}
	return p.Kill()
}

func peakMemory(*os.ProcessState) int64 { return 0 }
