package pairs

import (
	"errors"
	"io"
	"strings"

	"example.com/hoptable/internal/records"
)

// maxCounted is the largest count recognized above one number a line. That form
// can be told from plain numbers only by reading it to its end.
const maxCounted = 100_000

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
	if isScenarioVersion(first) && !r.isData(first) {
		if _, _, r.scenario = r.space.Map(); !r.scenario {
			return r.in.Fatalf(first, "this is a scenario, which needs its map: give that with --graph, or a table of it")
		}
		return nil
	}
	r.margin = len(first.Text) - len(strings.TrimLeft(first.Text, ",;|"))
	if _, isHeader, _ := r.opts.Columns.Header(first.Text); len(comments) > 0 && !isHeader {
		// The columns hold even if the first pair is a bad one.
		if l, ok := r.opts.Columns.CommentedHeader(comments[len(comments)-1], first); ok {
			r.layout = &l
			r.in.Unread(first)
			return nil
		}
	}
	if !r.opts.Columns.Named() && r.fitColumns(first) {
		if r.layout == nil && !r.space.IsGraph() && records.OneOrTwo(first.Text) {
			return r.in.Fatalf(first, "this could be one number or a pair: remove the separator, or add a header such as source,target")
		}
		r.in.Unread(append(comments, first)...) // only now can a comment be seen to look like a row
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
			l.Width = max(width(line.Text, d), l.Source+1, l.Target+1)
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
		if r.oneALine = r.opts.Target != nil && !padded; r.oneALine || notCount != nil || count != 0 || padded {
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
	case notCount != nil || count < 0 || r.oneALine && (r.opts.Target != nil || !r.isFollowedBy(2*count)):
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
		if r.in.IsRecord(line) {
			lines = append(lines, line)
		}
	}
	r.in.Unread(lines...)
	return int64(len(lines)) == n
}
