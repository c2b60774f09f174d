package output

import (
	"math"
	"slices"
	"strconv"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/roads"
)

// GeoJSON is one collection, with a feature for each row.
var GeoJSON = &Format{
	Name: "geojson", Endings: []string{"geojson"}, Keyed: true, Shapes: true,
	newSyntax: func(names Names, _ Options) syntax {
		collection := frame{
			head:      `{"type":"FeatureCollection","attribution":"` + roads.Credit + `","features":[`,
			separator: ",",
			tail:      "\n]}\n",
		}
		return &features{objects{names: names, around: collection, begin: "\n" + `{"type":"Feature","properties":`}}
	},
}

// features are objects with a geometry after them.
type features struct{ objects }

func (*features) appendEnd(b []byte, shape Shape) []byte {
	b = append(b, `},"geometry":`...)
	var parts [][]bfs.State
	if shape.IsLine {
		parts = cutAtMeridian(shape.Points)
	}
	switch {
	case shape.Area != nil:
		b = AppendArray(append(b, `{"type":"MultiPolygon","coordinates":`...), shape.Area, appendPolygon)
		return append(b, "}}"...)
	case len(shape.Points) == 0:
		return append(b, "null}"...)
	case parts == nil: // a line that goes nowhere is a point too, since no LineString could be valid
		b = AppendPosition(append(b, `{"type":"Point","coordinates":`...), shape.Points[0])
		return append(b, "}}"...)
	}
	if len(parts) == 1 {
		b = appendLine(append(b, `{"type":"LineString","coordinates":`...), parts[0])
	} else {
		b = AppendArray(append(b, `{"type":"MultiLineString","coordinates":`...), parts, appendLine)
	}
	return append(b, "}}"...)
}

// cutAtMeridian returns a line in parts that do not cross longitude 180, as RFC 7946 asks:
// a map would draw a crossing the long way round. Each part has two different points at least.
func cutAtMeridian(line []bfs.State) (parts [][]bfs.State) {
	var part []bfs.State
	finish := func() {
		if part = slices.Compact(part); len(part) > 1 {
			parts = append(parts, part)
		}
	}
	for i, to := range line {
		fromLat, fromLon := roads.LatLon(line[max(i-1, 0)])
		toLat, toLon := roads.LatLon(to)
		if math.Abs(toLon-fromLon) > 180 {
			edge := math.Copysign(180, fromLon)
			before, after := math.Abs(edge-fromLon), math.Abs(edge+toLon)
			lat := fromLat + (toLat-fromLat)*before/max(before+after, math.SmallestNonzeroFloat64)
			leaving, _ := roads.Point(lat, edge) // both are on the earth
			entering, _ := roads.Point(lat, -edge)
			part = append(part, leaving)
			finish()
			part = []bfs.State{entering}
		}
		part = append(part, to)
	}
	finish()
	return parts
}

func appendLine(b []byte, line []bfs.State) []byte { return AppendArray(b, line, AppendPosition) }

func appendPolygon(b []byte, rings [][]bfs.State) []byte { return AppendArray(b, rings, appendLine) }

// AppendPosition appends a point as GeoJSON has it: [LON,LAT].
func AppendPosition(b []byte, x bfs.State) []byte {
	lat, lon := roads.LatLon(x)
	b = strconv.AppendFloat(append(b, '['), lon, 'f', -1, 64)
	b = strconv.AppendFloat(append(b, ','), lat, 'f', -1, 64)
	return append(b, ']')
}
