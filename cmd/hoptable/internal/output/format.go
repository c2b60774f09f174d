// Package output writes rows of typed fields, and matrices, in each format that hoptable
// has. It knows nothing of the questions that they answer. A format is one file here.
package output

import (
	"path/filepath"
	"slices"
	"strings"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/records"
)

// Formats are those that a user may choose for rows. The first is the default.
var Formats = []*Format{Plain, CSV, TSV, JSONL, GeoJSON}

// A Format is a way to write rows.
type Format struct {
	Name    string
	Endings []string // of files' names, without the dot
	// Delimiter is that of a spreadsheet's format, and otherwise 0.
	Delimiter records.Delimiter
	// Terse says that it has no names for its columns, so that it wants few of them.
	Terse bool
	// Keyed says that each field comes with its name, so that rows are objects.
	Keyed bool
	// Shapes says that it draws each row on a map, and so needs roads.
	Shapes bool

	newSyntax func(Names, Options) syntax
}

// FormatNames returns the name of each of the [Formats].
func FormatNames() (names []string) {
	for _, f := range Formats {
		names = append(names, f.Name)
	}
	return names
}

// Named returns the format with a name, or nil.
func Named(name string) *Format {
	return findFormat(func(f *Format) bool { return f.Name == name })
}

// ForFile returns the format that a file's name asks for, or nil.
func ForFile(path string) *Format {
	return findFormat(func(f *Format) bool { return slices.Contains(f.Endings, ending(path)) })
}

func findFormat(is func(*Format) bool) *Format {
	if i := slices.IndexFunc(Formats, is); i >= 0 {
		return Formats[i]
	}
	return nil
}

func ending(path string) string { return strings.ToLower(strings.TrimPrefix(filepath.Ext(path), ".")) }

// Options are the user's choices beside the format.
type Options struct {
	// NoWay, if set, is the text in place of the distance of a pair without a way.
	NoWay *string
	// DecimalComma writes distances so, in a spreadsheet's format.
	DecimalComma bool
	// Kept names the columns of the user's own file, whose cells GeoJSON keeps: see [Row.Keep].
	Kept []string
	// MayFail says that rows may end with [Row.Fail].
	MayFail bool
}

// noWay returns the text for a pair without a way in a table of numbers. Programs take
// the least of those, and would choose a -1. Puzzles keep it, as contests do.
func (o Options) noWay(space *bfs.Space) string {
	switch {
	case o.NoWay != nil:
		return *o.NoWay
	case space.IsGraph():
		return "inf"
	}
	return "-1"
}

// A Column is one field of every row.
type Column struct {
	Name string
	// Echo marks a column that repeats the question, which a terse format leaves out.
	Echo bool
	// Aside marks a column that only a keyed format has.
	Aside bool
	// Copied marks cells that the user's own sheet had, and has their names, or none if
	// the sheet had no header.
	Copied *[]string
	// Lead, unless 0, stands before the field in a terse format, in place of a space.
	Lead byte
}

// Columns returns plain columns with these names.
func Columns(names ...string) (columns []Column) {
	for _, name := range names {
		columns = append(columns, Column{Name: name})
	}
	return columns
}

// A syntax is what one format does its own way. Each method appends to a row.
type syntax interface {
	frame(columns []Column) frame
	appendText(b []byte, text string) []byte
	appendState(b []byte, x bfs.State) []byte
	appendPath(b []byte, path []bfs.State) []byte
	appendTexts(b []byte, texts []string) []byte
	appendEnd(b []byte, shape Shape) []byte
	// appendFailure appends what stands for a row without an answer, given the text that
	// the row has so far, which lies just past the end of b, and the fields that it lacks.
	appendFailure(b, begun []byte, lacking []field, why failure) []byte
}

// A failure is why a row has no answer.
type failure struct {
	line   int // of the input, or 0
	reason string
}

// A frame is the text that stands around the fields.
type frame struct {
	head, tail string
	separator  string // between rows, beside what appendEnd writes
	fields     []field
	noWay      string // in place of a distance
	infinity   string
}

// A field is how one column is written.
type field struct {
	omitted bool
	prefix  string
	none    string // in place of a value
}
