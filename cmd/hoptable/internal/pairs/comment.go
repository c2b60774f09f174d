package pairs

import (
	"slices"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/records"
)

// NamesState reports whether a line that starts as a comment does is data, since
// its first field is a node such as #go.
func NamesState(space *bfs.Space, line records.Line) bool {
	return space.IsGraph() && slices.ContainsFunc(records.Delimiters, func(d records.Delimiter) bool {
		fields, _ := d.Split(line.Text, nil)
		return hasState(space, fields, 0, d)
	})
}

// LooksLikeRow reports whether a comment has the fields of a layout, which may be
// nil, and a state where one belongs. It may be a row with a label such as #1.
func LooksLikeRow(space *bfs.Space, l *records.Layout, comment records.Line) bool {
	if l == nil {
		return false
	}
	fields, _ := l.Delimiter.Split(comment.Text, nil)
	return (l.Check(fields) == nil || width(comment.Text, l.Delimiter) == l.Width) &&
		(hasState(space, fields, l.Source, l.Delimiter) || hasState(space, fields, l.Target, l.Delimiter))
}

func hasState(space *bfs.Space, fields []string, column int, d records.Delimiter) bool {
	if column >= len(fields) {
		return false
	}
	_, err := State(space, fields[column], d)
	return err == nil
}

// notComment reports whether a line that starts as a comment does is data, and
// gives notice of one that only looks so.
func (r *Reader) notComment(line records.Line) bool {
	switch text, _ := line.Comment(); {
	case NamesState(r.space, line):
		return true
	case !LooksLikeRow(r.space, r.layout, line):
		return false
	case r.keepsRows && text != "" && text[0] != ' ':
		return true
	}
	r.notice(line, "a comment, though it looks like a row")
	return false
}
