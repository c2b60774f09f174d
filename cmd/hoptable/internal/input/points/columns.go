package points

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/roads"
	"example.com/hoptable/cmd/hoptable/internal/input/geojson"
	"example.com/hoptable/internal/records"
)

// Columns are those that hold a point. Lat and Lon are the same if one column holds it all.
type Columns struct {
	Lat, Lon int

	stem     string // the rest of their names, such as "from"
	lonFirst bool   // in one column, as its name says
	ofTrip   bool   // they are one end of the trips that a table lists
}

// inOne returns the Columns of a point in one column.
func inOne(column int, name string) Columns {
	words := strings.Join(records.Words(name), " ")
	c := Columns{Lat: column, Lon: column, stem: words}
	if order := bothAxes().FindStringSubmatch(words); order != nil {
		c.lonFirst = order[1] != ""
	}
	return c
}

var bothAxes = records.Pattern(`lat[a-z]* ?(?:lon|lng)|(lon|lng)[a-z]* ?lat`)

// List returns the one column, or the latitude's and the longitude's.
func (c Columns) List() []int { return slices.Compact([]int{c.Lat, c.Lon}) }

// Point reads the point in a row. The error wraps [bfs.ErrState] if the row lacks its point, or if
// that is not on the earth.
func (c Columns) Point(row []string) (bfs.State, error) { return state(c.position(row)) }

func state(p geojson.Position, err error) (bfs.State, error) {
	switch {
	case err == nil:
		return roads.Point(p.Lat, p.Lon)
	case errors.Is(err, geojson.ErrEmpty):
		return 0, fmt.Errorf("%w: %w", bfs.ErrState, err)
	}
	return 0, err
}

func (c Columns) position(row []string) (geojson.Position, error) {
	lat, lon := records.Field(row, c.Lat), records.Field(row, c.Lon)
	if c.Lat != c.Lon || isGap(lat) {
		return degrees(lat, lon)
	}
	if geojson.IsWKT(lat) {
		g, err := geojson.ParseWKT(lat)
		if err != nil {
			return geojson.Position{}, err
		}
		return g.Position()
	}
	first, second, ok := halves(lat)
	switch {
	case !ok:
		return geojson.Position{}, fmt.Errorf("%s is not a point: write LAT,LON in degrees, or WKT", records.Quote(lat))
	case c.lonFirst:
		return degrees(second, first)
	}
	return degrees(first, second)
}

// halves splits a cell such as "47.1, 9.5" or "(47.1, 9.5)".
func halves(cell string) (first, second string, ok bool) {
	first, second, ok = strings.Cut(strings.Trim(cell, "()"), ",")
	return strings.TrimSpace(first), strings.TrimSpace(second), ok && !strings.Contains(second, ",")
}

func degrees(lat, lon string) (p geojson.Position, _ error) {
	var errLat, errLon error
	p.Lat, errLat = records.Float(lat)
	p.Lon, errLon = records.Float(lon)
	switch err := cmp.Or(errLat, errLon); {
	case err == nil:
		return p, nil
	case isGap(lat), isGap(lon):
		return p, geojson.ErrEmpty
	default:
		return p, fmt.Errorf("want degrees, but %w", err)
	}
}

func (c Columns) hasDecimalComma(row []string) bool {
	hasComma := func(column int) bool { return strings.Contains(records.Field(row, column), ",") }
	return c.Lat != c.Lon && (hasComma(c.Lat) || hasComma(c.Lon))
}

func isGap(cell string) bool {
	return cell == "" || records.IsMissing(cell) || records.IsErrorCell(cell)
}

// CheckDegrees refuses a table whose first rows are in another system than WGS 84.
func (c Columns) CheckDegrees(in *records.Scanner, t *records.Table) error {
	options := []string{"-oo", "X_POSSIBLE_NAMES=" + t.Name(c.Lon), "-oo", "Y_POSSIBLE_NAMES=" + t.Name(c.Lat)}
	if c.Lat == c.Lon {
		options = []string{"-oo", "GEOM_POSSIBLE_NAMES=" + t.Name(c.Lat)}
	}
	var s survey
	for _, row := range t.Rows {
		p, err := c.position(row)
		if foreign, ok := errors.AsType[*geojson.SystemError](err); ok {
			return foreign.Refuse(in, options...)
		}
		s.add(p, err)
	}
	if s.isProjected() {
		return geojson.RefuseProjected(in, s.example, options...)
	}
	return nil
}

// A survey tells projected coordinates from degrees with a few bad rows among them.
type survey struct {
	degrees, projected int
	example            geojson.Position // of the projected
}

func (s *survey) add(p geojson.Position, err error) {
	switch {
	case err != nil:
	case p.IsProjected():
		s.projected++
		s.example = cmp.Or(s.example, p)
	default:
		s.degrees++
	}
}

func (s *survey) isProjected() bool { return s.projected > s.degrees }
