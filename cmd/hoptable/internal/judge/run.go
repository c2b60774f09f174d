package judge

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os/exec"
	"strings"
	"time"
)

const (
	maxStderr = 4 << 10
	// drainTime is how long to wait for the end of a dead program's output,
	// which a process that it started may hold open.
	drainTime = time.Second
)

// A result is what a run did. It has a verdict unless the run ended normally.
type result struct {
	stdout, stderr string
	verdict        Verdict
	detail         string
	time           time.Duration
	memory         int64 // at its peak, in bytes; 0 if the system does not say
}

// run runs a command, reading at most limit bytes of its output, and then ends
// all that it started.
func run(
	parent context.Context, command []string, input string, timeout time.Duration, limit int,
) (r result, err error) {
	ctx, stop := context.WithTimeout(parent, timeout)
	defer stop()
	stdout, stderr := &capture{limit: limit, overflow: stop}, &capture{limit: maxStderr, overflow: func() {}}
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = strings.NewReader(input), stdout, stderr, drainTime
	cmd.Cancel = func() error { return killTree(cmd.Process) }
	isolate(cmd)

	start := time.Now()
	exit := cmd.Run()
	r = result{stdout: stdout.text.String(), stderr: stderr.text.String(), time: time.Since(start)}
	if errors.Is(exit, exec.ErrWaitDelay) {
		r.time -= drainTime
	}
	ended := cmd.ProcessState
	if ended != nil {
		_ = killTree(cmd.Process) // usually nothing is left
		r.memory = peakMemory(ended)
	}
	switch {
	case parent.Err() != nil:
		return r, parent.Err()
	case len(r.stdout) > limit:
		r.verdict, r.detail = OutputLimit, fmt.Sprintf("it printed more than %d bytes", limit)
	case ended != nil && ended.Success():
	case ctx.Err() != nil:
		r.verdict, r.detail = TimeOut, fmt.Sprintf("it was still running after %v", timeout)
	case ended == nil:
		return r, fmt.Errorf("cannot run the program (%w): %w", exit, fs.ErrInvalid)
	default:
		r.verdict, r.detail = Crash, ended.String()
	}
	return r, nil
}

// A capture keeps one byte more than its limit. It calls overflow once it has
// that byte, and discards the rest.
type capture struct {
	text     strings.Builder
	limit    int
	overflow func()
}

func (c *capture) Write(p []byte) (int, error) {
	if c.text.Write(p[:min(len(p), c.limit+1-c.text.Len())]); c.text.Len() > c.limit {
		c.overflow()
	}
	return len(p), nil
}
