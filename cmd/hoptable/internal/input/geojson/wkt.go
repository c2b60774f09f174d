package geojson

import (
	"fmt"
	"slices"
	"strings"

	"example.com/hoptable/internal/records"
)

// wktHead matches what stands before the coordinates: PostGIS's SRID, the type and its dimensions.
var wktHead = records.Pattern(`(?i)^(?:SRID=(\d+);\s*)?((?:MULTI)?(?:POINT|LINESTRING|POLYGON))\s*Z?M?\s*(\(|EMPTY$)`)

// IsWKT reports whether a cell begins as a geometry in well-known text does.
func IsWKT(cell string) bool { return cell != "" && cell[0] >= 'A' && wktHead().MatchString(cell) }

// ParseWKT reads a cell that [IsWKT]. It rewrites the coordinates as those of GeoJSON, so that one
// reader serves both. The parser of paulmach/orb takes no heights, which GDAL writes for KML.
func ParseWKT(cell string) (*Geometry, error) {
	head := wktHead().FindStringSubmatch(cell)
	srid, kind, opening := head[1], head[2], head[3]
	if srid != "" && srid != "0" && !isNearWGS84(srid) {
		return nil, &SystemError{"EPSG:" + srid}
	}
	isKind := func(name string) bool { return strings.EqualFold(name, kind) }
	g := &Geometry{Type: geometryTypes[slices.IndexFunc(geometryTypes, isKind)]}
	if opening != "(" {
		return g, nil
	}
	coordinates := cell[len(head[0])-1:]
	switch g.Type {
	case "Point": // its parentheses make no list
		coordinates = strings.TrimSuffix(coordinates[1:], ")")
	case "MultiPoint": // each point may have parentheses of its own, or not
		coordinates = "(" + strings.NewReplacer("(", "", ")", "").Replace(coordinates) + ")"
	}
	if !strings.HasSuffix(cell, ")") {
		return nil, fmt.Errorf("the %s is cut short: quote a field that contains the delimiter", g.Type)
	}
	g.Coordinates = bracket(coordinates)
	return g, nil
}

// bracket turns "((1 2, 3 4))" into "[[[1,2],[3,4]]]".
func bracket(text string) []byte {
	text = wktPosition().ReplaceAllStringFunc(text, func(position string) string {
		return "[" + strings.Join(strings.Fields(position), ",") + "]"
	})
	return []byte(brackets.Replace(text))
}

var (
	wktPosition = records.Pattern(`[^(),\s][^(),]*`)
	brackets    = strings.NewReplacer("(", "[", ")", "]")
)
