package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"runtime"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/roads"
	"example.com/hoptable/cmd/hoptable/internal/spelling"
	"example.com/hoptable/internal/memory"
	"example.com/hoptable/internal/records"
	"example.com/hoptable/table"
)

// Exit codes.
const (
	exitOK          = 0
	exitDifference  = 1 // a damaged table, or a check that failed
	exitUsage       = 2 // bad usage or input
	exitSystem      = 3
	exitInterrupted = 130
)

// A runError comes from a command that ran. Any other is about its command line.
type runError struct{ error }

func (e runError) Unwrap() error { return e.error }

// A codedError knows its exit code.
type codedError struct {
	code    int
	message string
}

func (e codedError) Error() string { return e.message }

func usagef(format string, args ...any) error {
	return codedError{exitUsage, fmt.Sprintf(format, args...)}
}

func differencef(format string, args ...any) error {
	return codedError{exitDifference, fmt.Sprintf(format, args...)}
}

// outcome turns the result of a command into an exit code and a message.
func outcome(cmd *cobra.Command, err error) (code int, message string) {
	if err == nil {
		return exitOK, ""
	}
	is := func(targets ...error) bool {
		return slices.ContainsFunc(targets, func(target error) bool { return errors.Is(err, target) })
	}
	message = strings.TrimSuffix(err.Error(), ": "+fs.ErrInvalid.Error()) // it only marks the kind
	message += spelling.Advice(err)
	if errors.As(err, new(*roads.FarError)) && cmd.Flag("snap") != nil {
		message += "; --snap METRES changes the limit"
	}
	if forgotTable(cmd) && (is(bfs.ErrState, fs.ErrInvalid) || errors.As(err, new(*records.Error))) {
		message += "\nNo table is given with -t, so the space is the classic puzzle."
	}
	var coded codedError
	var input *records.Error
	switch {
	case errors.As(err, &coded):
		return coded.code, message
	case is(context.Canceled):
		return exitInterrupted, "interrupted"
	case isClosedPipe(err):
		return exitOK, ""
	case !errors.As(err, new(runError)) && !errors.As(err, new(*fs.PathError)):
		return exitUsage, fmt.Sprintf("%s\nRun '%s --help' for usage.", strings.TrimSpace(message), cmd.CommandPath())
	case is(table.ErrDamaged, table.ErrNotTable, table.ErrInconsistent):
		return exitDifference, message
	case is(fs.ErrExist) && cmd.Flag("force") != nil:
		return exitUsage, message + ": use " + spelling.Typed("--force") + " to replace it"
	case is(bfs.ErrBudget) && cmd.Flag("budget") != nil:
		return exitUsage, message + "; --budget N sets how many states a search may hold"
	case is(memory.ErrTooLarge):
		return exitSystem, message
	case errors.As(err, &input), is(bfs.ErrBudget, table.ErrNoHubs),
		is(bfs.ErrNoStreets, bfs.ErrSpace, bfs.ErrState, bfs.ErrFreeMoves, bfs.ErrTooFar),
		is(table.ErrVersion, table.ErrNotStored, table.ErrMerge),
		is(fs.ErrInvalid, fs.ErrNotExist, fs.ErrPermission, syscall.EISDIR, syscall.ENOTDIR, syscall.ENAMETOOLONG):
		return exitUsage, message
	default:
		return exitSystem, message
	}
}

// forgotTable reports whether a command that takes a table has neither that nor a space.
func forgotTable(cmd *cobra.Command) bool {
	takesBoth := cmd.Flag("table") != nil && cmd.Flag("range") != nil
	return takesBoth && !slices.ContainsFunc([]string{"table", "graph", "range", "moves"}, cmd.Flags().Changed)
}

func isClosedPipe(err error) bool {
	const brokenPipe, noData = syscall.Errno(109), syscall.Errno(232) // as Windows numbers them
	closedOnWindows := runtime.GOOS == "windows" && (errors.Is(err, brokenPipe) || errors.Is(err, noData))
	return errors.Is(err, syscall.EPIPE) || closedOnWindows
}
