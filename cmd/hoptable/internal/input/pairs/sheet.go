package pairs

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"

	"example.com/hoptable/internal/records"
	"example.com/hoptable/table"
)

// maxRowBytes is about the most text of rows that one Read keeps.
const maxRowBytes = 4 << 20

// A Sheet is the form of a user's rows, to which answers are added.
type Sheet struct {
	Delimiter records.Delimiter
	Names     []string // nil if the input has no header
	// DecimalComma says that the rows write their numbers so, and can take more of them.
	DecimalComma bool

	input records.Delimiter
	width int
}

// Keep makes the Reader keep the whole row of each pair, for [Reader.Rows]. The
// rows get the given delimiter or, for 0, that of the input. Keep comes before
// the first Read, and waits for the first line.
func (r *Reader) Keep(d records.Delimiter) (*Sheet, error) {
	err := r.startOnce()
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	switch t := r.columns; {
	case r.scenario:
		r.sheet = newSheet(records.Tab, d, scenarioColumns, 2)
	case t != nil:
		r.sheet = NewSheet(t, d, r.hasDecimalComma())
	case r.oneALine:
		r.sheet = newSheet(records.Space, d, nil, 2)
	default:
		r.sheet = newSheet(r.delimiter, d, nil, 2)
	}
	return r.sheet, nil
}

// NewSheet returns the form of a table's rows with the given delimiter or, for 0, with their own.
func NewSheet(t *records.Table, d records.Delimiter, decimalComma bool) *Sheet {
	s := newSheet(t.Delimiter, d, t.Names, t.Width)
	s.DecimalComma = decimalComma && s.Delimiter != records.Comma
	return s
}

func newSheet(input, output records.Delimiter, names []string, width int) *Sheet {
	s := &Sheet{Delimiter: cmp.Or(output, input), Names: names, input: input, width: max(width, len(names))}
	if s.Delimiter.IsSpace() {
		s.Delimiter = records.Space
	}
	return s
}

// hasDecimalComma looks in the first rows for a number such as 7,42. Unless it is a
// coordinate, or stands between semicolons, its comma may mark thousands.
func (r *Reader) hasDecimalComma() bool {
	for _, row := range r.columns.Rows {
		for i, cell := range row {
			telling := r.columns.Delimiter == records.Semicolon
			if slices.Contains(r.columns.Needed, i) {
				telling = r.trip != nil && len(r.columns.Needed) == 4 // otherwise it is a whole state
			}
			if telling && strings.Contains(cell, ",") && records.IsNumber(cell) {
				return true
			}
		}
	}
	return false
}

// Rows returns the text of a row for each pair of the last Read, and one more if
// that ended at a bad line. The next Read overwrites the slice.
func (r *Reader) Rows() []string { return r.rows }

func (r *Reader) keepPair(p table.Pair) {
	if r.cells == nil {
		r.cells = []string{r.space.Name(p.Source), r.space.Name(p.Target)}
	}
	r.keepCells()
}

func (r *Reader) keepBadLine(line records.Line) {
	if r.cells == nil {
		var err error
		if r.cells, err = r.sheet.input.Split(line.Text, nil); err != nil {
			r.cells = []string{line.Text}
		}
	}
	r.keepCells()
}

func (r *Reader) keepCells() {
	r.keep(r.row(r.cells))
	r.cells = nil
}

// row returns what is kept of a record: all of it, the names of its points, or nothing.
func (r *Reader) row(cells []string) string {
	switch {
	case r.sheet != nil:
		return r.sheet.Row(cells)
	case r.trip == nil || !r.opts.Named:
		return ""
	}
	return r.trip.label(cells)
}

func (r *Reader) keep(row string) {
	if row != "" {
		r.rows, r.rowBytes = append(r.rows, row), r.rowBytes+len(row)
	}
}

// Header returns a name for each column, or nil if the input has no header.
func (s *Sheet) Header() []string {
	if s.Names == nil {
		return nil
	}
	return slices.Concat(s.Names, make([]string, s.width-len(s.Names)))
}

// Row returns the text of cells, and of empty ones up to the width of the sheet.
func (s *Sheet) Row(cells []string) string {
	b := make([]byte, 0, 256)
	for i := range max(len(cells), s.width) {
		if i > 0 {
			b = append(b, byte(s.Delimiter))
		}
		var cell string
		if i < len(cells) {
			cell = cells[i]
		}
		b = s.Delimiter.AppendCopy(b, cell)
	}
	return string(b)
}
