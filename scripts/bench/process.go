//go:build unix

package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
)

// measureCommand makes this program time another. A child's peak memory counts
// its parent's at the start, so the parent must be a fresh, small process.
const measureCommand = "-measure"

func measure(command []string) {
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	seconds := timed(func() { check(cmd.Run()) })
	peak := int64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) //nolint:unconvert // 32 bits on some systems
	if runtime.GOOS != "darwin" {
		peak *= 1024
	}
	fmt.Fprintf(os.Stderr, "\n%g %d", seconds, peak)
}

type usage struct {
	seconds float64
	peak    int64 // bytes
}

func (u usage) memory() string { return fmt.Sprintf("%d MB", u.peak/1e6) }

// run measures a command. Nil streams are the null device.
func run(stdin io.Reader, stdout io.Writer, command ...string) (u usage) {
	var stderr bytes.Buffer
	cmd := exec.Command(must(os.Executable()), append([]string{measureCommand}, command...)...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = stdin, stdout, &stderr
	if err := cmd.Run(); err != nil {
		panic(fmt.Sprintf("%v: %v\n%s", command, err, &stderr))
	}
	text := stderr.String()
	must(fmt.Sscan(text[strings.LastIndex(text, "\n"):], &u.seconds, &u.peak))
	return u
}

// runFiles is run from one file into another.
func runFiles(input, output string, command ...string) usage {
	in, out := must(os.Open(input)), must(os.Create(output))
	defer func() { check(in.Close()); check(out.Close()) }()
	return run(in, out, command...)
}

func (b *bench) hoptable(args ...string) usage {
	return run(nil, nil, append([]string{b.binary}, args...)...)
}

func (b *bench) build(name string, args ...string) usage {
	return b.hoptable(append([]string{"build", "--force", "-o", b.path(name)}, args...)...)
}

func (b *bench) size(name string) int64 { return must(os.Stat(b.path(name))).Size() }

// peer runs a peer that times itself, and returns its seconds and checksum.
func peer(command ...string) (seconds float64, sum int64) {
	var out bytes.Buffer
	run(nil, &out, command...)
	must(fmt.Fscan(&out, &seconds, &sum))
	return seconds, sum
}
