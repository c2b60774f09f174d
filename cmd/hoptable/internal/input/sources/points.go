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
	"example.com/hoptable/table"
)

// A Locator returns the place of each point, and tells skip of those that have none.
type Locator func(points []bfs.State, skip func(*table.PlaceError)) ([]table.Place, error)

// A point is one that has been read, and is yet to be added to the list.
type point struct {
	name  string
	line  records.Line
	row   []string // if it has numbers to add up
	state bfs.State
	place table.Place
	err   error
}

// locate finds the places of all points at once, which is many times faster than one by one.
func (l *list) locate(points []point) error {
	if l.Locate == nil {
		return nil
	}
	var states []bfs.State
	var read []*point
	for i := range points {
		if p := &points[i]; p.err == nil {
			states, read = append(states, p.state), append(read, p)
		}
	}
	places, err := l.Locate(states, func(e *table.PlaceError) { read[e.Index].err = e.Err })
	for i, place := range places {
		read[i].place = place
	}
	return err
}

// addPoint adds a point, or skips it, or says why it can do neither.
func (l *list) addPoint(p *point) error {
	if p.err != nil {
		return l.skip(p.name, 1, p.err)
	}
	l.spans, l.places = append(l.spans, Span{p.state, p.state, 1}), append(l.places, p.place)
	return nil
}

// addPoints adds the points of a spec such as "47.14,9.52;47.17,9.51".
func (l *list) addPoints(spec string) error {
	numbers := strings.FieldsFunc(spec, func(r rune) bool { return strings.ContainsRune(`,; "`, r) })
	if len(numbers)%2 != 0 {
		return errors.New("write points as LAT,LON with ; between them, or give a file as @FILE")
	}
	var points []point
	for degrees := range slices.Chunk(numbers, 2) {
		p := point{name: strings.Join(degrees, ",")}
		p.state, p.err = pairs.Point(records.Place{Lon: 1}, degrees)
		points = append(points, p)
	}
	err := l.locate(points)
	for i := 0; i < len(points) && err == nil; i++ {
		err = l.addPoint(&points[i])
	}
	return err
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
	points, err := l.readRows(in, t, place, column)
	if err != nil {
		return err
	}
	if err := l.locate(points); err != nil {
		return err
	}
	for i := range points {
		p := &points[i]
		err := l.addPoint(p)
		if p.err == nil {
			l.names, err = append(l.names, p.name), pairs.CheckName(p.name)
		}
		if err != nil {
			reason := fmt.Sprintf("point %s: %v", records.Quote(p.name), err)
			return &records.Error{File: in.Name(), Line: p.line, Reason: reason, Cause: err}
		}
		l.keepSums(p.line, p.row)
	}
	return nil
}

// readRows returns the point of each row, under its name in a column or else its number.
func (l *list) readRows(
	in *records.Scanner, t *records.Table, place records.Place, column int,
) (points []point, _ error) {
	for {
		line, row, err := t.Row()
		if errors.Is(err, io.EOF) {
			return points, nil
		}
		if err != nil && !errors.Is(err, records.ErrMissing) {
			return nil, err
		}
		number := len(points) + 1
		p := point{name: records.Field(row, column), line: line}
		if column < 0 {
			p.name = strconv.Itoa(number)
		}
		if p.name == "" && records.Field(row, place.Lat) != "" {
			return nil, in.Errorf(line, "point %d has no %s: fill that in, or choose another column with %s",
				number, t.Describe("", column), l.flag())
		}
		if l.Sum != nil {
			p.row = row
		}
		p.state, p.err = rowPoint(place, row)
		l.sums.commas = l.sums.commas || strings.Contains(records.Field(row, place.Lat), ",")
		points = append(points, p)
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

func rowPoint(place records.Place, row []string) (bfs.State, error) {
	isGap := func(column int) bool { return records.Field(row, column) == "" || records.IsMissing(row[column]) }
	if isGap(place.Lat) || isGap(place.Lon) {
		return 0, fmt.Errorf("%w: a coordinate is missing", bfs.ErrState)
	}
	return pairs.Point(place, row)
}
