package judge

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"
)

const (
	maxStderr = 4 << 10
	// drainTime is how long to wait for the end of a dead program's output,
	// which a process that left its group may hold open.
	drainTime = 2 * time.Second
)

// A result is what a run did. It has a verdict unless the run ended normally.
type result struct {
	stdout, stderr string
	verdict        Verdict
	detail         string
}

var (
	errTimeOut = errors.New("time-out")
	errFlood   = errors.New("too much output")
)

// run runs a command, reading at most limit bytes of its output, and then ends
// all that it started.
func run(parent context.Context, command []string, input string, timeout time.Duration, limit int) (r result, err error) {
	ctx, stop := context.WithCancelCause(parent)
	defer stop(nil)
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, errTimeOut)
	defer cancel()

	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	isolate(cmd)
	cmd.Cancel = func() error { return killTree(cmd.Process) }
	stdin, err := cmd.StdinPipe()
	if err != nil {
		return r, err
	}
	stdout, err := newCapture(limit, func() { stop(errFlood) })
	if err != nil {
		return r, err
	}
	stderr, err := newCapture(maxStderr, nil)
	if err != nil {
		stdout.finish()
		return r, err
	}
	cmd.Stdout, cmd.Stderr = stdout.writer, stderr.writer

	startErr := cmd.Start()
	var exit error
	if startErr == nil {
		var feeding sync.WaitGroup
		feeding.Go(func() {
			_, _ = io.Copy(stdin, strings.NewReader(input)) // a program need not read it all
			_ = stdin.Close()
		})
		exit = cmd.Wait()
		_ = killTree(cmd.Process) // usually nothing is left
		feeding.Wait()
	}
	late := errors.Is(context.Cause(ctx), errTimeOut)
	r.stdout, r.stderr = stdout.finish(), stderr.finish()

	switch {
	case parent.Err() != nil:
		return r, parent.Err()
	case len(r.stdout) > limit:
		r.verdict, r.detail = OutputLimit, fmt.Sprintf("it printed more than %d bytes", limit)
	case late && (exit != nil || startErr != nil):
		r.verdict, r.detail = TimeOut, fmt.Sprintf("it was still running after %v", timeout)
	case startErr != nil:
		return r, fmt.Errorf("cannot run the program (%w): %w", startErr, fs.ErrInvalid)
	case exit != nil:
		r.verdict, r.detail = Crash, exit.Error()
	}
	return r, nil
}

// A capture keeps the start of what a program writes to a pipe.
type capture struct {
	reader, writer *os.File
	text           []byte
	done           chan struct{}
}

// newCapture keeps one byte more than limit. It calls overflow, if set, when it
// has that byte, and discards the rest.
func newCapture(limit int, overflow func()) (*capture, error) {
	reader, writer, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	c := &capture{reader: reader, writer: writer, done: make(chan struct{})}
	go func() {
		defer close(c.done)
		c.text, _ = io.ReadAll(io.LimitReader(reader, int64(limit)+1)) // fails only when finish closes the pipe
		if len(c.text) > limit && overflow != nil {
			overflow()
		}
		_, _ = io.Copy(io.Discard, reader)
	}()
	return c, nil
}

func (c *capture) finish() string {
	_ = c.writer.Close()
	select {
	case <-c.done:
	case <-time.After(drainTime):
	}
	_ = c.reader.Close()
	<-c.done
	return string(c.text)
}
