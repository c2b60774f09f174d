package records

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"slices"
)

// A feature is an object of GeoJSON: one feature, or a collection of them.
type feature struct {
	Type       string
	ID         json.RawMessage
	Properties map[string]json.RawMessage
	Geometry   struct {
		Type        string
		Coordinates json.RawMessage
	}
	Features []feature
}

// featureID is what the id that a feature has beside its properties is called as a column.
const featureID = "feature id"

// IsFeatureID knows that name.
func IsFeatureID(name string) bool { return name == featureID }

// IsJSON reports whether the input begins with an object.
func (s *Scanner) IsJSON() bool {
	head, _ := s.Peek(256) // an error comes again with the next read
	return bytes.HasPrefix(bytes.TrimLeft(head, " \t\r\n"), []byte("{"))
}

// Features reads GeoJSON points as a table, with a column for each property. The input
// is a collection, or one feature after another. Rows have no lines.
func (s *Scanner) Features() (*Table, error) {
	t := &Table{in: s, Delimiter: Comma}
	for decoder := json.NewDecoder(s); ; {
		var f feature
		err := decoder.Decode(&f)
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, s.Fatalf(Line{}, "this is not valid GeoJSON: %s", err.Error())
		}
		if f.Type == "FeatureCollection" {
			t.features = append(t.features, f.Features...)
		} else {
			t.features = append(t.features, f)
		}
	}
	names := map[string]bool{}
	for i, f := range t.features {
		if f.Type != "Feature" || f.Geometry.Type != "Point" && f.Geometry.Type != "" {
			return nil, s.Fatalf(Line{}, "object %d is not a Feature with a Point: "+
				"save points, such as the centroids of areas", i+1)
		}
		for name := range f.Properties {
			names[name] = true
		}
		if f.ID != nil {
			names[featureID] = true
		}
	}
	if t.features == nil || len(names) > maxColumns {
		return nil, s.Fatalf(Line{}, "a list needs at least one feature, and at most %d properties", maxColumns)
	}
	t.Names, t.Width = slices.Sorted(maps.Keys(names)), len(names)
	return t, nil
}

// nextFeature returns its properties, and after them its longitude and latitude.
func (t *Table) nextFeature() (row []string, err error) {
	if len(t.features) == 0 {
		return nil, io.EOF
	}
	f := t.features[0]
	t.features = t.features[1:]
	for _, name := range t.Names {
		value := f.Properties[name]
		if name == featureID {
			value = f.ID
		}
		row = append(row, jsonText(value))
	}
	var position []json.RawMessage
	_ = json.Unmarshal(f.Geometry.Coordinates, &position) // a feature without them has empty cells
	for _, degrees := range position {
		row = append(row, jsonText(degrees))
	}
	return row, nil
}

// jsonText returns the text of a string, nothing for null, and anything else as it is written.
func jsonText(value json.RawMessage) (text string) {
	if err := json.Unmarshal(value, &text); err != nil {
		return string(value)
	}
	return text
}
