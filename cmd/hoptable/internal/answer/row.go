package answer

import (
	"encoding/json"
	"math"
	"strconv"
	"strings"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/digits"
	"example.com/hoptable/internal/records"
	"example.com/hoptable/internal/space"
)

// A Format is a way to print answers.
type Format string

// The formats.
const (
	Plain Format = "plain"
	CSV   Format = "csv"
	TSV   Format = "tsv"
	JSONL Format = "jsonl"
	// GeoJSON is for roads.
	GeoJSON Format = "geojson"
)

// Formats lists them.
var Formats = []string{string(Plain), string(CSV), string(TSV), string(JSONL), string(GeoJSON)}

// Delimiter returns that of CSV or TSV, or else 0.
func (f Format) Delimiter() records.Delimiter {
	switch f {
	case CSV:
		return records.Comma
	case TSV:
		return records.Tab
	default:
		return 0
	}
}

// A style is how the fields of a row are written.
type style struct {
	space     *bfs.Space
	format    Format
	delimiter records.Delimiter // unused in JSON
	measures  []measure
	features  bool // rows of JSON are those of GeoJSON
}

// newStyle returns the style of a format, where plain has the given delimiter.
func newStyle(space *bfs.Space, format Format, plain records.Delimiter) style {
	s := style{space: space, format: format, delimiter: format.Delimiter()}
	if format == Plain {
		s.delimiter = plain
	}
	if format == GeoJSON {
		s.format, s.features = JSONL, true
	}
	for _, m := range space.Measures() {
		s.measures = append(s.measures, newMeasure(m))
	}
	return s
}

func (s *style) measureNames() (names []string) {
	for _, m := range s.measures {
		names = append(names, m.name)
	}
	return names
}

func (s *style) header(names ...string) []byte {
	if s.format == Plain || s.format == JSONL {
		return nil
	}
	var b []byte
	for _, name := range names {
		b = append(s.delimiter.AppendCell(b, name), byte(s.delimiter))
	}
	return append(b[:len(b)-1], '\n')
}

// appendFirst begins a row and its first field, and appendKey any other field.
func (s *style) appendFirst(b []byte, key string) []byte {
	if s.features {
		b = append(b, featureStart...)
	}
	if s.format == JSONL {
		return append(append(append(b, `{"`...), key...), `":`...)
	}
	return b
}

func (s *style) appendKey(b []byte, key string) []byte {
	if s.format == JSONL {
		return append(append(append(b, `,"`...), key...), `":`...)
	}
	return append(b, byte(s.delimiter))
}

// appendEnd ends a row. Only GeoJSON shows its shape.
func (s *style) appendEnd(b []byte, shape ...bfs.State) []byte {
	if s.features {
		return appendGeometry(b, shape)
	}
	if s.format == JSONL {
		b = append(b, '}')
	}
	return append(b, '\n')
}

// appendNone appends the value of a field that has none.
func (s *style) appendNone(b []byte) []byte {
	switch s.format {
	case JSONL:
		return append(b, "null"...)
	case Plain:
		return b
	default:
		return s.delimiter.AppendCell(b, "")
	}
}

// appendDistance appends a distance of the measure with that number.
func (s *style) appendDistance(b []byte, measure int, d bfs.Distance) []byte {
	if d == bfs.Unreachable && s.format == JSONL {
		return s.appendNone(b)
	}
	return s.measures[measure].Append(b, d)
}

// appendMeasures appends a field for each measure, of which the first has been begun.
func (s *style) appendMeasures(b []byte, d, along bfs.Distance) []byte {
	b = s.appendDistance(b, 0, d)
	switch {
	case len(s.measures) == 1:
		return b
	case s.format == Plain:
		return s.appendDistance(append(b, ' '), 1, along)
	default:
		return s.appendDistance(s.appendKey(b, s.measures[1].key), 1, along)
	}
}

func (s *style) appendFloat(b []byte, v float64) []byte {
	switch {
	case !math.IsInf(v, 1):
		return strconv.AppendFloat(b, v, 'f', -1, 64)
	case s.format == JSONL:
		return s.appendNone(b)
	default:
		return append(b, "inf"...)
	}
}

// appendState appends the integers of a range as numbers, and all other names as text.
// Only words can hold anything that needs a guard.
func (s *style) appendState(b []byte, x bfs.State) []byte {
	switch names := space.Open(s.space).Names.(type) {
	case space.Integers:
		return digits.AppendInt(b, int64(x))
	case space.Numbers, *space.Cells:
		if s.format == JSONL {
			return append(names.Append(append(b, '"'), x), '"')
		}
		return names.Append(b, x)
	case *space.Roads:
		if s.format == JSONL || s.format == CSV {
			return append(names.Append(append(b, '"'), x), '"')
		}
		return names.Append(b, x)
	default:
		return s.appendText(b, s.space.Name(x))
	}
}

// appendNamed appends the user's name for a point or, if that is empty, the state.
func (s *style) appendNamed(b []byte, x bfs.State, name string) []byte {
	if name == "" {
		return s.appendState(b, x)
	}
	return s.appendText(b, name)
}

func (s *style) appendText(b []byte, text string) []byte {
	switch s.format {
	case JSONL:
		return appendJSON(b, text)
	case Plain:
		return records.AppendField(b, text, records.AnySpace)
	default:
		return s.delimiter.AppendCell(b, text)
	}
}

// appendJSON leaves all escaping to encoding/json. A name that needs none goes
// around it, which saves allocations for every answer: see BenchmarkJSONString.
func appendJSON(b []byte, text string) []byte {
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' || r == '"' || r == '\\' }) {
		return append(append(append(b, '"'), text...), '"')
	}
	quoted, _ := json.Marshal(text) // a string cannot fail
	return append(b, quoted...)
}

// AppendStates appends states with spaces between, quoting names that have any.
func AppendStates(b []byte, space *bfs.Space, states ...bfs.State) []byte {
	s := style{space: space, format: Plain}
	for i, x := range states {
		if i > 0 {
			b = append(b, ' ')
		}
		b = s.appendState(b, x)
	}
	return b
}

// JSON writes the parts of the server's answers.
type JSON struct{ style }

// NewJSON returns the JSON of a space.
func NewJSON(space *bfs.Space) *JSON { return &JSON{newStyle(space, JSONL, 0)} }

// AppendState appends a name as a string, or an integer of a range as a number.
func (j *JSON) AppendState(b []byte, x bfs.State) []byte { return j.appendState(b, x) }

// AppendKey appends a comma, and the key of the measure with that number.
func (j *JSON) AppendKey(b []byte, measure int) []byte {
	return j.appendKey(b, j.measures[measure].key)
}

// AppendDistances appends an array in the units of a measure, with null for no way.
func (j *JSON) AppendDistances(b []byte, measure int, distances []bfs.Distance) []byte {
	return AppendJSONArray(b, distances, func(b []byte, d bfs.Distance) []byte { return j.appendDistance(b, measure, d) })
}

// AppendNeighbor appends the object that is a line of [Near].
func (j *JSON) AppendNeighbor(b []byte, source bfs.State, n bfs.Neighbor) []byte {
	return append(j.appendNeighbor(j.appendSource(b, source, ""), n, ""), '}')
}

// AppendJSONArray appends an array of the items.
func AppendJSONArray[T any](b []byte, items []T, appendItem func([]byte, T) []byte) []byte {
	b = append(b, '[')
	for i, item := range items {
		if i > 0 {
			b = append(b, ',')
		}
		b = appendItem(b, item)
	}
	return append(b, ']')
}
