package changes

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"example.com/hoptable/bfs/roads"
	"example.com/hoptable/internal/records"
)

// An object is any of GeoJSON's (RFC 7946): a collection, a feature or a geometry.
type object struct {
	Type        string
	Features    []object
	Properties  map[string]any
	Geometry    *object
	Geometries  []object
	Coordinates json.RawMessage
}

// A polygon is rings of positions. Their numbers are pointers, since null would else read as 0.
type polygon [][][]*float64

// A polygonReader gathers the areas of features.
type polygonReader struct {
	areas    []roads.AreaChange
	features int
	unread   map[string]bool // properties
}

// readPolygons takes one object, or one after another.
func readPolygons(in *records.Scanner) (changes roads.Changes, unread []string, err error) {
	r := polygonReader{unread: map[string]bool{}}
	d := json.NewDecoder(in)
	d.UseNumber()
	for {
		var o object
		if err := d.Decode(&o); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return changes, nil, in.Fatalf(records.Line{}, "this is not GeoJSON: %v", err)
		}
		if err := r.add(&o); err != nil {
			return changes, nil, in.Fatalf(records.Line{}, "feature %d: %v", r.features, err)
		}
	}
	if len(r.unread) > 0 {
		unread = []string{"these properties are not read: " + strings.Join(slices.Sorted(maps.Keys(r.unread)), ", ")}
	}
	return roads.Changes{Areas: r.areas}, unread, nil
}

func (r *polygonReader) add(o *object) error {
	if o.Type == "FeatureCollection" {
		for i := range o.Features {
			if err := r.add(&o.Features[i]); err != nil {
				return err
			}
		}
		return nil
	}
	r.features++
	speed, err := r.speed(o.Properties)
	if err != nil {
		return err
	}
	if o.Type == "Feature" {
		o = o.Geometry
	}
	return r.addGeometry(o, speed)
}

var mentionsSpeed = records.Mentions("speed", "maxspeed", "kmh", "kph", "limit", "tempo")

// speed returns that of a feature. Without one, the feature closes its roads.
func (r *polygonReader) speed(properties map[string]any) (roads.Speed, error) {
	var kmh, factor, misnamed string
	for _, name := range slices.Sorted(maps.Keys(properties)) {
		text := strings.TrimSpace(fmt.Sprint(properties[name]))
		var err error
		switch {
		case properties[name] == nil, text == "":
		case isKMH(name):
			kmh, err = text, checkUnit(name)
		case isFactor(name):
			factor, err = text, checkUnit(name)
		default:
			r.unread[name], err = true, checkUnread(name)
			if mentionsSpeed(name) {
				misnamed = name
			}
		}
		if err != nil {
			return roads.Speed{}, fmt.Errorf("the property %w", err)
		}
	}
	switch {
	case kmh+factor != "":
		return parseSpeed(kmh, factor)
	case misnamed != "":
		return roads.Speed{}, fmt.Errorf("the property %q is not read, so the polygon would close its roads: "+
			"call it kmh or factor, or remove it", misnamed)
	}
	return roads.Speed{}, nil
}

func (r *polygonReader) addGeometry(o *object, speed roads.Speed) (err error) {
	var polygons []polygon
	switch {
	case o == nil:
		return errors.New("it has no geometry")
	case o.Type == "GeometryCollection":
		for i := range o.Geometries {
			err = cmp.Or(err, r.addGeometry(&o.Geometries[i], speed))
		}
		return err
	case o.Type == "Polygon":
		polygons = make([]polygon, 1)
		err = json.Unmarshal(o.Coordinates, &polygons[0])
	case o.Type == "MultiPolygon":
		err = json.Unmarshal(o.Coordinates, &polygons)
	default:
		return fmt.Errorf("its type is %q, but a change needs a Polygon or a MultiPolygon", o.Type)
	}
	if err != nil || len(polygons) == 0 {
		return fmt.Errorf("its coordinates are not those of a %s", o.Type)
	}
	for _, rings := range polygons {
		err = cmp.Or(err, r.addPolygon(rings, speed))
	}
	return err
}

func (r *polygonReader) addPolygon(rings polygon, speed roads.Speed) error {
	area := roads.AreaChange{Rings: make([][][2]float64, len(rings)), Speed: speed}
	for i, ring := range rings {
		for _, position := range ring {
			if len(position) < 2 || position[0] == nil || position[1] == nil {
				return errors.New("a position needs a longitude and a latitude")
			}
			area.Rings[i] = append(area.Rings[i], [2]float64{*position[0], *position[1]}) // without any height
		}
	}
	r.areas = append(r.areas, area)
	return area.Check()
}
