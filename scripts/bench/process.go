//go:build unix

package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"time"
)

// measureCommand makes this program time another. A child's peak memory counts
// its parent's at the start, so the parent must be a fresh, small process.
const measureCommand = "-measure"

// measure takes a time limit and a command, and returns the command's exit code.
func measure(args []string) int {
	ctx, cancel := context.WithTimeout(context.Background(), must(time.ParseDuration(args[0])))
	defer cancel()
	cmd := exec.CommandContext(ctx, args[1], args[2:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	seconds := timed(func() {
		check(cmd.Start())
		_ = cmd.Wait() // the exit code says it
	})
	peak := int64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) //nolint:unconvert // 32 bits on some systems
	if runtime.GOOS != "darwin" {
		peak *= 1024
	}
	fmt.Fprintf(os.Stderr, "\n%g %d", seconds, peak)
	return cmd.ProcessState.ExitCode()
}

type usage struct {
	seconds float64
	peak    int64 // bytes
}

func (u usage) memory() string { return megabytes(u.peak) }

// attempt measures a command that may fail, or be killed at the limit. Nil
// streams are the null device.
func attempt(limit time.Duration, stdin io.Reader, stdout io.Writer, command ...string) (u usage, err error) {
	var stderr bytes.Buffer
	cmd := exec.Command(must(os.Executable()), append([]string{measureCommand, limit.String()}, command...)...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = stdin, stdout, &stderr
	err = cmd.Run()
	text := stderr.String()
	last := max(strings.LastIndex(text, "\n"), 0)
	if _, unmeasured := fmt.Sscan(text[last:], &u.seconds, &u.peak); err != nil || unmeasured != nil {
		return u, fmt.Errorf("%v: %w\n%s", command, err, strings.TrimSpace(text[:last]))
	}
	return u, nil
}

// patience keeps a command that hangs from taking the other parts with it.
const patience = 5 * time.Minute

func run(stdin io.Reader, stdout io.Writer, command ...string) usage {
	return must(attempt(patience, stdin, stdout, command...))
}

// runFiles is run from one file into another.
func runFiles(input, output string, command ...string) usage {
	in, out := must(os.Open(input)), must(os.Create(output))
	defer func() { check(in.Close()); check(out.Close()) }()
	return run(in, out, command...)
}

func output(stdin io.Reader, command ...string) string {
	var out strings.Builder
	run(stdin, &out, command...)
	return out.String()
}

func (b *bench) hoptable(args ...string) usage {
	return run(nil, nil, append([]string{b.binary}, args...)...)
}

func (b *bench) build(name string, args ...string) usage {
	return b.hoptable(append([]string{"build", "--force", "-o", b.path(name)}, args...)...)
}

func (b *bench) size(name string) int64 { return must(os.Stat(b.path(name))).Size() }
