package answer

import (
	"encoding/json"
	"math"
	"strconv"
	"strings"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/records"
)

// A Format is a way to print answers.
type Format string

// The formats.
const (
	Plain Format = "plain"
	CSV   Format = "csv"
	TSV   Format = "tsv"
	JSONL Format = "jsonl"
)

// Formats lists them.
var Formats = []string{string(Plain), string(CSV), string(TSV), string(JSONL)}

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
}

// newStyle returns the style of a format, where plain has the given delimiter.
func newStyle(space *bfs.Space, format Format, plain records.Delimiter) style {
	if format == Plain {
		return style{space, format, plain}
	}
	return style{space, format, format.Delimiter()}
}

func (s *style) header(names ...string) []byte {
	if s.format == Plain || s.format == JSONL {
		return nil
	}
	return []byte(strings.Join(names, string(s.delimiter)) + "\n")
}

// appendFirst begins a row and its first field, and appendKey any other field.
func (s *style) appendFirst(b []byte, key string) []byte {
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

func (s *style) appendEnd(b []byte) []byte {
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

func (s *style) appendDistance(b []byte, d bfs.Distance) []byte {
	switch {
	case d == bfs.Unreachable && s.format == JSONL:
		return s.appendNone(b)
	case s.space.Decimals() == 0:
		return appendInt(b, int64(d))
	default:
		return s.space.AppendDistance(b, d)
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

func (s *style) appendState(b []byte, x bfs.State) []byte {
	if !s.space.IsGraph() {
		return appendInt(b, int64(x))
	}
	// Numbers and cells need no guard, and so no string.
	var quote string
	if s.format == JSONL {
		quote = `"`
	}
	if first, ok := s.space.Numbered(); ok {
		return append(appendInt(append(b, quote...), first+int64(x)), quote...)
	}
	if _, _, ok := s.space.Map(); ok {
		column, row := s.space.Cell(x)
		b = appendInt(append(b, quote...), int64(column))
		return append(appendInt(append(b, ':'), int64(row)), quote...)
	}
	return s.appendText(b, s.space.Name(x))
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

// AppendJSONState appends a node's name as a string, or else a number.
func AppendJSONState(b []byte, space *bfs.Space, x bfs.State) []byte {
	return (&style{space: space, format: JSONL}).appendState(b, x)
}

// AppendJSONDistance appends a distance in the user's units, or null.
func AppendJSONDistance(b []byte, space *bfs.Space, d bfs.Distance) []byte {
	return (&style{space: space, format: JSONL}).appendDistance(b, d)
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
