// Package sources reads a choice of states: "all", a list such as
// "5,0..999,0..100000:100", or "@FILE".
package sources

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/pairs"
	"example.com/hoptable/internal/records"
)

// File returns the file that a spec reads, if it reads one.
func File(spec string) (string, bool) { return strings.CutPrefix(spec, "@") }

// Parse returns the states that a spec chooses, in its order and each once.
// For "all" it returns nil.
func Parse(space *bfs.Space, spec string) ([]bfs.State, error) {
	if strings.EqualFold(spec, "all") {
		return nil, nil
	}
	if path, ok := File(spec); ok {
		f, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer func() { _ = f.Close() }() // it was only read
		return Read(records.NewScanner(path, f), space)
	}
	l := newList(space)
	items, err := records.Comma.SplitFilled(spec, nil)
	if err == nil {
		err = l.addAll(items, records.Comma)
	}
	if err == nil && len(l.states) == 0 {
		err = errors.New("it chooses no states")
	}
	if err != nil {
		return nil, &records.Error{File: "the list " + records.Quote(spec), Reason: err.Error()}
	}
	return l.states, nil
}

// Read reads a file of states and ranges: any number on each line, or one
// column under a header.
func Read(in *records.Scanner, space *bfs.Space) ([]bfs.State, error) {
	l := newList(space)
	if _, err := in.Preamble(); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	layout, err := l.findHeader(in)
	for err == nil {
		var line records.Line
		if line, err = in.Record(); err == nil {
			err = l.addLine(in, line, layout)
		}
	}
	if !errors.Is(err, io.EOF) {
		return nil, err
	}
	if len(l.states) == 0 {
		return nil, in.Fatalf(records.Line{}, "it lists no states")
	}
	return l.states, nil
}

type list struct {
	space  *bfs.Space
	states []bfs.State
	seen   []bool
}

func newList(space *bfs.Space) *list { return &list{space: space, seen: make([]bool, space.Len())} }

// findHeader looks for a header among the first lines that are not states.
func (l *list) findHeader(in *records.Scanner) (*records.Layout, error) {
	var lines []records.Line
	for len(lines) <= records.MaxTitleLines {
		line, err := in.Record()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		lines = append(lines, line)
		if _, _, err := l.split(line.Text); err == nil {
			break
		}
		if layout := header(line.Text); layout != nil {
			return layout, nil
		}
	}
	in.Unread(lines...)
	return nil, nil
}

// header returns the layout of the one column that a line names for sources or,
// failing that, for states in general.
func header(text string) *records.Layout {
	oneOf := func(keys ...string) func(string) bool {
		return func(name string) bool { return slices.Contains(keys, records.Key(name)) }
	}
	for _, fits := range []func(string) bool{
		records.IsSource, oneOf("sources", "state", "states", "node", "nodes", "vertex", "x", "value", "target", "targets"), oneOf("name", "id"),
	} {
		for _, d := range records.Delimiters {
			names, _ := d.Split(text, nil)
			at := slices.IndexFunc(names, fits)
			if at < 0 || slices.ContainsFunc(names[at+1:], fits) || slices.ContainsFunc(names, records.IsNumber) {
				continue
			}
			if len(names) > 1 && d.IsSpace() && !slices.ContainsFunc(names, records.IsTarget) {
				continue // a title that has the word in it
			}
			if len(names) == 1 && strings.ContainsAny(text, ",;|") && !strings.ContainsRune(text, rune(d)) {
				continue
			}
			return &records.Layout{Delimiter: d, Source: at, Target: at, Width: len(names), Names: names}
		}
	}
	return nil
}

func (l *list) addLine(in *records.Scanner, line records.Line, layout *records.Layout) error {
	var items []string
	var d records.Delimiter
	var err error
	if layout == nil {
		items, d, err = l.split(line.Text)
	} else {
		fields, err := in.Fields(line, layout, nil)
		if errors.Is(err, records.ErrRepeatedHeader) {
			return nil
		} else if err != nil {
			return err
		}
		items, d = fields[layout.Source:][:1], layout.Delimiter
	}
	if err == nil {
		err = l.addAll(items, d)
	}
	if err != nil {
		return in.Errorf(line, "%v", err)
	}
	return nil
}

// split returns the items of a line, under the first delimiter that makes all
// of them valid.
func (l *list) split(text string) (items []string, d records.Delimiter, err error) {
	delimiters := records.Delimiters
	if !l.space.IsGraph() {
		if text = records.TrimComment(text); strings.HasPrefix(text, ",") {
			return nil, 0, errors.New("the first column is empty or has no name: keep one column, or name the one to read \"source\"")
		}
		// Alone on its line, 1,000 or 12,345 may be one number or two.
		if _, err := records.Integer(text, records.Space); err == nil && len(strings.FieldsFunc(text, isGroupMark)) > 1 {
			return nil, 0, errors.New(`this could be one number or a list: remove the separator, or put ", " between states`)
		}
		delimiters = []records.Delimiter{records.Tab, records.Semicolon, records.Pipe, records.Space, records.Comma, records.AnySpace}
	}
	most := 0
	for _, d := range delimiters {
		items, failure := d.SplitFilled(text, nil)
		for i := 0; i < len(items) && failure == nil; i++ {
			_, failure = l.parse(items[i], d)
		}
		if failure == nil {
			return items, d, nil
		}
		if err == nil || len(items) > most {
			err, most = failure, len(items)
		}
	}
	return nil, 0, err
}

func isGroupMark(r rune) bool { return r == ',' || r == ' ' }

func (l *list) addAll(items []string, d records.Delimiter) error {
	lo, _ := l.space.Bounds()
	for i, item := range items {
		if i > 0 && d == records.Comma && !l.space.IsGraph() && continues(items[i-1], item) {
			return fmt.Errorf("%s looks like the end of a number: write numbers without commas", records.Quote(item))
		}
		s, err := l.parse(item, d)
		if err != nil {
			return err
		}
		for x := s.first; ; x += s.step {
			if !l.seen[x-lo] {
				l.seen[x-lo], l.states = true, append(l.states, x)
			}
			if s.last-x < s.step {
				break
			}
		}
	}
	return nil
}

// continues reports whether an item begins like the 000 of 1,000, after a
// number that is not padded with zeros itself.
func continues(before, item string) bool {
	const digits = "0123456789"
	last := before[len(strings.TrimRight(before, digits)):]
	return len(item)-len(strings.TrimLeft(item, digits)) == 3 && item[0] == '0' && last != "" && last[0] != '0'
}

type stride struct{ first, last, step bfs.State }

// parse reads a state or, in a range, "LO..HI" or "LO..HI:STEP".
func (l *list) parse(item string, d records.Delimiter) (stride, error) {
	if l.space.IsGraph() || !strings.Contains(item, "..") {
		x, err := pairs.State(l.space, item, d)
		if lo, hi, dashed := strings.Cut(item, "-"); err != nil && !l.space.IsGraph() && dashed && records.IsDigits(lo) {
			err = fmt.Errorf("%s is not an integer: write a range as %s..%s", records.Quote(item), lo, hi)
		}
		return stride{x, x, 1}, err
	}
	bounds, stepText, stepped := strings.Cut(item, ":")
	first, last, err := records.Range(bounds)
	step := int64(1)
	if err == nil && stepped {
		step, err = records.Integer(stepText, d)
	}
	s := stride{bfs.State(first), bfs.State(last), bfs.State(step)}
	switch {
	case err != nil:
		return s, err
	case first > last || step < 1:
		return s, fmt.Errorf("%s is empty: put the lower end first, and use a step of 1 or more", records.Quote(item))
	case !l.space.Contains(s.first):
		return s, l.space.Check(s.first)
	default:
		return s, l.space.Check(s.last)
	}
}
