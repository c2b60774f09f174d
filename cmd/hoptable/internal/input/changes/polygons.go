package changes

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/hoptable/bfs/roads"
	"example.com/hoptable/cmd/hoptable/internal/input/geojson"
	"example.com/hoptable/internal/records"
)

// A polygonReader gathers the areas of features.
type polygonReader struct {
	areas     []roads.AreaChange
	unread    map[string]bool   // properties
	projected *geojson.Position // one that is not in degrees
}

// readPolygons reads GeoJSON.
func readPolygons(in *records.Scanner) (changes roads.Changes, unread []string, _ error) {
	features, err := geojson.Read(in)
	if err != nil {
		return changes, nil, err
	}
	r := polygonReader{unread: map[string]bool{}}
	for i, feature := range features {
		switch err := r.add(feature); {
		case r.projected != nil:
			return changes, nil, geojson.RefuseProjected(in, *r.projected)
		case err != nil:
			return changes, nil, in.Fatalf(records.Line{}, "feature %d: %v", i+1, err)
		}
	}
	if len(r.unread) > 0 {
		unread = []string{"these properties are not read: " + strings.Join(slices.Sorted(maps.Keys(r.unread)), ", ")}
	}
	return roads.Changes{Areas: r.areas}, unread, nil
}

func (r *polygonReader) add(feature geojson.Feature) error {
	speed, err := r.speed(feature.Properties)
	if err != nil {
		return err
	}
	if feature.Geometry == nil {
		return errors.New("it has no geometry")
	}
	polygons, err := feature.Geometry.Polygons()
	if err == nil && len(polygons) == 0 {
		err = errors.New("its geometry is empty")
	}
	for i := 0; i < len(polygons) && err == nil; i++ {
		err = r.addPolygon(polygons[i], speed)
	}
	return err
}

var mentionsSpeed = records.Mentions("speed", "maxspeed", "kmh", "kph", "limit", "tempo")

// speed returns that of a feature. Without one, the feature closes its roads.
func (r *polygonReader) speed(properties geojson.Properties) (roads.Speed, error) {
	var kmh, factor, misnamed string
	for _, property := range properties {
		name, text := property.Name, strings.TrimSpace(property.Text)
		var err error
		switch {
		case text == "":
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

func (r *polygonReader) addPolygon(rings geojson.Polygon, speed roads.Speed) error {
	area := roads.AreaChange{Rings: make([][][2]float64, len(rings)), Speed: speed}
	for i, ring := range rings {
		for _, p := range ring {
			area.Rings[i] = append(area.Rings[i], [2]float64{p.Lon, p.Lat})
			if p.IsProjected() {
				r.projected = new(p)
			}
		}
	}
	r.areas = append(r.areas, area)
	return area.Check()
}
