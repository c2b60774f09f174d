//go:build unix

package judge

import (
	"errors"
	"os"
	"os/exec"
	"runtime"
	"syscall"
)

// isolate gives the command a process group of its own, for killTree.
func isolate(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }

func killTree(p *os.Process) error {
	err := syscall.Kill(-p.Pid, syscall.SIGKILL)
	if errors.Is(err, syscall.ESRCH) {
		return p.Kill() // it has ended, or moved to another group
	}
	return err
}

// peakMemory returns the most bytes that a process, or one that it waited for, held.
func peakMemory(ended *os.ProcessState) int64 {
	unit := int64(1024)
	if runtime.GOOS == "darwin" {
		unit = 1
	}
	return int64(ended.SysUsage().(*syscall.Rusage).Maxrss) * unit //nolint:unconvert // it has 32 bits on some systems
}
