package points

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"example.com/hoptable/cmd/hoptable/internal/input/geojson"
	"example.com/hoptable/internal/records"
)

// This file finds the columns that hold points, when the user has not chosen them.

// The names of axes. The groups are the words before, the word for the latitude, and the words after.
var (
	degreeAxis = records.Pattern(`^(.*?)(?:(latitud(?:e|ine)?|lat)|longitud(?:e|ine)?|long|lng|lon)\b(.*)$`)
	planeAxis  = records.Pattern(`^(|.*? )(?:(y|northing)|x|easting)(?:coord[a-z]*)?\b(.*)$`)
)

// axis returns the rest of a name that has an axis in it.
func axis(pattern *regexp.Regexp, name string) (stem string, isLat, ok bool) {
	m := pattern.FindStringSubmatch(strings.Join(records.Words(name), " "))
	if m == nil {
		return "", false, false
	}
	return strings.Join(strings.Fields(m[1]+" "+m[3]), " "), m[2] != "", true
}

// maxFound bounds the choices that are weighed against each other.
const maxFound = 20

// byAxes returns each latitude with the longitude whose name is otherwise the same.
func byAxes(pattern *regexp.Regexp, names []string) (found []Columns) {
	var lats []Columns
	lons := map[string][]int{}
	for i, name := range names[:min(len(names), records.MaxColumns)] {
		switch stem, isLat, ok := axis(pattern, name); {
		case isLat:
			lats = append(lats, Columns{Lat: i, stem: stem})
		case ok && len(lons[stem]) < maxFound:
			lons[stem] = append(lons[stem], i)
		}
	}
	for _, c := range lats {
		for _, c.Lon = range lons[c.stem] {
			found = append(found, c)
		}
	}
	return found
}

// byCells returns the columns in which most cells are plainly whole points.
func byCells(t *records.Table) (found []Columns) {
	for i, name := range t.Names[:min(len(t.Names), records.MaxColumns)] {
		cells := slices.DeleteFunc(records.Cells(t.Rows, i), isGap)
		filled := len(cells)
		hasOrder := bothAxes().MatchString(strings.Join(records.Words(name), " "))
		cells = slices.DeleteFunc(cells, func(cell string) bool {
			return !isPoint(cell) || !hasOrder && mayBeSwapped(cell)
		})
		if 2*len(cells) > filled {
			found = append(found, inOne(i, name))
		}
	}
	return found
}

var twoDecimals = records.Pattern(`^\(?\s*[+-]?\d{1,3}\.\d+\s*,\s*[+-]?\d{1,3}\.\d+\s*\)?$`)

// isPoint knows a cell that holds a whole point, and could hardly be anything else.
func isPoint(cell string) bool { return geojson.IsWKT(cell) || twoDecimals().MatchString(cell) }

// mayBeSwapped reports whether the two numbers in a cell are so alike that one map could have the point
// in either order, as a map of Egypt has 30.0,31.2. Elsewhere the wrong order is far from every road.
func mayBeSwapped(cell string) bool {
	const alike = 10 // degrees
	first, second, _ := halves(cell)
	p, err := degrees(first, second)
	return err == nil && math.Abs(p.Lat-p.Lon) < alike
}

// ranked returns the columns that could hold a table's points, in groups with the surest first. Latitudes
// and longitudes come before whole points, and those before X and Y. Projected coordinates come last.
func ranked(t *records.Table) [][]Columns {
	var inDegrees, projected [][]Columns
	for _, found := range [][]Columns{byAxes(degreeAxis(), t.Names), byCells(t), byAxes(planeAxis(), t.Names)} {
		found = found[:min(len(found), maxFound)]
		usable := slices.DeleteFunc(slices.Clone(found), func(c Columns) bool { return c.areProjected(t.Rows) })
		if len(usable) > 0 {
			inDegrees = append(inDegrees, usable)
		} else if len(found) > 0 {
			projected = append(projected, found)
		}
	}
	return append(inDegrees, projected...)
}

func (c Columns) areProjected(rows [][]string) bool {
	var s survey
	for _, row := range rows {
		s.add(c.position(row))
	}
	return s.isProjected()
}

// asTrip returns the source's and the target's among some columns, if their names point to one choice.
func asTrip(found []Columns) (trip [2]Columns, ok bool) {
	var names []string
	for _, c := range found {
		words := slices.DeleteFunc(strings.Fields(c.stem), isPointWord)
		names = append(names, strings.Join(words, " ")+" node")
	}
	ends, ok := records.OnlyEnds(names)
	if !ok {
		return trip, false
	}
	trip = [2]Columns{found[ends.Source], found[ends.Target]}
	trip[0].ofTrip, trip[1].ofTrip = true, true
	return trip, true
}

// isPointWord knows the words that say no more than that a column has points.
func isPointWord(word string) bool {
	return records.IsCoordinate(word) || slices.Contains([]string{"point", "coord", "coords", "coordinates"}, word)
}

// findTrip returns the surest columns of a source and a target.
func findTrip(t *records.Table) (trip [2]Columns, ok bool) {
	for _, found := range ranked(t) {
		if trip, ok = asTrip(found); ok {
			break
		}
	}
	return trip, ok
}

// findList returns the likeliest columns of a list: those of its side in a table of trips, or else those
// that are called just lat and lon, or else all of the surest kind.
func findList(t *records.Table, side int) []Columns {
	groups := ranked(t)
	if groups == nil {
		return nil
	}
	if trip, ok := asTrip(groups[0]); ok {
		return trip[side:][:1]
	}
	if bare := slices.DeleteFunc(slices.Clone(groups[0]), func(c Columns) bool { return c.stem != "" }); len(bare) > 0 {
		return bare
	}
	return groups[0]
}

// Named returns the columns of a list by their names alone, if those point to one choice.
func Named(names []string, side int) (Columns, bool) {
	if found := findList(&records.Table{Names: names}, side); len(found) == 1 {
		return found[0], true
	}
	return Columns{}, false
}

// AreNamed reports whether some names are those of two axes, and so a header.
func AreNamed(names []string) bool {
	return byAxes(degreeAxis(), names) != nil || byAxes(planeAxis(), names) != nil
}
