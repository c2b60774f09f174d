package pairs

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/roads"
	"example.com/hoptable/internal/records"
	"example.com/hoptable/table"
)

// NameBreak stands between the names of a pair's points in [Reader.Rows], and before the
// pair's own id if it has one. No text has it.
const NameBreak = "\x00"

// Names returns those of a pair's points, given its row from [Reader.Rows].
func Names(row string) (source, target string) {
	source, rest, _ := strings.Cut(row, NameBreak)
	target, _, _ = strings.Cut(rest, NameBreak)
	return source, target
}

// Point reads a point from a row.
func Point(place records.Place, row []string) (bfs.State, error) {
	lat, lon, err := place.Degrees(row)
	if err != nil {
		return 0, err
	}
	return roads.Point(lat, lon)
}

// Lines returns the number of the line of each pair of the last Read, if they are points,
// which may yet turn out to be far from a road. The next Read overwrites the slice.
func (r *Reader) Lines() []int { return r.lines }

// LineError returns an error about one of those lines.
func (r *Reader) LineError(line int, err error) *records.Error {
	return &records.Error{File: r.in.Name(), Line: records.Line{Number: line}, Reason: err.Error(), Cause: err}
}

// CheckName refuses the name of a point if it would not stay as it is in every format.
func CheckName(name string) error {
	if !utf8.ValidString(name) {
		return fmt.Errorf("the name %s is not UTF-8: save the file as UTF-8", records.Quote(name))
	}
	return nil
}

// A trip is the columns of pairs of points.
type trip struct {
	places [2]records.Place
	names  [2]int // -1 for none
	id     int    // the column that names the pair, or -1
	good   int    // lines since the last that readTrips could not read
}

func (r *Reader) knows(names []string) bool {
	if chosen := r.opts.Coordinates; chosen != nil && !records.IsDigits(chosen[0]) {
		return records.HasName(names, chosen[0])
	}
	return r.opts.Columns.AreIn(names) || r.onRoads && len(records.Places(names)) > 0
}

// hasCoordinates reports whether a table's points have two columns each. Otherwise they
// are written LAT,LON, as any state is by its name.
func (r *Reader) hasCoordinates(t *records.Table) bool {
	if !r.onRoads || r.opts.Columns[0] != "" || t.Width == 0 {
		return false
	}
	if r.opts.Coordinates != nil || records.Places(t.Names) != nil || slices.ContainsFunc(t.Names, records.IsCoordinate) {
		return true
	}
	return t.Names == nil && len(t.Rows) > 0 && t.Width >= 4
}

func (r *Reader) findTrip(t *records.Table) error {
	places, err := t.Trip(r.opts.Coordinates)
	if err != nil {
		return err
	}
	r.columns, r.trip = t, &trip{places: places, id: slices.IndexFunc(t.Names, records.Called("id", "tripid"))}
	r.ends = records.Ends{Source: slices.Min(t.Needed), Target: slices.Max(t.Needed)}
	for side, word := range []string{"source", "target"} {
		flag := records.Option{Name: "--" + word + "-column"}
		what := "the " + word + "'s name"
		role := records.Role{What: what, Option: flag, Choice: r.opts.Names[side], Known: records.SideName(side)}
		r.trip.names[side], err = t.Column(role)
		if err != nil && (role.Choice != "" || r.opts.Named) {
			return err
		}
	}
	return nil
}

func (r *Reader) pointPair(row []string) (table.Pair, error) {
	var ends [2]bfs.State
	for side, place := range r.trip.places {
		name := records.Field(row, r.trip.names[side])
		x, err := Point(place, row)
		if err != nil && name != "" {
			err = fmt.Errorf("%s: %w", records.Quote(name), err)
		}
		if r.opts.Named {
			err = cmp.Or(err, CheckName(name))
		}
		if err != nil {
			return table.Pair{}, err
		}
		ends[side] = x
	}
	p := table.Pair{Source: ends[0], Target: ends[1]}
	if r.opts.Named {
		return p, CheckName(records.Field(row, r.trip.id))
	}
	return p, nil
}
