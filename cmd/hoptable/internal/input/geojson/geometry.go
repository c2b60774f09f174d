package geojson

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
)

// A Geometry is a shape whose coordinates are yet to be read.
type Geometry struct {
	Type        string
	Coordinates json.RawMessage
	Geometries  []Geometry
	CRS         *system
}

var geometryTypes = []string{
	"Point", "MultiPoint", "LineString", "MultiLineString", "Polygon", "MultiPolygon", "GeometryCollection",
}

// A Position is a point without its height.
type Position struct{ Lon, Lat float64 }

// A Polygon is an outline, and then its holes.
type Polygon [][]Position

// ErrEmpty is the error for a geometry that has no coordinates.
var ErrEmpty = errors.New("a coordinate is missing")

// UnmarshalJSON implements [json.Unmarshaler].
func (p *Position) UnmarshalJSON(text []byte) error {
	var numbers []json.Number // into a float64, null would be read as 0
	if err := json.Unmarshal(text, &numbers); err != nil {
		return err
	}
	if len(numbers) < 2 || numbers[0] == "" || numbers[1] == "" {
		return ErrEmpty
	}
	lon, errLon := numbers[0].Float64()
	lat, errLat := numbers[1].Float64()
	*p = Position{lon, lat}
	return cmp.Or(errLon, errLat)
}

// IsProjected reports whether the numbers are too large to be degrees.
func (p Position) IsProjected() bool { return max(math.Abs(p.Lon), math.Abs(p.Lat)) > 360 }

// Position returns the one point that stands for a geometry: a point itself, or one inside an area.
func (g *Geometry) Position() (p Position, err error) {
	switch {
	case g == nil, g.Type == "", g.Coordinates == nil && len(g.Geometries) == 0:
		return p, ErrEmpty
	case len(g.Geometries) == 1:
		return g.Geometries[0].Position()
	case g.Type == "Point":
		err = g.decode(&p)
		return p, err
	case g.Type == "MultiPoint":
		var several []Position
		if err := g.decode(&several); err != nil || len(several) == 0 {
			return p, cmp.Or(err, ErrEmpty)
		}
		if several = slices.Compact(several); len(several) > 1 {
			return p, fmt.Errorf("a MultiPoint of %d is not one point: "+
				"split it, as ogr2ogr -explodecollections does", len(several))
		}
		return several[0], nil
	}
	polygons, err := g.Polygons()
	if errors.Is(err, errNoArea) {
		return p, fmt.Errorf("a %.40s is not a point or a polygon: save a point for it, such as its centroid", g.Type)
	}
	if err != nil {
		return p, err
	}
	return inside(polygons)
}

var errNoArea = errors.New("not a Polygon or a MultiPolygon")

// Polygons returns those that make up an area.
func (g *Geometry) Polygons() (polygons []Polygon, err error) {
	switch g.Type {
	case "Polygon":
		polygons = make([]Polygon, 1)
		err = g.decode(&polygons[0])
	case "MultiPolygon":
		err = g.decode(&polygons)
	case "GeometryCollection":
		for i := range g.Geometries {
			more, err := g.Geometries[i].Polygons()
			if err != nil {
				return nil, err
			}
			polygons = append(polygons, more...)
		}
	default:
		err = fmt.Errorf("its type is %.40q, which is %w", g.Type, errNoArea)
	}
	return polygons, err
}

func (g *Geometry) decode(coordinates any) error {
	err := json.Unmarshal(g.Coordinates, coordinates)
	if err != nil && !errors.Is(err, ErrEmpty) {
		return fmt.Errorf("its coordinates are not those of a %s", g.Type)
	}
	return err
}
