package pairs

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/hoptable/internal/records"
)

// startWithText handles a first line that is not data. It is a header, a title
// above one, or else a bad line, which is put back to be reported.
func (r *Reader) startWithText(first records.Line) error {
	lines := []records.Line{first}
	for {
		line := lines[len(lines)-1]
		l, found, err := r.opts.Columns.Header(line.Text)
		if err != nil {
			return r.in.Fatalf(line, "%v", err)
		}
		if found {
			r.layout = &l
			return r.skipTitle(lines[:len(lines)-1])
		}
		if len(lines) > 1 && !r.opts.Columns.Named() && r.fitColumns(line) {
			if r.unfamiliarHeader(lines[:len(lines)-1]) {
				lines = lines[len(lines)-1:]
			}
			break
		}
		// Someone who has just mistyped a pair should hear of it now.
		if len(lines) > records.MaxTitleLines || !r.in.Ready() && (r.space.IsGraph() || hasDigit(line.Text)) {
			break
		}
		if line, err = r.in.Record(); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		lines = append(lines, line)
	}
	if r.opts.Columns.Named() {
		return r.in.Fatalf(first, "%v", r.opts.Columns.ErrNoHeader())
	}
	r.in.Unread(lines...)
	return nil
}

// skipTitle accepts the lines above a header, unless one is a mistyped pair.
func (r *Reader) skipTitle(title []records.Line) error {
	for _, line := range title {
		for _, d := range records.Delimiters {
			if fields, _ := d.SplitFilled(line.Text, nil); len(fields) == 2 {
				if _, err := State(r.space, fields[0], d); err == nil {
					return r.in.Fatalf(line, "this could be a title or a mistyped pair: correct it, or start it with #")
				}
			}
		}
		r.notice(line, "a title")
	}
	return nil
}

func (r *Reader) notice(line records.Line, what string) {
	if r.opts.Notice != nil {
		r.opts.Notice(fmt.Sprintf("%s, line %d: took %s as %s", r.in.Name(), line.Number, records.Quote(line.Text), what))
	}
}

func hasDigit(text string) bool { return strings.ContainsAny(text, "0123456789") }

// unfamiliarHeader reports whether the lines above the first pair are a header
// in words of its own. With a digit in them they may be mistyped pairs, and in
// a graph any word may be a mistyped name.
func (r *Reader) unfamiliarHeader(above []records.Line) bool {
	header := above[len(above)-1]
	if r.space.IsGraph() || slices.ContainsFunc(above, func(l records.Line) bool { return hasDigit(l.Text) }) {
		return false
	}
	order := "the chosen columns"
	if r.layout == nil {
		order = "the first column as the source and the second as the target"
		for _, d := range records.Delimiters {
			names, err := d.SplitFilled(header.Text, nil)
			if len(names) > 2 && !d.IsSpace() {
				return false
			}
			if err == nil && len(names) == 2 && (records.IsTarget(names[0]) || records.IsSource(names[1])) {
				r.layout = &records.Layout{Delimiter: d, Source: 1, Width: 2, Names: names}
				order = "the second column as the source and the first as the target"
				break
			}
		}
	}
	for _, title := range above[:len(above)-1] {
		r.notice(title, "a title")
	}
	r.notice(header, "a header, with "+order)
	return true
}
