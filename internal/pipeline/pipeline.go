// Package pipeline does work in parallel and delivers the results in order. A panic in one
// of its goroutines is raised again in the caller's, where it can be recovered.
package pipeline

import (
	"cmp"
	"context"
	"iter"
	"runtime"
	"sync/atomic"
)

// A Source passes items to emit until it has no more or emit fails.
type Source[T any] func(ctx context.Context, emit func(T) error) error

// A Worker turns one item into another. One goroutine calls it, so it may keep
// scratch space.
type Worker[In, Out any] func(ctx context.Context, in In) (Out, error)

// Jobs returns n, or the number of usable processors if n is not positive.
func Jobs(n int) int {
	if n <= 0 {
		return runtime.GOMAXPROCS(0)
	}
	return n
}

// From returns the source of the values of a sequence.
func From[T any](seq iter.Seq[T]) Source[T] {
	return func(ctx context.Context, emit func(T) error) error {
		for item := range seq {
			if err := ctx.Err(); err != nil {
				return err
			}
			if err := emit(item); err != nil {
				return err
			}
		}
		return nil
	}
}

// Count returns the source of 0, 1, ... n-1.
func Count(n int) Source[int] {
	return From(func(yield func(int) bool) {
		for i := range n {
			if !yield(i) {
				return
			}
		}
	})
}

// Shared lets all goroutines use one worker, which keeps no scratch space.
func Shared[In, Out any](w Worker[In, Out]) func() Worker[In, Out] {
	return func() Worker[In, Out] { return w }
}

// Map returns the source of the workers' results, in the order of the input.
// Errors keep their place too: every result before the first one is emitted.
//
// It starts up to jobs workers as they are needed, holds at most 2*jobs+2 items
// at a time, and leaves no goroutine behind. With one job it starts none.
func Map[In, Out any](jobs int, source Source[In], newWorker func() Worker[In, Out]) Source[Out] {
	return func(ctx context.Context, emit func(Out) error) error {
		if jobs := Jobs(jobs); jobs > 1 {
			return parallel(ctx, jobs, source, newWorker, emit)
		}
		work := newWorker()
		return source(ctx, func(in In) error {
			out, err := work(ctx, in)
			if err != nil {
				return err
			}
			return emit(out)
		})
	}
}

type task[In, Out any] struct {
	in   In
	out  Out
	err  error
	done chan struct{}
}

func parallel[In, Out any](
	ctx context.Context, jobs int, source Source[In], newWorker func() Worker[In, Out], emit func(Out) error,
) error {
	var wg group
	defer wg.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	queue := make(chan *task[In, Out], 2*jobs+1) // has room for all that inOrder admits
	inOrder := make(chan *task[In, Out], 2*jobs)
	serve := func() {
		var work Worker[In, Out]
		for t := range queue {
			t.err = wg.try(func() (err error) {
				if err := ctx.Err(); err != nil {
					return err
				}
				if work == nil {
					work = newWorker()
				}
				t.out, err = work(ctx, t.in)
				return err
			})
			close(t.done)
		}
	}
	var sourceErr error
	wg.Go(func() {
		defer close(inOrder)
		defer close(queue)
		started := 0
		enqueue := func(in In) error {
			if started < jobs {
				started++
				wg.Go(serve)
			}
			t := &task[In, Out]{in: in, done: make(chan struct{})}
			select {
			case inOrder <- t:
				queue <- t
				return nil
			case <-ctx.Done():
				return ctx.Err()
			}
		}
		sourceErr = wg.try(func() error { return source(ctx, enqueue) })
	})
	for t := range inOrder {
		if <-t.done; t.err != nil {
			return t.err
		}
		if err := emit(t.out); err != nil {
			return err
		}
	}
	return sourceErr
}

// For calls work with each of 0..n-1, in parallel and in no fixed order, and
// returns an error if there was any. Calls with the same job, which is below
// Jobs(jobs), never overlap. It suits items too small for a channel.
func For(ctx context.Context, jobs, n int, work func(job, i int) error) error {
	var next atomic.Int64
	errs := make([]error, max(min(Jobs(jobs), n), 1))
	var wg group
	run := func(job int) {
		defer next.Store(int64(n)) // which stops the others after a failure
		errs[job] = wg.try(func() error {
			for i := next.Add(1) - 1; i < int64(n); i = next.Add(1) - 1 {
				if err := ctx.Err(); err != nil {
					return err
				}
				if err := work(job, int(i)); err != nil {
					return err
				}
			}
			return nil
		})
	}
	for job := 1; job < len(errs); job++ {
		wg.Go(func() { run(job) })
	}
	if len(errs) > 1 {
		// Go keeps the newest goroutine for the processor that started it, and others take it only
		// after a nap of some 60 µs. So that none of the jobs is the newest, this one follows them.
		go func() {}()
	}
	run(0)
	wg.Wait()
	return cmp.Or(errs...)
}
