// Package geojson reads users' GeoJSON (RFC 7946), and the WKT in their tables. It also says how
// GDAL converts the files that hoptable does not read.
package geojson

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/hoptable/internal/records"
)

// recordSeparator stands before each object of a text sequence (RFC 8142).
const recordSeparator = "\x1e"

// A Feature is a geometry with properties.
type Feature struct {
	ID         Value
	Properties Properties
	Geometry   *Geometry // nil if it has none
}

// An object is any of GeoJSON's: a collection, a feature or a geometry.
type object struct {
	Geometry
	ID         Value
	Properties Properties
	Shape      *Geometry `json:"geometry"`
	Features   []object
}

// Begins reports whether the input begins as GeoJSON does. It must be the first to read, since
// GeoJSON is UTF-8 whatever encoding the user has named for tables.
func Begins(in *records.Scanner) bool {
	in.AlwaysUTF8 = opensObject
	head, _ := in.Peek(256) // an error comes again with the next read
	return opensObject(string(head))
}

func opensObject(head string) bool {
	return strings.HasPrefix(strings.TrimLeft(head, " \t\r\n"+recordSeparator), "{")
}

// Read returns the features of one object, or of one after another. A bare geometry is a feature
// without properties. Coordinates that are declared to be other than degrees of WGS 84 are refused.
func Read(in *records.Scanner) ([]Feature, error) {
	text, err := readText(in)
	if err != nil {
		return nil, err
	}
	var features []Feature
	for decoder := json.NewDecoder(bytes.NewReader(text)); ; {
		var o object
		switch err := decoder.Decode(&o); {
		case errors.Is(err, io.EOF):
			return features, nil
		case err != nil:
			return nil, in.Fatalf(lineOf(err, text), "this is not valid GeoJSON: %s", describe(err))
		}
		if features, err = o.appendFeatures(in, features); err != nil {
			return nil, err
		}
	}
}

// readText returns the whole input without its record separators. It checks the encoding, since
// encoding/json would replace bad bytes in silence.
func readText(in *records.Scanner) ([]byte, error) {
	text, err := io.ReadAll(in)
	if err != nil {
		return nil, err
	}
	line := 1
	for part := range bytes.SplitSeq(text, []byte(`"`)) {
		if !utf8.Valid(part) {
			return nil, in.Fatalf(records.Line{Number: line},
				"%s is not UTF-8, as GeoJSON must be: save the file as UTF-8", records.Quote(string(part)))
		}
		line += bytes.Count(part, []byte("\n"))
	}
	return bytes.ReplaceAll(text, []byte(recordSeparator), nil), nil
}

// lineOf returns the line of a syntax error, and no line for another.
func lineOf(err error, text []byte) records.Line {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return records.Line{Number: 1 + bytes.Count(text[:min(int(syntax.Offset), len(text))], []byte("\n"))}
	}
	return records.Line{}
}

// describe words an error of encoding/json without the names of Go's types.
func describe(err error) string {
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return "it has an unexpected " + wrong.Value
	}
	return err.Error()
}

func (o *object) appendFeatures(in *records.Scanner, features []Feature) (_ []Feature, err error) {
	for _, g := range []*Geometry{&o.Geometry, o.Shape} {
		if system := g.foreignSystem(); system != "" {
			return nil, refuseSystem(in, system)
		}
	}
	switch {
	case o.Type == "FeatureCollection":
		features = slices.Grow(features, len(o.Features))
		for i := 0; i < len(o.Features) && err == nil; i++ {
			features, err = o.Features[i].appendFeatures(in, features)
		}
		return features, err
	case o.Type == "Feature":
		return append(features, Feature{o.ID, o.Properties, o.Shape}), nil
	case slices.Contains(geometryTypes, o.Type):
		return append(features, Feature{Geometry: &o.Geometry}), nil
	}
	return nil, in.Fatalf(records.Line{}, "object %d has the type %s, which is none of GeoJSON's: "+
		"convert TopoJSON or Esri's JSON with %s", len(features)+1, records.Quote(o.Type), conversion(in.Name()))
}

// A Value is that of a property. Its text is empty for null.
type Value struct {
	Text string
	// Literal says that the value is no string, and that the text is its JSON.
	Literal bool
}

// UnmarshalJSON implements [json.Unmarshaler].
func (v *Value) UnmarshalJSON(text []byte) error {
	if text[0] == '"' || text[0] == 'n' {
		return json.Unmarshal(text, &v.Text)
	}
	var compact bytes.Buffer
	err := json.Compact(&compact, text)
	*v = Value{Text: compact.String(), Literal: true}
	return err
}

// A Property is a value with its name.
type Property struct {
	Name string
	Value
}

// Properties are those of a feature, in the order of the file.
type Properties []Property

// UnmarshalJSON implements [json.Unmarshaler].
func (p *Properties) UnmarshalJSON(text []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(text))
	opening, _ := decoder.Token() // the text is known to be valid
	if opening != json.Delim('{') && decoder.More() {
		return errors.New("the properties of a feature are not an object")
	}
	for decoder.More() {
		key, _ := decoder.Token()
		name, _ := key.(string)
		property := Property{Name: name}
		if err := decoder.Decode(&property.Value); err != nil {
			return err
		}
		*p = append(*p, property)
	}
	return nil
}
