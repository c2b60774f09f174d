package output

import (
	"cmp"
	"slices"
	"strings"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/records"
)

// The formats of spreadsheets. Text that one would run as a formula gets a guard.
var (
	CSV = Delimited("csv", records.Comma)
	TSV = Delimited("tsv", records.Tab)
)

// Delimited returns the format of a header and rows with that between their cells.
func Delimited(name string, d records.Delimiter) *Format {
	return &Format{
		Name: name, Endings: []string{name}, Delimiter: d,
		newSyntax: func(names Names, opts Options) syntax { return &delimited{names, d, opts} },
	}
}

type delimited struct {
	names     Names
	delimiter records.Delimiter
	Options
}

func (d *delimited) frame(columns []Column) frame {
	f := frame{noWay: string(d.appendText(nil, d.noWay(d.names.space))), infinity: "inf"}
	if d.delimiter.IsSpace() { // it is the user's plain lines, with more on each
		f.noWay = string(d.appendText(nil, *cmp.Or(d.NoWay, new("-1"))))
	}
	for i, c := range columns {
		next := field{omitted: c.Aside, none: string(d.appendText(nil, ""))}
		if i > 0 && !next.omitted {
			next.prefix = string(d.delimiter)
		}
		f.fields = append(f.fields, next)
	}
	f.head = d.header(columns)
	return f
}

// header returns none if the rows are copied from a sheet that had none.
func (d *delimited) header(columns []Column) string {
	var cells []string
	for _, c := range columns {
		switch {
		case c.Aside:
		case c.Copied == nil:
			cells = append(cells, string(d.appendText(nil, c.Name)))
		case *c.Copied == nil:
			return ""
		default:
			for _, name := range *c.Copied {
				cells = append(cells, string(d.delimiter.AppendCopy(nil, name)))
			}
		}
	}
	return strings.Join(cells, string(d.delimiter)) + "\n"
}

func (d *delimited) appendText(b []byte, text string) []byte { return d.delimiter.AppendCell(b, text) }

func (d *delimited) appendState(b []byte, x bfs.State) []byte {
	switch {
	case d.names.kind == words:
		return d.appendText(b, d.names.space.Name(x))
	case d.names.kind == points && d.delimiter != records.Tab:
		return d.names.appendQuoted(b, x)
	}
	return d.names.appendBare(b, x)
}

func (d *delimited) appendPath(b []byte, path []bfs.State) []byte {
	text := string(d.names.AppendPlain(nil, path...))
	if d.names.kind == points { // a minus sign begins no formula here
		return records.AppendField(b, text, d.delimiter)
	}
	return d.appendText(b, text)
}

func (d *delimited) appendTexts(b []byte, texts []string) []byte {
	return d.appendText(b, strings.Join(texts, "; "))
}

func (*delimited) appendEnd(b []byte, _ Shape) []byte { return append(b, '\n') }

// appendFailure keeps the number of cells. The first that the row lacks says "error".
func (*delimited) appendFailure(b, begun []byte, lacking []field, _ failure) []byte {
	b = append(b, begun...)
	lacking = slices.DeleteFunc(slices.Clone(lacking), func(f field) bool { return f.omitted })
	lacking[0].none = "error"
	for _, f := range lacking {
		b = append(append(b, f.prefix...), f.none...)
	}
	return b
}
