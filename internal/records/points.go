package records

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A Place is the two columns that hold a point.
type Place struct {
	Lat, Lon int
	stem     string // the rest of their names, such as "from"
}

var axisWord = Pattern(`^(.*?)(?:(latitude|lat)|longitude|long|lng|lon)\b(.*)$`)

// Places returns each latitude with the longitude whose name is otherwise the same.
func Places(names []string) (places []Place) {
	var lats []Place
	lons := map[string][]int{}
	for i, name := range names[:min(len(names), maxColumns)] {
		m := axisWord().FindStringSubmatch(strings.Join(Words(name), " "))
		if m == nil {
			continue
		}
		stem := strings.Join(strings.Fields(m[1]+m[3]), " ")
		if m[2] != "" {
			lats = append(lats, Place{Lat: i, stem: stem})
		} else {
			lons[stem] = append(lons[stem], i)
		}
	}
	for _, lat := range lats {
		for _, lon := range lons[lat.stem] {
			places = append(places, Place{lat.Lat, lon, lat.stem})
		}
	}
	return places
}

// Trip returns the places of the source and the target, if the names point to one choice.
func Trip(places []Place) (trip [2]Place, ok bool) {
	var names []string
	for _, p := range places[:min(len(places), maxTitles)] {
		names = append(names, p.stem+" node")
	}
	found := findEnds(names)
	if len(found) != 1 {
		return trip, false
	}
	return [2]Place{places[found[0].Source], places[found[0].Target]}, true
}

// Place chooses the coordinates of a list: those of its side in a table of trips, or
// else those that are called just lat and lon, or else the only ones.
func (t *Table) Place(side int) (Place, error) {
	if t.features != nil {
		return Place{Lat: t.Width + 1, Lon: t.Width}, nil
	}
	places := Places(t.Names)
	if t.shifted {
		return Place{}, t.refusef("the rows have one field more than this header: name every column, a row index too")
	}
	if trip, ok := Trip(places); ok {
		return trip[side], nil
	}
	bare := slices.DeleteFunc(slices.Clone(places), func(p Place) bool { return p.stem != "" })
	if len(bare) > 0 {
		places = bare
	}
	switch len(places) {
	case 0:
		return Place{}, t.refusef("a list of points needs a header with columns called lat and lon, " +
			"since either could come first")
	case 1:
		return places[0], nil
	}
	a, b := places[0], places[1]
	return Place{}, t.refusef("the points could be %s, or %s: call one pair of columns lat and lon",
		t.Describe(" and ", a.Lat, a.Lon), t.Describe(" and ", b.Lat, b.Lon))
}

// Trip chooses the coordinates of pairs, which every row must then fill. The user's
// choice is four columns, or nil.
func (t *Table) Trip(choice []string) (trip [2]Place, err error) {
	trip, known := Trip(Places(t.Names))
	t.Needed = []int{trip[0].Lat, trip[0].Lon, trip[1].Lat, trip[1].Lon}
	switch {
	case choice == nil && t.shifted:
		return trip, t.errShifted(OptColumns)
	case choice == nil && !known:
		return trip, t.refusef("pairs of points need columns such as from_lat, from_lon, to_lat and to_lon: "+
			"name them so, or choose four in that order with %v", OptColumns)
	case choice == nil:
		return trip, nil
	}
	for i, name := range choice {
		t.Needed[i], err = t.Column(Role{What: "a coordinate", Option: OptColumns, Choice: name})
		if err != nil {
			return trip, err
		}
		m := axisWord().FindStringSubmatch(strings.Join(Words(t.Name(t.Needed[i])), " "))
		if m != nil && (m[2] != "") != (i%2 == 0) || slices.Contains(t.Needed[:i], t.Needed[i]) {
			return trip, t.refusef("%v has %s in the wrong place: its order is from_lat,from_lon,to_lat,to_lon",
				OptColumns, t.Describe("", t.Needed[i]))
		}
	}
	return [2]Place{{Lat: t.Needed[0], Lon: t.Needed[1]}, {Lat: t.Needed[2], Lon: t.Needed[3]}}, nil
}

// SideName returns tests for the name of a column that names the points of one side of a
// trip, as from_id and origin do.
func SideName(side int) []func(string) bool {
	endsIn := func(word string) func(string) bool {
		return func(name string) bool {
			words := Words(name)
			return Side(name) == side && Field(words, len(words)-1) == word
		}
	}
	bare := [][]string{{"source", "from", "origin"}, {"target", "to", "destination"}}[side]
	return []func(string) bool{endsIn("id"), endsIn("name"), Called(bare...)}
}

// PointID returns the column that plainly names the points of a place, or -1. That is
// stop_id beside stop_lat, or else the only such column that tells the first rows apart.
func (t *Table) PointID(p Place) int {
	for _, last := range []string{"id", "name"} {
		if own := slices.IndexFunc(t.Names, Called(strings.ReplaceAll(p.stem, " ", "")+last)); own >= 0 {
			return own
		}
		found := t.Where(func(i int) bool {
			words, cells := Words(t.Name(i)), Cells(t.Rows, i)
			return Field(words, len(words)-1) == last && IsDistinct(cells) && !slices.Contains(cells, "")
		})
		if len(found) == 1 {
			return found[0]
		}
	}
	return -1
}

// Degrees reads the point in a row.
func (p Place) Degrees(row []string) (lat, lon float64, err error) {
	lat, errLat := Float(Field(row, p.Lat))
	lon, errLon := Float(Field(row, p.Lon))
	if err := cmp.Or(errLat, errLon); err != nil {
		return 0, 0, fmt.Errorf("want degrees, but %w", err)
	}
	return lat, lon, nil
}
