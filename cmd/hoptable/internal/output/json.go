package output

import (
	"encoding/json"
	"strconv"
	"strings"
	"unicode/utf8"

	"example.com/hoptable/bfs"
)

// JSONL is an object on each line.
var JSONL = &Format{
	Name: "jsonl", Endings: []string{"jsonl", "ndjson"}, Keyed: true,
	newSyntax: func(names Names, _ Options) syntax { return &objects{names: names, end: "}\n"} },
}

// JSONArray returns the format of one object that has the rows in an array, under a key.
func JSONArray(key string) *Format {
	around := frame{head: "{" + string(AppendJSON(nil, key)) + ":[", separator: ",", tail: "]}\n"}
	return &Format{
		Name: "json", Keyed: true,
		newSyntax: func(names Names, _ Options) syntax { return &objects{names: names, around: around, end: "}"} },
	}
}

// objects is the syntax of rows as JSON objects.
type objects struct {
	names      Names
	around     frame  // with its head, separator and tail alone
	begin, end string // stand before a row's opening brace, and from its closing one on
}

func (o *objects) frame(columns []Column) frame {
	f := o.around
	f.noWay, f.infinity = "null", "null"
	before := o.begin + "{"
	for _, c := range columns {
		f.fields = append(f.fields, field{prefix: before + string(AppendJSON(nil, c.Name)) + ":", none: "null"})
		before = ","
	}
	return f
}

func (*objects) appendText(b []byte, text string) []byte { return AppendJSON(b, text) }

func (o *objects) appendState(b []byte, x bfs.State) []byte { return o.names.AppendJSON(b, x) }

func (o *objects) appendPath(b []byte, path []bfs.State) []byte {
	return AppendArray(b, path, o.appendState)
}

func (*objects) appendTexts(b []byte, texts []string) []byte {
	return AppendArray(b, texts, AppendJSON)
}

func (o *objects) appendEnd(b []byte, _ Shape) []byte { return append(b, o.end...) }

// failureColumns are those that an object has in place of its answer.
var failureColumns = []Column{{Name: "line"}, {Name: "error"}}

// appendFailure has none of the lacking fields, since a distance of null would mean no way.
func (o *objects) appendFailure(b, begun []byte, _ []field, why failure) []byte {
	if b = append(b, begun...); len(begun) > len(o.around.separator) {
		b = append(b, ',')
	} else {
		b = append(b, o.begin+"{"...)
	}
	if why.line > 0 {
		b = append(b, `"line":`+strconv.Itoa(why.line)+","...)
	}
	return AppendJSON(append(b, `"error":`...), why.reason)
}

// AppendJSON appends a string. It leaves all escaping to encoding/json. Text that needs
// none goes around that, which saves allocations for every answer: see BenchmarkJSONString.
func AppendJSON(b []byte, text string) []byte {
	if !strings.ContainsFunc(text, needsEscape) {
		return append(append(append(b, '"'), text...), '"')
	}
	quoted, _ := json.Marshal(text) // a string cannot fail
	return append(b, quoted...)
}

func needsEscape(r rune) bool { return r < ' ' || r == '"' || r == '\\' || r == utf8.RuneError }

// AppendArray appends a JSON array of the items.
func AppendArray[T any](b []byte, items []T, appendItem func([]byte, T) []byte) []byte {
	b = append(b, '[')
	for i, item := range items {
		if i > 0 {
			b = append(b, ',')
		}
		b = appendItem(b, item)
	}
	return append(b, ']')
}
