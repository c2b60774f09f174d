package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/pflag"

	"example.com/hoptable/bfs/graphfile"
	"example.com/hoptable/cmd/hoptable/internal/spelling"
)

// printFailure says why the command failed. For the Python package, that is a last line of JSON.
func printFailure(w io.Writer, message string, err error) {
	if !spelling.ForPython() {
		_, _ = fmt.Fprintln(w, "hoptable:", message) // there is nowhere else to say it
		return
	}
	fields := map[string]string{"error": message}
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		argument := spelling.Typed(fmt.Sprintf("--%s %q", invalid.GetFlag().Name, invalid.GetValue()))
		fields["error"] = fmt.Sprintf("%s: %v", argument, invalid.Unwrap())
	}
	if fault, ok := errors.AsType[*graphfile.Error](err); ok {
		fields["reason"] = fault.Reason // without the file and the line
	}
	_ = json.NewEncoder(w).Encode(fields)
}
