package main

import (
	"context"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"example.com/hoptable/internal/records"
)

// openInput opens a file of text, or standard input for "-".
func openInput(cmd *cobra.Command, path string) (in *records.Scanner, done func(), err error) {
	if path == "-" {
		return records.NewScanner("standard input", cmd.InOrStdin()), func() {}, nil
	}
	r, err := os.Open(path)
	if err != nil {
		return nil, nil, err
	}
	return records.NewScanner(path, r), func() { _ = r.Close() }, nil
}

// interruptibly returns when ctx ends, even if work, which may be waiting for
// input, does not.
func interruptibly[T any](ctx context.Context, work func() (T, error)) (T, error) {
	var result, none T
	done := make(chan error, 1)
	go func() {
		var err error
		result, err = work()
		done <- err
	}()
	select {
	case err := <-done:
		return result, err
	case <-ctx.Done():
		return none, ctx.Err()
	}
}

// notef writes a line to standard error.
func notef(cmd *cobra.Command, format string, args ...any) { cmd.PrintErrf(format+"\n", args...) }

// note writes a notice, unless that is empty.
func note(cmd *cobra.Command, notice string) {
	if notice != "" {
		notef(cmd, "%s", notice)
	}
}

// noticer returns a function for the notices of another package.
func noticer(cmd *cobra.Command) func(message string) {
	return func(message string) { notef(cmd, "%s", message) }
}

// printResult writes to standard output.
func printResult(cmd *cobra.Command, text string) error {
	if _, err := fmt.Fprint(cmd.OutOrStdout(), text); err != nil {
		return fmt.Errorf("cannot write the result: %w", err)
	}
	return nil
}
