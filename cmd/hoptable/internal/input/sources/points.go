package sources

import (
	"errors"
	"slices"
	"strings"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/input/points"
	"example.com/hoptable/internal/records"
	"example.com/hoptable/table"
)

// A Locator returns the place of each point, and tells skip of those that have none.
type Locator func(points []bfs.State, skip func(*table.PlaceError)) ([]table.Place, error)

// locate finds the places of all points at once, which is many times faster than one by one. A point
// that has no place gets an error.
func (l *list) locate(all []points.Point) ([]table.Place, error) {
	if l.Locate == nil {
		return make([]table.Place, len(all)), nil
	}
	states, indexes := make([]bfs.State, 0, len(all)), make([]int, 0, len(all))
	for i := range all {
		if all[i].Err == nil {
			states, indexes = append(states, all[i].State), append(indexes, i)
		}
	}
	located, err := l.Locate(states, func(e *table.PlaceError) { all[indexes[e.Index]].Err = e.Err })
	if err != nil || len(located) == len(all) {
		return located, err
	}
	places := make([]table.Place, len(all))
	for i, place := range located {
		places[indexes[i]] = place
	}
	return places, nil
}

// addPoint adds a point, or skips it, or says why it can do neither.
func (l *list) addPoint(p *points.Point, place table.Place) error {
	if p.Err != nil {
		return l.skip(p.Name, 1, p.Err)
	}
	l.spans, l.places = append(l.spans, Span{p.State, p.State, 1}), append(l.places, place)
	return nil
}

// addPoints adds the points of a spec such as "47.14,9.52;47.17,9.51".
func (l *list) addPoints(spec string) error {
	numbers := strings.FieldsFunc(spec, func(r rune) bool { return strings.ContainsRune(`,; "`, r) })
	if len(numbers)%2 != 0 {
		return errors.New("write points as LAT,LON with ; between them, or give a file as @FILE")
	}
	all := make([]points.Point, len(numbers)/2)
	for i := range all {
		degrees := numbers[2*i:][:2]
		all[i].Name = strings.Join(degrees, ",")
		all[i].State, all[i].Err = points.Columns{Lon: 1}.Point(degrees)
	}
	places, err := l.locate(all)
	for i := 0; i < len(all) && err == nil; i++ {
		err = l.addPoint(&all[i], places[i])
	}
	return err
}

// readPoints reads a file of them.
func (l *list) readPoints(in *records.Scanner) (err error) {
	l.file, err = points.Read(in, points.Options{
		Side:    int(l.Side),
		Columns: l.PointColumns, MayLack: l.MayLackPointColumns,
		NameColumn: l.Column, NameOption: l.flag(),
		Keep: l.KeepRows || l.Sum != nil,
	})
	if err != nil {
		return err
	}
	if err := l.findSums(l.file.Table, l.file.DecimalComma); err != nil {
		return err
	}
	for _, notice := range l.file.Notices {
		l.noticef("%s", notice)
	}
	places, err := l.locate(l.file.Points)
	if err != nil {
		return err
	}
	if n := len(places); n > 0 { // a long list would be copied several times as it grows
		l.spans, l.places, l.names = slices.Grow(l.spans, n), slices.Grow(l.places, n), slices.Grow(l.names, n)
	}
	for i := range l.file.Points {
		p := &l.file.Points[i]
		if err := l.addPoint(p, places[i]); err != nil {
			return l.file.Refuse(p, err)
		}
		if p.Err == nil {
			l.names = append(l.names, p.Name)
			l.keepSums(p.Line, p.Row.Text)
		}
	}
	return nil
}
