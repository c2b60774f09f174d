// Package sources reads a choice of states: "all", a list such as
// "5,0..999,0..100000:100", or "@FILE".
package sources

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/dustin/go-humanize/english"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/memory"
	"example.com/hoptable/internal/records"
)

// A Side is the end of a trip that a spec chooses.
type Side int

// The sides.
const (
	Source Side = iota
	Target
)

func (s Side) String() string { return [...]string{"source", "target"}[s] }

// Options adjust the reading of a spec.
type Options struct {
	Side Side
	// Column, if set, is the name or the number of the file's column to read.
	Column string
	// Copy, if set, keeps the file's bytes, or gives them if it has them already,
	// since a pipe can be read only once.
	Copy *bytes.Buffer
	// SkipUnknown drops the states that the space lacks, with a notice.
	SkipUnknown bool
	// Notice, if set, is told of what was left out.
	Notice func(message string)
}

// A Span is the states from First to Last, at every Step. Last is one of them.
type Span struct{ First, Last, Step bfs.State }

// Steps returns the number of states less one, which always fits.
func (s Span) Steps() uint64 { return uint64(s.Last-s.First) / uint64(s.Step) }

// At returns the state that is i steps from the first.
func (s Span) At(i uint64) bfs.State { return s.First + bfs.State(i)*s.Step }

// File returns the file that a spec reads, or "".
func File(spec string) string {
	if path, ok := strings.CutPrefix(spec, "@"); ok {
		return path
	}
	return ""
}

// Spans returns what a spec chooses, in its order and with its repeats. For
// "all" it returns nil.
func Spans(space *bfs.Space, spec string, opts Options) ([]Span, error) {
	if strings.EqualFold(spec, "all") {
		return nil, nil
	}
	l := &list{Options: opts, space: space}
	path := File(spec)
	if path == "" {
		name := "the list " + records.Quote(spec)
		items, err := records.Comma.SplitFilled(spec, nil)
		if err == nil {
			err = l.addAll(items, records.Comma)
		}
		if err != nil {
			return nil, &records.Error{File: name, Reason: err.Error(), Cause: err}
		}
		return l.finish(name)
	}
	var text io.Reader = opts.Copy
	if opts.Copy == nil || opts.Copy.Len() == 0 {
		f, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer func() { _ = f.Close() }() // it was only read
		text = f
		if opts.Copy != nil {
			text = io.TeeReader(f, opts.Copy)
		}
	}
	if err := l.read(records.NewScanner(path, text)); err != nil {
		return nil, err
	}
	return l.finish(path)
}

// States lists the states of spans in their order, each once unless repeats are
// wanted. For nil it returns nil.
func States(space *bfs.Space, spans []Span, repeats bool) ([]bfs.State, error) {
	var most float64
	for _, s := range spans {
		most += float64(s.Steps()) + 1
	}
	if lo, hi := space.Bounds(); !repeats {
		most = min(most, float64(uint64(hi-lo))+1)
	}
	if most > bfs.MaxStates {
		return nil, fmt.Errorf("a SPEC can list at most %d states: choose fewer: %w", bfs.MaxStates, fs.ErrInvalid)
	}
	if err := memory.Check(8*int64(most), "the list of states"); err != nil || spans == nil {
		return nil, err
	}
	states := make([]bfs.State, 0, int(most))
	seen := map[bfs.State]uint64{} // a bit a state, in words of 64
	for _, s := range spans {
		for i := range s.Steps() + 1 {
			if x, bit := s.At(i), uint64(1)<<(s.At(i)&63); repeats || seen[x>>6]&bit == 0 {
				seen[x>>6] |= bit
				states = append(states, x)
			}
		}
	}
	return states, nil
}

// A list is a choice in the making.
type list struct {
	Options
	space *bfs.Space
	spans []Span

	skipped  uint64
	examples []string // the first of the skipped
}

const maxExamples = 20

// skip counts n states that an item names and the space lacks, or returns why
// it cannot.
func (l *list) skip(item string, n uint64, err error) error {
	switch {
	case !errors.Is(err, bfs.ErrState):
		return err
	case !l.SkipUnknown && l.space.IsGraph():
		return fmt.Errorf("%w; --skip-unknown leaves such names out", err)
	case !l.SkipUnknown:
		return err
	}
	l.leaveOut(records.Quote(item), n)
	return nil
}

func (l *list) leaveOut(example string, n uint64) {
	if l.skipped += n; len(l.examples) <= maxExamples {
		l.examples = append(l.examples, example)
	}
}

func (l *list) finish(name string) ([]Span, error) {
	if len(l.examples) > maxExamples {
		l.examples[maxExamples] = "…"
	}
	if l.skipped > 0 {
		l.noticef("%s: skipped %d unknown %s: %s", name, l.skipped, english.PluralWord(int(min(l.skipped, 2)), "state", ""), strings.Join(l.examples, ", "))
	}
	if len(l.spans) == 0 {
		return nil, &records.Error{File: name, Reason: "it chooses no states"}
	}
	return l.spans, nil
}

func (l *list) noticef(format string, args ...any) {
	if l.Notice != nil {
		l.Notice(fmt.Sprintf(format, args...))
	}
}
