package graphfile

import (
	"errors"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/records"
)

// An Error says why a file is not plainly one graph, under the options given.
// It wraps [bfs.ErrSpace].
type Error struct {
	File    string
	Line    int      // from 1, or 0 if no one line is to blame
	Text    string   // of that line, if the format is made of lines
	Reason  string   // what is wrong, and what to do about it
	Options []Option // that Reason names: setting one of them, or leaving it out, may settle the matter

	cause error
}

// Kinds of file that an [Error] may wrap, since they are for another reader.
var (
	ErrOpenStreetMap = errors.New("this is a map of OpenStreetMap") // which package roads reads
	ErrScenario      = errors.New("this is a scenario, a list of pairs")
)

func (e *Error) Error() string {
	line := records.Line{Number: e.Line, Text: e.Text}
	return (&records.Error{File: e.File, Line: line, Reason: e.Reason}).Error()
}

// Is reports whether target is [bfs.ErrSpace].
func (e *Error) Is(target error) bool { return target == bfs.ErrSpace }

func (e *Error) Unwrap() error { return e.cause }

func newError(e *records.Error) *Error {
	return &Error{e.File, e.Line.Number, e.Line.Text, e.Reason, e.Options, e.Cause}
}
