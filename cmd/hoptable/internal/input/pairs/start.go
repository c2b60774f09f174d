package pairs

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/input/geojson"
	"example.com/hoptable/internal/records"
)

// maxCounted is the largest count recognized above one number a line. That form
// can be told from plain numbers only by reading it to its end.
const maxCounted = 100_000

// start works out the form of the input from its first lines. It reads beyond
// the first only if that is no pair, so nobody waits for an answer meanwhile.
func (r *Reader) start() error {
	if r.onRoads {
		if err := geojson.RefuseAsPairs(r.in); err != nil {
			return err
		}
	}
	if err := r.findColumns(); err != nil || r.columns != nil {
		return err
	}
	first, err := r.in.Record()
	if err != nil {
		return err
	}
	r.margin = len(first.Text) - len(strings.TrimLeft(first.Text, ",;|"))
	text, lone := r.lone(first)
	switch {
	case r.isPair(first):
		if !r.space.IsGraph() && records.OneOrTwo(first.Text) {
			const reason = "this could be one number or a pair: " +
				"remove the separator, or add a header such as source,target"
			return r.in.Fatalf(first, reason)
		}
	case isScenarioVersion(first):
		if _, _, r.scenario = r.space.Map(); !r.scenario {
			const reason = "this is a scenario, which needs its map: give that with --graph, or a table of it"
			return r.in.Fatalf(first, reason)
		}
		return nil
	case r.onRoads && r.isSingle(first):
		const reason = "this is one point, and no pair: " +
			"write LAT,LON LAT,LON, or a table with from_lat, from_lon, to_lat and to_lon"
		return r.in.Fatalf(first, reason)
	case r.isSingle(first):
		if !lone {
			text = unpadded(first)
		}
		return r.startWithLone(first, text, !lone)
	}
	r.in.Unread(first)
	return nil
}

// findColumns reads past a header. Without that or a choice of the user's, the
// lines have no columns, and each is split as it can be.
func (r *Reader) findColumns() error {
	t, err := r.in.Table(records.Search{
		Knows:   r.knows,
		IsRow:   func(line records.Line) bool { return r.isPair(line) || r.isSingle(line) || isScenarioVersion(line) },
		IsDatum: func(cell string) bool { return r.onRoads && geojson.IsWKT(cell) },
		IsTypo: func(line records.Line) bool {
			return r.space.IsGraph() && !records.IsHeader(line.Text) || strings.ContainsAny(line.Text, "0123456789")
		},
	})
	if err != nil {
		return err
	}
	r.delimiter = t.Delimiter
	for _, note := range t.Dropped() {
		r.noticef("%s", note)
	}
	if r.hasTrip(t) {
		return r.findTrip(t)
	}
	if r.opts.Names != [2]string{} && t.Width > 0 {
		const reason = "--source-column and --target-column name points, and this has no columns of coordinates: " +
			"choose the pair with --columns"
		return r.in.Fatalf(t.Header, reason)
	}
	if t.Names == nil && (r.opts.Columns[0] == "" || t.Width < 2) {
		return nil
	}
	if r.ends, err = t.Ends(r.opts.Columns, -1); err != nil {
		return err
	}
	r.columns = t
	if r.opts.Columns[0] == "" && (len(t.Names) > 2 || !r.opts.Columns.AreIn(t.Names)) {
		r.noticef("took %s as the source and the target", t.Describe(" and ", r.ends.Source, r.ends.Target))
	}
	return nil
}

func (r *Reader) noticef(format string, args ...any) {
	if r.opts.Notice != nil {
		r.opts.Notice(r.in.Name() + ": " + fmt.Sprintf(format, args...))
	}
}

func (r *Reader) isPair(line records.Line) bool {
	_, err := r.freePair(r.content(line))
	return err == nil
}

// isSingle reports whether a line is one state, or a count.
func (r *Reader) isSingle(line records.Line) bool {
	text, ok := r.lone(line)
	_, err := State(r.space, text, records.Space)
	return ok && (err == nil || records.IsDigits(text)) || records.IsDigits(unpadded(line))
}

// unpadded undoes a spreadsheet's padding of a count to the width of the pairs.
func unpadded(line records.Line) string { return strings.TrimRight(line.Text, ",;|\t ") }

// startWithLone handles a first line with one field: a count, or a source.
func (r *Reader) startWithLone(first records.Line, text string, padded bool) error {
	count, notCount := records.Integer(text, records.Space)
	second, err := r.in.Record()
	if errors.Is(err, io.EOF) {
		r.oneALine = r.opts.Target != nil && !padded
		if r.oneALine || notCount != nil || count != 0 || padded {
			r.in.Unread(first)
		}
		return nil
	}
	if err != nil {
		return err
	}
	r.in.Unread(second)
	_, lone := r.lone(second)
	r.oneALine = lone && !padded
	isCount := notCount == nil && count >= 0 && (!padded || !r.isSingle(second))
	if isCount && r.oneALine {
		isCount = r.opts.Target == nil && r.isFollowedBy(2*count)
	}
	if !isCount {
		r.in.Unread(first)
		return nil
	}
	r.countLine, r.count = first, count
	if r.oneALine {
		return nil
	}
	return r.findColumns()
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

// NamesState reports whether a line that starts as a comment does is data, since
// its first field is a node such as #go.
func NamesState(space *bfs.Space, line records.Line) bool {
	return space.IsGraph() && slices.ContainsFunc(records.Delimiters, func(d records.Delimiter) bool {
		fields, _ := d.Split(line.Text, nil)
		_, err := State(space, records.Field(fields, 0), d)
		return err == nil
	})
}

// isLabelled reports whether a comment may be a row with a label such as #1.
func (r *Reader) isLabelled(line records.Line) bool {
	return r.columns != nil && min(r.ends.Source, r.ends.Target) > 0 && r.columns.IsMarkedRow(line)
}
