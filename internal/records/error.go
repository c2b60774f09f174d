package records

import (
	"fmt"
	"strings"
)

// An Error is input that cannot be read, or that could mean two things.
type Error struct {
	File   string
	Line   Line // Number is 0 if no line is to blame
	Reason string
	// Options are those that Reason names.
	Options []Option
	// Fatal means that the lines after it cannot be trusted either.
	Fatal bool
	// Cause, if set, is the error that Reason spells out.
	Cause error
}

func (e *Error) Unwrap() error { return e.Cause }

func (e *Error) Error() string {
	switch {
	case e.Line.Number == 0:
		return e.File + ": " + e.Reason
	case e.Line.Text == "":
		return fmt.Sprintf("%s, line %d: %s", e.File, e.Line.Number, e.Reason)
	default:
		return fmt.Sprintf("%s, line %d: %s: %s", e.File, e.Line.Number, Quote(e.Line.Text), shorten(e.Reason, 400))
	}
}

// Quote quotes input for a message, cut to a readable length.
func Quote(text string) string { return fmt.Sprintf("%q", shorten(text, 80)) }

func shorten(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "") + "…"
}

// Errorf returns an error about one line. See [Scanner.Sprintf] for the arguments.
func (s *Scanner) Errorf(line Line, format string, args ...any) *Error {
	reason, options := s.Sprintf(format, args...)
	return &Error{File: s.name, Line: line, Reason: reason, Options: options}
}

// Fatalf returns an error about the whole input, found at a line.
func (s *Scanner) Fatalf(line Line, format string, args ...any) *Error {
	e := s.Errorf(line, format, args...)
	e.Fatal = true
	return e
}
