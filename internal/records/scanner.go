// Package records reads delimited text as people really save it: compressed or
// not, in UTF-8 or an encoding that the user names, with any line ending, delimiter, quoting and header.
// It is the one reader under pairs, source lists and graph files.
package records

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"slices"
	"strings"
)

// MaxLine is the length of the longest line, in bytes.
const MaxLine = 16 << 20

const bufferSize = 256 << 10

// A Scanner reads lines in bounded memory, and never waits for more input than
// the line that it was asked for. It is not safe for concurrent use.
type Scanner struct {
	// NotComment, if set, is asked about each line that is blank or starts as a
	// comment does. It saves one that is data, such as a pair with the source #go.
	NotComment func(Line) bool
	// Spell writes an option in a message. At first it is [Option.String].
	Spell func(Option) string
	// Encoding is that of the input. It must be set before the first read.
	Encoding Encoding
	// AlwaysUTF8, if set before the first read, knows by its first bytes a format whose specification
	// says that it is UTF-8. Encoding does not apply to that.
	AlwaysUTF8 func(head string) bool

	name    string
	source  io.Reader
	decoded bool // whether source gives text yet
	instant bool // whether reads return at once, as a file's do

	store  []byte
	buf    []byte // what is left of store
	err    error  // what follows buf
	number int    // of the last line taken from buf
	sawCR  bool   // that line ended in CR, so an LF may be left of its ending
	unread []Line // a stack
}

// NewScanner returns a Scanner of r, which errors will call by name.
func NewScanner(name string, r io.Reader) *Scanner {
	s := &Scanner{Spell: Option.String, name: name, source: r}
	if f, ok := r.(interface{ Stat() (fs.FileInfo, error) }); ok {
		info, err := f.Stat()
		s.instant = err == nil && info.Mode().IsRegular()
	}
	return s
}

// Name returns the name of the input.
func (s *Scanner) Name() string { return s.name }

// Next returns the next line that is not blank, or [io.EOF].
func (s *Scanner) Next() (Line, error) {
	for {
		if line, err := s.Line(); err != nil || !line.blank() || s.IsRecord(line) {
			return line, err
		}
	}
}

// Record returns the next line that is neither blank nor a comment, or [io.EOF].
func (s *Scanner) Record() (Line, error) {
	for {
		if line, err := s.Line(); err != nil || s.IsRecord(line) {
			return line, err
		}
	}
}

// IsRecord is [Line.IsRecord], but for what [Scanner.NotComment] saves.
func (s *Scanner) IsRecord(l Line) bool {
	return l.IsRecord() || s.NotComment != nil && s.NotComment(l)
}

// Unread puts lines back, to be read again in the order given.
func (s *Scanner) Unread(lines ...Line) {
	for _, line := range slices.Backward(lines) {
		s.unread = append(s.unread, line)
	}
}

// Line returns the very next line, or [io.EOF].
func (s *Scanner) Line() (Line, error) {
	if n := len(s.unread); n > 0 {
		line := s.unread[n-1]
		s.unread = s.unread[:n-1]
		return line, nil
	}
	for searched := 0; ; s.fill() {
		s.dropLF()
		if at := lineEnd(s.buf[searched:]); at >= 0 {
			s.sawCR = s.buf[searched+at] == '\r'
			return s.take(searched+at, 1)
		}
		searched = len(s.buf)
		switch {
		case searched > MaxLine || errors.Is(s.err, io.EOF) && searched > 0:
			return s.take(searched, 0)
		case s.err != nil: // after a failure, a partial line may be a cut one
			return Line{}, s.err
		}
	}
}

func lineEnd(b []byte) int {
	for i, c := range b {
		if c == '\n' || c == '\r' {
			return i
		}
	}
	return -1
}

func (s *Scanner) dropLF() {
	if s.sawCR && len(s.buf) > 0 {
		s.buf, s.sawCR = bytes.TrimPrefix(s.buf, []byte("\n")), false
	}
}

func (s *Scanner) take(length, ending int) (Line, error) {
	const endOfFileMark = "\x1a" // from DOS
	text := bytes.TrimSuffix(s.buf[:length], []byte(endOfFileMark))
	s.buf = s.buf[length+ending:]
	s.number++
	switch {
	case slices.ContainsFunc(text, func(c byte) bool { return c < '\t' || c > '\r' && c < ' ' }):
		s.err = s.Fatalf(Line{s.number, string(text)}, "this is binary data, not text, "+
			"or UTF-16 without a byte-order mark: save the file as UTF-8 text or CSV")
	case length > MaxLine:
		s.err = s.Fatalf(Line{s.number, string(text)}, "the line is longer than the limit of %d MiB: "+
			"put one record on each line", MaxLine>>20)
	default:
		return Line{s.number, strings.TrimPrefix(string(text), "\ufeff")}, nil
	}
	s.buf = nil
	return Line{}, s.err
}

// fill reads once, keeping what is left in the buffer.
func (s *Scanner) fill() {
	var err error
	if !s.decoded {
		s.decoded = true
		s.source, err = s.decode()
	}
	if err == nil {
		if 2*len(s.buf) >= len(s.store) {
			s.store = make([]byte, max(bufferSize, 2*len(s.store)))
		}
		kept, n := len(s.buf), 0
		if kept > 0 && &s.buf[0] != &s.store[0] {
			copy(s.store, s.buf)
		}
		n, err = s.source.Read(s.store[kept:])
		s.buf = s.store[:kept+n]
	}
	var system *fs.PathError
	switch {
	case err == nil || errors.Is(err, io.EOF) || errors.As(err, &system):
		s.err = err
	case errors.Is(err, io.ErrUnexpectedEOF):
		s.err = s.Fatalf(Line{}, "the compressed data is cut short, damaged or empty")
	default:
		fault := s.Fatalf(Line{}, "cannot read it: %v", err)
		fault.Cause = err
		s.err = fault
	}
}

// Ready reports whether [Scanner.Line] would return without waiting for a
// person or another program.
func (s *Scanner) Ready() bool {
	s.dropLF()
	return s.instant || len(s.unread) > 0 || s.err != nil || lineEnd(s.buf) >= 0
}

// Buffered returns the input that has arrived, from the start of the next line,
// for a caller with a faster way to read clean lines. See [Scanner.Skip].
func (s *Scanner) Buffered() []byte {
	if s.dropLF(); len(s.unread) > 0 {
		return nil
	}
	return s.buf
}

// Skip passes over whole lines, ending in LF, that the caller took from
// [Scanner.Buffered].
func (s *Scanner) Skip(size, lines int) {
	s.buf = s.buf[size:]
	s.number += lines
}

// Lines returns how many have been read or skipped.
func (s *Scanner) Lines() int { return s.number }

// Peek returns the next n bytes of text, or as many as there are, and leaves
// them to be read. It does not see lines that were put back.
func (s *Scanner) Peek(n int) ([]byte, error) {
	for s.dropLF(); len(s.buf) < n && s.err == nil; s.dropLF() {
		s.fill()
	}
	if len(s.buf) < n && !errors.Is(s.err, io.EOF) {
		return s.buf, s.err
	}
	return s.buf[:min(n, len(s.buf))], nil
}

// Read gives the rest of the text, for a format that is not made of lines. It
// does not see lines that were put back, and counts none.
func (s *Scanner) Read(p []byte) (int, error) {
	if next, _ := s.Peek(1); len(next) == 0 {
		return 0, s.err
	}
	n := copy(p, s.buf)
	s.buf = s.buf[n:]
	return n, nil
}
