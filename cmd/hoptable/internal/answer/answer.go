// Package answer asks the library a question, and hands the rows to package output. The
// command and the server both use it, so they cannot differ. A question is one file here.
package answer

import (
	"io"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/input/points"
	"example.com/hoptable/cmd/hoptable/internal/output"
	"example.com/hoptable/internal/records"
	"example.com/hoptable/table"
)

// An Output is where answers go, and in what form.
type Output struct {
	io.Writer
	Format *output.Format
	output.Options
	// Others, if set, are the columns that GeoJSON keeps of a table of pairs.
	Others *points.Others
}

func (o Output) writer(t *table.Table, columns []output.Column) *output.Writer {
	return output.New(o.Format, t.Space(), columns, o.Options)
}

// A List is the places that a question is about.
type List struct {
	Places []table.Place // nil for all
	// Names, unless nil, are the user's own for points, and stand for them in every output.
	Names []string
	// Others, unless nil, are the cells that GeoJSON keeps of each point's row in the user's file.
	Others []records.SparseRow
}

// name returns the user's name for a point, or "" for a state that has only its own.
func (l List) name(i int) string {
	if l.Names == nil {
		return ""
	}
	return l.Names[i]
}

// begin begins a row with one of the list, at the end of b.
func (l List) begin(w *output.Writer, b []byte, i int) output.Row {
	row := w.Row(b)
	row.State(l.Places[i].State(), l.name(i))
	if l.Others != nil {
		row.Keep(l.Others[i])
	}
	return row
}

// point returns the shape of one.
func point(x bfs.State) output.Shape { return output.Shape{Points: []bfs.State{x}} }
