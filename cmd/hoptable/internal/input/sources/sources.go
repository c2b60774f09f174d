// Package sources reads a choice of states: "all", a list such as
// "5,0..999,0..100000:100", or "@FILE".
package sources

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/dustin/go-humanize/english"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/roads"
	"example.com/hoptable/cmd/hoptable/internal/input/points"
	"example.com/hoptable/cmd/hoptable/internal/spelling"
	"example.com/hoptable/internal/memory"
	"example.com/hoptable/internal/records"
	"example.com/hoptable/table"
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
	// Zones means that the list is of zones, and has no flags to go with it.
	Zones bool
	// Column, if set, is the name or the number of the file's column to read.
	Column string
	// PointColumns, if set, chooses the file's columns of points. With MayLackPointColumns, a file
	// that lacks them is read without that choice.
	PointColumns        string
	MayLackPointColumns bool
	// KeepRows keeps all columns of a file of points, in [List.File].
	KeepRows bool
	Encoding records.Encoding
	// Copy, if set, keeps the file's bytes, or gives them if it has them already,
	// since a pipe can be read only once.
	Copy *bytes.Buffer
	// Stdin, if set, is the file "-".
	Stdin io.Reader
	// Sum names the file's columns of numbers to read too.
	Sum []string
	// Locate, if set, locates points as they are read, so that a far one is refused with its line.
	Locate Locator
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
	l, err := choose(space, spec, opts)
	return l.spans, err
}

func choose(space *bfs.Space, spec string, opts Options) (*list, error) {
	l := &list{Options: opts, space: space, name: File(spec)}
	switch {
	case strings.EqualFold(spec, "all"):
		return l, nil
	case l.name != "":
		return l, l.finish(l.open())
	}
	l.name = "the list " + records.Quote(spec)
	if err := l.addSpec(spec); err != nil {
		return l, &records.Error{File: l.name, Reason: err.Error(), Cause: err}
	}
	return l, l.finish(nil)
}

func (l *list) addSpec(spec string) error {
	if roads.Of(l.space) != nil {
		return l.addPoints(spec)
	}
	switch goal, err := Goal(l.space, spec); {
	case err != nil:
		return err
	case goal != nil:
		return l.addMatches(goal)
	}
	items, err := records.Comma.SplitFilled(spec, nil)
	if err != nil {
		return err
	}
	return l.addAll(items, records.Comma)
}

// open reads the file that the list is named after.
func (l *list) open() error {
	var text io.Reader = l.Copy
	switch {
	case l.name == "-" && l.Stdin != nil:
		text, l.name = l.Stdin, "standard input"
	case l.Copy == nil || l.Copy.Len() == 0:
		f, err := os.Open(l.name)
		if err != nil {
			return err
		}
		defer func() { _ = f.Close() }() // it was only read
		text = f
		if l.Copy != nil {
			text = io.TeeReader(f, l.Copy)
		}
	}
	in := records.NewScanner(l.name, text)
	in.Encoding, in.Spell = l.Encoding, spelling.Flag
	if roads.Of(l.space) != nil {
		return l.readPoints(in)
	}
	return l.read(in)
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
	isNew := func(x bfs.State) bool {
		word, bit := seen[x>>6], uint64(1)<<(x&63)
		seen[x>>6] = word | bit
		return word&bit == 0
	}
	for _, s := range spans {
		for i := range s.Steps() + 1 {
			if x := s.At(i); repeats || isNew(x) {
				states = append(states, x)
			}
		}
	}
	return states, nil
}

// A list is a choice in the making.
type list struct {
	Options
	space  *bfs.Space
	name   string // for messages
	spans  []Span
	names  []string      // of points
	places []table.Place // likewise
	file   *points.File  // likewise
	sums   sums

	skipped  uint64
	examples []string // the first of the skipped
	why      error    // the first was
}

const maxExamples = 20

// skip counts n states that an item names and the space lacks, or returns why
// it cannot.
func (l *list) skip(item string, n uint64, err error) error {
	switch {
	case !errors.Is(err, bfs.ErrState), l.Zones:
		return err
	case !l.SkipUnknown && roads.Of(l.space) != nil:
		return fmt.Errorf("%w; --skip-unknown leaves such points out", err)
	case !l.SkipUnknown && l.space.IsGraph():
		return fmt.Errorf("%w; --skip-unknown leaves such names out", err)
	case !l.SkipUnknown:
		return err
	}
	l.leaveOut(records.Quote(item), n)
	l.why = cmp.Or(l.why, err)
	return nil
}

func (l *list) leaveOut(example string, n uint64) {
	if l.skipped += n; len(l.examples) <= maxExamples {
		l.examples = append(l.examples, example)
	}
}

// finish reports on a list whose reading ended with err.
func (l *list) finish(err error) error {
	if err != nil {
		return err
	}
	if len(l.examples) > maxExamples {
		l.examples[maxExamples] = "…"
	}
	if l.skipped > 0 {
		states := english.PluralWord(int(min(l.skipped, 2)), "state", "")
		l.noticef("%s: skipped %d unknown %s: %s", l.name, l.skipped, states, strings.Join(l.examples, ", "))
	}
	switch {
	case len(l.spans) > 0:
		return nil
	case l.why != nil:
		return &records.Error{File: l.name, Reason: "it chooses no states, and of the first: " + l.why.Error()}
	}
	return &records.Error{File: l.name, Reason: "it chooses no states"}
}

// flag returns the one that chooses the list's column.
func (l *list) flag() records.Option { return records.Option{Name: "--" + l.Side.String() + "-column"} }

// role says what the list's column is wanted for.
func (l *list) role() records.Role {
	if l.Zones {
		return records.Role{What: "the zones", Rename: "node"}
	}
	return records.Role{What: "the " + l.Side.String() + "s", Option: l.flag(), Choice: l.Column}
}

func (l *list) noticef(format string, args ...any) {
	if l.Notice != nil {
		l.Notice(fmt.Sprintf(format, args...))
	}
}
