package points

import (
	"slices"

	"example.com/hoptable/internal/records"
)

// OptColumns is the option that chooses the columns of a list's points.
var OptColumns = records.Option{Name: "PointColumns"}

// splitChoice returns the columns that a user's choice names. One name may have a comma in it.
func splitChoice(choice string, names []string) []string {
	if records.HasName(names, choice) {
		return []string{choice}
	}
	chosen, _ := records.Comma.SplitFilled(choice, nil)
	return chosen
}

// hasChosen reports whether a header has all the columns of a choice, and one of them by name.
func hasChosen(names []string, choice string) bool {
	named := slices.DeleteFunc(splitChoice(choice, names), records.IsDigits)
	isAbsent := func(name string) bool { return !records.HasName(names, name) }
	return len(named) > 0 && !slices.ContainsFunc(named, isAbsent)
}

// chooseList returns the columns of a list: those that the user chose, or else the only likely ones.
func chooseList(t *records.Table, choice string, side int) (Columns, error) {
	if choice != "" {
		chosen := splitChoice(choice, t.Names)
		if len(chosen) != 1 && len(chosen) != 2 {
			return Columns{}, t.Refusef("%v takes two columns as LAT,LON, or one that holds whole points", OptColumns)
		}
		return choose(t, OptColumns, chosen)
	}
	if t.IsShifted() {
		return Columns{}, errShifted(t, OptColumns)
	}
	found := findList(t, side)
	switch {
	case len(found) == 1:
		return found[0], nil
	case len(found) > 1:
		return Columns{}, t.Refusef("the points could be %s, or %s: choose with %v",
			t.Describe(" and ", found[0].List()...), t.Describe(" and ", found[1].List()...), OptColumns)
	}
	if len(t.Rows) > 0 {
		if column := slices.IndexFunc(t.Rows[0], isPoint); t.Name(column) != "" {
			return Columns{}, t.Refusef("%s could be LAT,LON or LON,LAT: call it lat_lon or lon_lat, "+
				"or take it as the first with %v", t.Describe("", column), OptColumns.With(t.Name(column)))
		}
	}
	return Columns{}, t.Refusef("a list of points needs a header with columns called lat and lon, X and Y, or one "+
		"with WKT: choose others, by name or number, with %v", OptColumns.With("LAT,LON"))
}

func errShifted(t *records.Table, option records.Option) error {
	return t.Refusef("the rows have one field more than this header: name every column, a row index too, "+
		"or choose by number with %v", option)
}

// choose returns the one or two columns that the user chose with an option.
func choose(t *records.Table, option records.Option, chosen []string) (Columns, error) {
	var columns []int
	for _, name := range chosen {
		column, err := t.Column(records.Role{What: "a coordinate", Option: option, Choice: name})
		if err != nil {
			return Columns{}, err
		}
		columns = append(columns, column)
	}
	if last := slices.Max(columns); last >= t.Width {
		return Columns{}, t.Refusef("%v: there is no column %d", option, last+1)
	}
	if len(columns) == 1 {
		return inOne(columns[0], t.Name(columns[0])), nil
	}
	for i, column := range columns {
		if _, isLat, ok := axis(degreeAxis(), t.Name(column)); ok && isLat != (i == 0) || columns[0] == columns[1] {
			return Columns{}, t.Refusef("%v has %s in the wrong place: a latitude comes before its longitude",
				option, t.Describe("", column))
		}
	}
	stem, _, _ := axis(degreeAxis(), t.Name(columns[0]))
	return Columns{Lat: columns[0], Lon: columns[1], stem: stem}, nil
}

// HasTrip reports whether the names of a table's columns point to one choice of a source and a target.
func HasTrip(t *records.Table) bool {
	_, ok := findTrip(t)
	return ok
}

// Trip returns the columns of pairs, which every row must then fill. The user's choice is nil, or the
// source's columns and then the target's, with one or two for each.
func Trip(t *records.Table, chosen []string) (trip [2]Columns, err error) {
	var known bool
	switch {
	case chosen != nil:
		for side := 0; side < 2 && err == nil; side++ {
			half := len(chosen) / 2
			trip[side], err = choose(t, records.OptColumns, chosen[side*half:][:half])
		}
		if err == nil && slices.ContainsFunc(trip[0].List(), trip[1].has) {
			err = t.Refusef("%v chooses one column twice", records.OptColumns)
		}
	case t.IsShifted():
		err = errShifted(t, records.OptColumns)
	default:
		if trip, known = findTrip(t); !known {
			const format = "pairs of points need columns such as from_lat, from_lon, to_lat and to_lon: " +
				"name them so, or choose four in that order, or two with whole points, with %v"
			err = t.Refusef(format, records.OptColumns)
		}
	}
	t.Needed = append(trip[0].List(), trip[1].List()...)
	return trip, err
}

func (c Columns) has(column int) bool { return column == c.Lat || column == c.Lon }
