package pipeline

import (
	"fmt"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// A group is goroutines that work for one caller, who gets their first panic. Left in its
// own goroutine, a panic would end the process.
type group struct {
	sync.WaitGroup
	first atomic.Pointer[panicError]
}

// A panicError is a panic with the stack where it began.
type panicError struct {
	value any
	stack []byte
}

func (e *panicError) Error() string { return fmt.Sprintf("%v\n\n%s", e.value, e.stack) }

// try turns a panic of work into an error, so that the group winds down as after any other.
func (g *group) try(work func() error) (err error) {
	defer func() {
		if value := recover(); value != nil {
			caught := &panicError{value, debug.Stack()}
			g.first.CompareAndSwap(nil, caught)
			err = caught
		}
	}()
	return work()
}

// Wait waits for the goroutines, and then panics if any work has.
func (g *group) Wait() {
	g.WaitGroup.Wait()
	if caught := g.first.Load(); caught != nil {
		panic(caught)
	}
}
