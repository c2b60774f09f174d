package pairs

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/hoptable/internal/records"
)

const (
	maxTitleLines = 20
	// maxCounted is the largest count recognized above one number a line. That
	// form can be told from plain numbers only by reading it to its end.
	maxCounted = 100_000
)

// start works out the form of the input from its first lines. It reads beyond
// the first only if that is no pair, so nobody waits for an answer meanwhile.
func (r *Reader) start() error {
	comments, err := r.in.Preamble()
	if err != nil {
		return err
	}
	first, err := r.in.Record()
	if err != nil {
		return err
	}
	r.margin = len(first.Text) - len(strings.TrimLeft(first.Text, ",;|"))
	if len(comments) > 0 {
		if l, ok := r.opts.Columns.CommentedHeader(comments[len(comments)-1], first); ok {
			if r.layout = &l; r.isData(first) {
				r.in.Unread(first)
				return nil
			}
			r.layout = nil
		}
	}
	if !r.opts.Columns.Named() && r.fitColumns(first) {
		if r.layout == nil && !r.space.IsGraph() && records.OneOrTwo(first.Text) {
			return r.in.Fatalf(first, "this could be one number or a pair: remove the separator, or add a header such as source,target")
		}
		r.in.Unread(first)
		return nil
	}
	if !r.opts.Columns.Named() {
		text, ok := r.lone(first)
		if !ok { // a spreadsheet pads a count to the width of the pairs
			text = strings.TrimRight(first.Text, ",;|\t ")
		}
		if _, err := State(r.space, text, records.Space); ok && err == nil || records.IsDigits(text) {
			return r.startWithLone(first, text, !ok)
		}
	}
	return r.startWithText(first)
}

// isData reports whether a line is a pair under the current layout, without
// reading further.
func (r *Reader) isData(line records.Line) bool {
	if r.layout == nil {
		_, err := r.freePair(r.content(line))
		return err == nil
	}
	l := r.layout
	fields, _ := l.Delimiter.Split(r.content(line), nil)
	if len(fields) <= max(l.Source, l.Target) {
		return false
	}
	_, err := Parse(r.space, fields[l.Source], fields[l.Target], l.Delimiter)
	return err == nil
}

// fitColumns reports whether a line is data. For columns chosen by number, it
// also settles the layout on the delimiter that makes it so.
func (r *Reader) fitColumns(line records.Line) bool {
	if _, ok := r.opts.Columns.Numbered(records.Space); !ok {
		return r.isData(line)
	}
	var widest records.Layout
	for _, d := range records.Delimiters {
		l, _ := r.opts.Columns.Numbered(d)
		fields, _ := d.Split(line.Text, nil)
		if d == records.Comma || d.IsSpace() { // these also occur inside fields, and would shift them
			l.Width = max(len(fields), l.Source+1, l.Target+1)
		}
		if r.layout = &l; r.isData(line) {
			if max(l.Source, l.Target) < 2 && d.IsSpace() {
				l.Width = 0
			}
			return true
		}
		if widest.Delimiter == 0 && (len(fields) > 1 || d == records.AnySpace) {
			widest = l
		}
	}
	r.layout = &widest
	return false
}

// startWithLone handles a first line with one field: a count, or a source.
func (r *Reader) startWithLone(first records.Line, text string, padded bool) error {
	count, notCount := records.Integer(text, records.Space)
	second, err := r.in.Record()
	if errors.Is(err, io.EOF) {
		if notCount != nil || count != 0 || padded {
			r.in.Unread(first)
		}
		return nil
	}
	if err != nil {
		return err
	}
	r.in.Unread(second)
	_, r.oneALine = r.lone(second)
	switch {
	case padded && !r.fitColumns(second):
		r.oneALine = false
		r.in.Unread(first)
	case notCount != nil || count < 0 || r.oneALine && !r.isFollowedBy(2*count):
		r.in.Unread(first)
	case r.oneALine:
		r.countLine, r.count = first, count
	default:
		r.countLine, r.count = first, count
		if _, header, _ := r.opts.Columns.Header(second.Text); !r.fitColumns(second) && header {
			second, _ = r.in.Record()
			return r.startWithText(second)
		}
	}
	return nil
}

// isFollowedBy reports whether exactly n more records have come. With the first
// line they make an odd number, which nothing but a count explains. It waits
// only in the middle of a pair, never while an answer may be awaited.
func (r *Reader) isFollowedBy(n int64) bool {
	if n <= 0 || n > 2*maxCounted {
		return false
	}
	var lines []records.Line
	for int64(len(lines)) <= n && (r.in.Ready() || len(lines)%2 == 0) {
		line, err := r.in.Line()
		if err != nil {
			break // the scanner will say so again
		}
		if line.IsRecord() {
			lines = append(lines, line)
		}
	}
	r.in.Unread(lines...)
	return int64(len(lines)) == n
}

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
		if len(lines) > maxTitleLines || !r.in.Ready() && (r.space.IsGraph() || hasDigit(line.Text)) {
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
	r.notice(header, "a header, with "+order)
	return true
}
