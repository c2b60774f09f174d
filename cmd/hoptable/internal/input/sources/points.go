package sources

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/input/pairs"
	"example.com/hoptable/internal/records"
)

// addPoints adds the points of a spec such as "47.14,9.52;47.17,9.51".
func (l *list) addPoints(spec string) error {
	numbers := strings.FieldsFunc(spec, func(r rune) bool { return strings.ContainsRune(`,; "`, r) })
	if len(numbers)%2 != 0 {
		return errors.New("write points as LAT,LON with ; between them, or give a file as @FILE")
	}
	for point := range slices.Chunk(numbers, 2) {
		x, err := l.Check.Point(records.Place{Lon: 1}, point)
		if err == nil {
			l.spans = append(l.spans, Span{x, x, 1})
		} else if err := l.skip(strings.Join(point, ","), 1, err); err != nil {
			return err
		}
	}
	return nil
}

// readPoints reads a table with columns of coordinates, or GeoJSON.
func (l *list) readPoints(in *records.Scanner) error {
	t, err := pointTable(in)
	if err != nil {
		return err
	}
	place, err := t.Place(int(l.Side))
	if err != nil {
		return err
	}
	column, err := l.nameColumn(t, place)
	if err != nil {
		return err
	}
	if err := l.findSums(t); err != nil {
		return err
	}
	for _, note := range t.Dropped() {
		l.noticef("%s: %s", in.Name(), note)
	}
	t.Needed = []int{place.Lat, place.Lon}
	for number := 1; ; number++ {
		line, row, err := t.Row()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil && !errors.Is(err, records.ErrMissing) {
			return err
		}
		name := strconv.Itoa(number)
		if column >= 0 {
			name = records.Field(row, column)
		}
		if name == "" && records.Field(row, place.Lat) != "" {
			return in.Errorf(line, "point %d has no %s: fill that in, or choose another column with %s", number, t.Describe("", column), l.flag())
		}
		if err := l.addPoint(name, place, row); err != nil {
			return &records.Error{File: in.Name(), Line: line, Reason: fmt.Sprintf("point %s: %v", records.Quote(name), err), Cause: err}
		}
		l.sums.commas = l.sums.commas || strings.Contains(records.Field(row, place.Lat), ",")
		l.keepSums(line, row)
	}
}

func pointTable(in *records.Scanner) (*records.Table, error) {
	if in.IsJSON() {
		return in.Features()
	}
	return in.Table(records.Search{Knows: func(names []string) bool { return len(records.Places(names)) > 0 }})
}

// nameColumn returns the column that names the points, or -1.
func (l *list) nameColumn(t *records.Table, place records.Place) (int, error) {
	role := records.Role{What: "the points' names", Option: l.flag(), Choice: l.Column}
	_, isTrip := records.Trip(records.Places(t.Names))
	if isTrip {
		role.Known = records.SideName(int(l.Side))
	}
	is := func(word string) func(string) bool {
		return func(name string) bool { return strings.EqualFold(name, word) }
	}
	role.Known = append(role.Known, is("id"), is("name"), records.IsFeatureID)
	column, err := t.Column(role)
	if err != nil || column >= 0 || isTrip {
		return column, err
	}
	return t.PointID(place), nil
}

func (l *list) addPoint(name string, place records.Place, row []string) error {
	isGap := func(column int) bool { return records.Field(row, column) == "" || records.IsMissing(row[column]) }
	if isGap(place.Lat) || isGap(place.Lon) {
		return l.skip(name, 1, fmt.Errorf("%w: a coordinate is missing", bfs.ErrState))
	}
	x, err := l.Check.Point(place, row)
	if err != nil {
		return l.skip(name, 1, err)
	}
	l.spans, l.names = append(l.spans, Span{x, x, 1}), append(l.names, name)
	return pairs.CheckName(name)
}
