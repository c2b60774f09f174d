package sources

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/pairs"
	"example.com/hoptable/internal/records"
)

// read reads a file of states and ranges: any number on each line, or one
// column under a header.
func (l *list) read(in *records.Scanner) error {
	var layout *records.Layout
	in.NotComment = func(line records.Line) bool {
		data := pairs.NamesState(l.space, line)
		if !data && pairs.LooksLikeRow(l.space, layout, line) {
			l.noticef("%s, line %d: took %s as a comment, though it looks like a row", in.Name(), line.Number, records.Quote(line.Text))
		}
		return data
	}
	_, err := in.Preamble()
	if err == nil {
		layout, err = l.findHeader(in)
	}
	for err == nil {
		var line records.Line
		if line, err = in.Record(); err == nil {
			err = l.addLine(in, line, layout)
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// findHeader looks for a header among the first lines, as long as they could be
// a title above it.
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
		_, _, known, err := l.split(line.Text)
		if err == nil {
			break
		}
		if layout := header(line.Text); layout != nil {
			for _, title := range lines[:len(lines)-1] {
				l.noticef("%s, line %d: took %s as a title", in.Name(), title.Number, records.Quote(title.Text))
			}
			layout.Multiline = l.space.IsGraph()
			return layout, nil
		}
		if !isWords(line.Text) || known > 0 && l.space.IsGraph() {
			break
		}
	}
	in.Unread(lines...)
	return nil, nil
}

// isWords tells "Sheet1" and "Results of 2026" from 100001 and a mistyped 7O.
func isWords(text string) bool {
	words := strings.FieldsFunc(text, func(r rune) bool { return r < 'A' })
	return !strings.ContainsAny(text, "0123456789") || slices.ContainsFunc(words, func(word string) bool { return len(word) > 2 })
}

// header returns the layout of the one column that a line names for sources or,
// failing that, for states in general.
func header(text string) *records.Layout {
	oneOf := func(keys ...string) func(string) bool {
		return func(name string) bool { return slices.Contains(keys, records.Key(name)) }
	}
	for _, fits := range []func(string) bool{
		records.IsSource, oneOf("sources", "state", "states", "node", "nodes", "vertex", "x", "value", "target", "targets"), oneOf("name", "id"), oneOf("gene", "symbol", "protein"),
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
		if items, d, _, err = l.split(line.Text); errors.Is(err, bfs.ErrState) {
			err = nil // addAll skips it, or says so again
		}
	} else {
		fields, err := in.Fields(line, layout, nil)
		switch missing := errors.Is(err, records.ErrMissing); {
		case errors.Is(err, records.ErrRepeatedHeader):
			return nil
		case missing && l.SkipUnknown:
			l.leaveOut(fmt.Sprint("the empty cell on line ", line.Number), 1)
			return nil
		case missing:
			return in.Errorf(line, "column %d is empty: fill in its state, or leave such rows out with --skip-unknown", layout.Source+1)
		case err != nil:
			return err
		}
		items, d = fields[layout.Source:][:1], layout.Delimiter
	}
	if err == nil {
		err = l.addAll(items, d)
	}
	if err != nil {
		return &records.Error{File: in.Name(), Line: line, Reason: err.Error(), Cause: err}
	}
	return nil
}

// split returns the items of a line under the first delimiter that makes all of
// them valid or, with an error, under the likeliest, and how many are valid.
func (l *list) split(text string) (items []string, d records.Delimiter, known int, err error) {
	delimiters := records.Delimiters
	if !l.space.IsGraph() {
		if text = records.TrimComment(text); strings.HasPrefix(text, ",") {
			return nil, 0, 0, errors.New("the first column is empty or has no name: keep one column, or name the one to read \"source\"")
		}
		// Alone on its line, 1,000 or 12,345 may be one number or two.
		if _, err := records.Integer(text, records.Space); err == nil && len(strings.FieldsFunc(text, isGroupMark)) > 1 {
			return nil, 0, 0, errors.New(`this could be one number or a list: remove the separator, or put ", " between states`)
		}
		delimiters = []records.Delimiter{records.Tab, records.Semicolon, records.Pipe, records.Space, records.Comma, records.AnySpace}
	}
	for _, try := range delimiters {
		fields, failure := try.SplitFilled(text, nil)
		valid := 0
		for _, field := range fields {
			if _, _, bad := l.parse(field, try); bad == nil {
				valid++
			} else if failure == nil {
				failure = bad
			}
		}
		if failure == nil {
			return fields, try, valid, nil
		}
		// An unknown "New York" must not pass for York.
		oneName := l.space.IsGraph() && try.IsSpace() && 2*valid <= len(fields)
		if err == nil || !oneName && (valid > known || valid == known && len(fields) > len(items)) {
			items, d, known, err = fields, try, valid, failure
		}
	}
	return items, d, known, err
}

func isGroupMark(r rune) bool { return r == ',' || r == ' ' }
