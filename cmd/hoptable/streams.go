package main

import (
	"context"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"example.com/hoptable/cmd/hoptable/internal/spelling"
	"example.com/hoptable/internal/records"
)

// openInput opens a file of text, or standard input for "-".
func openInput(cmd *cobra.Command, path string) (in *records.Scanner, done func(), err error) {
	in, done = records.NewScanner("standard input", cmd.InOrStdin()), func() {}
	if path != "-" {
		f, err := os.Open(path)
		if err != nil {
			return nil, nil, err
		}
		in, done = records.NewScanner(path, f), func() { _ = f.Close() }
	}
	in.Encoding, in.Spell = encodingOf(cmd).parsed, spelling.Flag
	return in, done, nil
}

// An encodingValue is --encoding, which holds for every file of text that a command reads.
type encodingValue struct {
	name   string
	parsed records.Encoding
}

func (v *encodingValue) String() string { return v.name }
func (*encodingValue) Type() string     { return "NAME" }

func (v *encodingValue) Set(name string) (err error) {
	if v.name != "" {
		return errTwice
	}
	v.name = name
	v.parsed, err = records.ParseEncoding(name)
	return err
}

// addEncodingFlag adds --encoding, unless the command has it already.
func addEncodingFlag(cmd *cobra.Command) {
	if cmd.Flag("encoding") == nil {
		const usage = "the `NAME` of the input files' encoding, such as windows-1252 (default: UTF-8)"
		cmd.Flags().Var(new(encodingValue), "encoding", usage)
	}
}

// encodingOf returns the user's choice, which is UTF-8 if the command offers none.
func encodingOf(cmd *cobra.Command) *encodingValue {
	if flag := cmd.Flag("encoding"); flag != nil {
		return flag.Value.(*encodingValue)
	}
	return new(encodingValue)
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
