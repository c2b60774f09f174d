package output

import (
	"bytes"
	"math"
	"math/big"
	"strconv"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/output/digits"
	"example.com/hoptable/internal/records"
)

// A Row is one in the making. Its caller gives it a field for each column in turn, and
// then ends it.
type Row struct {
	w      *Writer
	b      []byte
	start  int // of the row in b
	column int // the next
	kept   records.SparseRow
}

// A Shape is what a map shows of a row: nothing, a point, a line, or an area.
type Shape struct {
	Points []bfs.State
	IsLine bool
	Area   [][][]bfs.State // unless nil, polygons: each an outline and then its holes
}

// Row begins one at the end of b.
func (w *Writer) Row(b []byte) Row {
	return Row{w: w, b: append(b, w.separator...), start: len(b)}
}

// CopyTo begins another row at the end of b, with the fields that this one has so far.
func (r *Row) CopyTo(b []byte) Row {
	return Row{w: r.w, b: append(b, r.b[r.start:]...), start: len(b), column: r.column, kept: r.kept}
}

// Keep gives the row some cells of the user's own, in the columns of [Options.Kept]. Only GeoJSON
// writes them, after the fields.
func (r *Row) Keep(cells records.SparseRow) { r.kept = cells }

// next begins a field, and reports whether the format has it.
func (r *Row) next() bool {
	f := &r.w.fields[r.column]
	r.column++
	r.b = append(r.b, f.prefix...)
	return !f.omitted
}

// None adds a field without a value.
func (r *Row) None() {
	if r.next() {
		r.b = append(r.b, r.w.fields[r.column-1].none...)
	}
}

// Text adds users' text.
func (r *Row) Text(text string) {
	if r.next() {
		r.b = r.w.syntax.appendText(r.b, text)
	}
}

// Texts adds a list of texts.
func (r *Row) Texts(texts []string) {
	if r.next() {
		r.b = r.w.syntax.appendTexts(r.b, texts)
	}
}

// Verbatim adds what needs no quotes and no guard: a number, or cells that are ready.
func (r *Row) Verbatim(text string) {
	if r.next() {
		r.b = append(r.b, text...)
	}
}

// State adds a state under the user's name for it or, if that is empty, under its own.
func (r *Row) State(x bfs.State, name string) {
	if name != "" {
		r.Text(name)
	} else if r.next() {
		r.b = r.w.syntax.appendState(r.b, x)
	}
}

// Path adds a list of states.
func (r *Row) Path(path []bfs.State) {
	if r.next() {
		r.b = r.w.syntax.appendPath(r.b, path)
	}
}

// Int adds a whole number.
func (r *Row) Int(n int64) {
	if r.next() {
		r.b = digits.AppendInt(r.b, n)
	}
}

// Decimal adds a number that has an end to its decimals, in its shortest form.
func (r *Row) Decimal(n *big.Rat) {
	decimals, _ := n.FloatPrec()
	r.Verbatim(n.FloatString(decimals))
}

// Float adds a number that may be infinite.
func (r *Row) Float(v float64) {
	if math.IsInf(v, 1) {
		r.Verbatim(r.w.infinity)
	} else if r.next() {
		start := len(r.b)
		r.b = strconv.AppendFloat(r.b, v, 'f', -1, 64)
		r.markDecimals(start)
	}
}

// Distance adds one of the measure with that number, or the mark of no way.
func (r *Row) Distance(measure int, d bfs.Distance) {
	if !r.next() {
		return
	}
	start := len(r.b)
	r.b = r.w.measures[measure].Append(r.b, d)
	if d != bfs.Unreachable {
		r.markDecimals(start)
	}
}

// Measures adds a field for each measure of the space.
func (r *Row) Measures(d, along bfs.Distance) {
	r.Distance(0, d)
	if len(r.w.measures) > 1 {
		r.Distance(1, along)
	}
}

// markDecimals gives the number from start on a comma, if the user's sheet has those.
func (r *Row) markDecimals(start int) {
	if !r.w.decimalComma {
		return
	}
	if point := bytes.IndexByte(r.b[start:], '.'); point >= 0 {
		r.b[start+point] = ','
	}
}

// End returns the text, with that of the row after it.
func (r *Row) End(shape Shape) []byte {
	if len(r.kept) > 0 {
		r.b = r.w.appendKept(r.b, r.kept)
	}
	return r.w.syntax.appendEnd(r.b, shape)
}

// Fail is End for a row that has no answer. The line is that of the input, or 0.
func (r *Row) Fail(line int, reason string) []byte {
	r.b = r.w.syntax.appendFailure(r.b[:r.start], r.b[r.start:], r.w.fields[r.column:], failure{line, reason})
	return r.End(Shape{})
}
