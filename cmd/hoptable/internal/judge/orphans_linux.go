package judge

import (
	"bytes"
	"os"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// adoptOrphans makes this process the parent of any descendant that outlives its
// own, even one that left its process group. It returns a function that ends them.
func adoptOrphans() (endAll func()) {
	if unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) != nil {
		return func() {}
	}
	inherited := children() // of a shell that became this process by exec
	return func() {
		for again := true; again; { // ending a child makes its children ours
			again = false
			for _, pid := range children() {
				if !slices.Contains(inherited, pid) && unix.Kill(pid, unix.SIGKILL) == nil {
					_, err := unix.Wait4(pid, nil, 0, nil)
					again = again || err == nil
				}
			}
		}
	}
}

func children() (pids []int) {
	self := strconv.Itoa(os.Getpid())
	entries, _ := os.ReadDir("/proc") // without it there is no way to know
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		// The line reads "PID (NAME) STATE PARENT ...", and NAME may be anything.
		stat, _ := os.ReadFile("/proc/" + entry.Name() + "/stat")
		afterName := stat[bytes.LastIndexByte(stat, ')')+1:]
		if fields := strings.Fields(string(afterName)); len(fields) > 1 && fields[1] == self {
			pids = append(pids, pid)
		}
	}
	return pids
}
