package main

import (
	"context"
	"os"
	"os/signal"
	"sync"
	"syscall"
)

// catching is done once the signals to stop are caught.
var catching sync.WaitGroup

// catchSignals returns a context that ends with the first signal to stop, and turns
// a closed pipe into an error from Write.
//
// Catching a signal starts two threads, which takes a tenth of the time of one pair.
// A command that makes no file and no process can work meanwhile.
func catchSignals(meanwhile bool) context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	catching.Go(func() {
		endings := []os.Signal{os.Interrupt, syscall.SIGTERM}
		if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
			endings = append(endings, syscall.SIGHUP)
		}
		signalled, stop := signal.NotifyContext(context.Background(), endings...)
		context.AfterFunc(signalled, func() {
			cancel()
			stop() // a second signal ends the process at once
		})
	})
	if meanwhile {
		signal.Ignore(syscall.SIGPIPE)
	} else {
		signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) // or the programs that judge runs would ignore it too
		catching.Wait()
	}
	return ctx
}
