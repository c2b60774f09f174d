package pairs

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/input/points"
	"example.com/hoptable/internal/records"
	"example.com/hoptable/table"
)

// The marks in a row of [Reader.Rows]. No text has them.
const (
	nameBreak  = "\x00" // between the names of the points, and before the pair's own id if it has one
	cellsBreak = "\x01" // before each cell, if the reader keeps the other columns
)

// A Label is what a row of [Reader.Rows] says of a pair of points.
type Label struct {
	Source, Target string // their names, or ""
	ID             string
	HasID          bool
	cells          string
}

// ParseLabel reads such a row.
func ParseLabel(row string) (l Label) {
	row, l.cells, _ = strings.Cut(row, cellsBreak)
	l.Source, row, _ = strings.Cut(row, nameBreak)
	l.Target, l.ID, l.HasID = strings.Cut(row, nameBreak)
	return l
}

// Row returns all cells of the pair's row, after [Reader.KeepOthers].
func (l Label) Row() records.SparseRow { return records.Sparse(strings.Split(l.cells, cellsBreak)) }

// Names returns those of a pair's points, given its row from [Reader.Rows].
func Names(row string) (source, target string) {
	l := ParseLabel(row)
	return l.Source, l.Target
}

// label returns the row to keep of a pair, which is "" if it has no cells or they say nothing of it.
func (t *trip) label(cells []string) string {
	if cells == nil || max(t.names[0], t.names[1], t.id) < 0 && !t.keepsOthers {
		return ""
	}
	label := records.Field(cells, t.names[0]) + nameBreak + records.Field(cells, t.names[1])
	if t.id >= 0 {
		label += nameBreak + records.Field(cells, t.id)
	}
	if t.keepsOthers {
		label += cellsBreak + strings.Join(cells, cellsBreak)
	}
	return label
}

// KeepOthers makes the Reader keep all cells of a table of points, and returns the columns that an answer
// does not show anyway. For another input it returns nil. It comes before the first Read, and waits for
// the first line.
func (r *Reader) KeepOthers() (*points.Others, error) {
	if err := r.startOnce(); r.trip == nil {
		if errors.Is(err, io.EOF) {
			err = nil
		}
		return nil, err
	}
	t := r.columns
	r.trip.keepsOthers = true
	var sample []records.SparseRow
	for _, row := range t.Rows {
		sample = append(sample, records.Sparse(row))
	}
	own := slices.Concat(t.Needed, r.trip.names[:], []int{r.trip.id})
	others := points.NewOthers(t, own, sample, r.hasDecimalComma())
	return others, r.in.CheckText(records.Line{Number: t.Header.Number}, t.Header.Text)
}

// Lines returns the number of the line of each pair of the last Read, if they are points,
// which may yet turn out to be far from a road. The next Read overwrites the slice.
func (r *Reader) Lines() []int { return r.lines }

// LineError returns an error about one of those lines.
func (r *Reader) LineError(line int, err error) *records.Error {
	return &records.Error{File: r.in.Name(), Line: records.Line{Number: line}, Reason: err.Error(), Cause: err}
}

// A trip is the columns of pairs of points.
type trip struct {
	places      [2]points.Columns
	names       [2]int // -1 for none
	id          int    // the column that names the pair, or -1
	keepsOthers bool
	good        int // lines since the last that readTrips could not read
}

func (r *Reader) knows(names []string) bool {
	if chosen := r.opts.Coordinates; chosen != nil && !records.IsDigits(chosen[0]) {
		return records.HasName(names, chosen[0])
	}
	return r.opts.Columns.AreIn(names) || r.onRoads && points.AreNamed(names)
}

// hasTrip reports whether a table's points are in columns of their own. Otherwise they are written
// LAT,LON, as any state is by its name.
func (r *Reader) hasTrip(t *records.Table) bool {
	switch {
	case !r.onRoads || t.Width == 0:
		return false
	case r.opts.Coordinates != nil:
		return true
	case t.Names == nil:
		return len(t.Rows) > 0 && t.Width >= 4
	}
	return points.AreNamed(t.Names) || points.HasTrip(t) || slices.ContainsFunc(t.Names, records.IsCoordinate)
}

func (r *Reader) findTrip(t *records.Table) error {
	places, err := points.Trip(t, r.opts.Coordinates)
	if err != nil {
		return err
	}
	if err := cmp.Or(places[0].CheckDegrees(r.in, t), places[1].CheckDegrees(r.in, t)); err != nil {
		return err
	}
	trip := &trip{places: places, id: slices.IndexFunc(t.Names, records.Called("id", "tripid"))}
	for side, word := range []string{"source", "target"} {
		flag := records.Option{Name: "--" + word + "-column"}
		what := "the " + word + "'s name"
		role := records.Role{What: what, Option: flag, Choice: r.opts.Names[side], Known: points.SideName(side)}
		trip.names[side], err = t.Column(role)
		if err != nil && (role.Choice != "" || r.opts.Named) {
			return err
		}
		if role.Choice == "" && slices.Contains(t.Needed, trip.names[side]) { // such as "origin", with whole points
			trip.names[side] = -1
		}
	}
	r.columns, r.trip = t, trip
	r.ends = records.Ends{Source: slices.Min(t.Needed), Target: slices.Max(t.Needed)}
	return nil
}

func (r *Reader) pointPair(row []string) (table.Pair, error) {
	var ends [2]bfs.State
	for side, place := range r.trip.places {
		x, err := place.Point(row)
		if name := records.Field(row, r.trip.names[side]); err != nil && name != "" {
			err = fmt.Errorf("%s: %w", records.Quote(name), err)
		}
		if err != nil {
			return table.Pair{}, err
		}
		ends[side] = x
	}
	return table.Pair{Source: ends[0], Target: ends[1]}, r.checkShown(row)
}

// checkShown refuses a cell that the answer would show, if it would not stay as it is in every format.
func (r *Reader) checkShown(row []string) error {
	if !r.opts.Named {
		return nil
	}
	for i, cell := range row {
		isShown := r.trip.keepsOthers || i == r.trip.id || i == r.trip.names[0] || i == r.trip.names[1]
		if isShown && !utf8.ValidString(cell) {
			return fmt.Errorf("%s %s", records.Quote(cell), notUTF8)
		}
	}
	return nil
}

const notUTF8 = "is not UTF-8: save the file as UTF-8, or name its encoding, as in --encoding windows-1252"
