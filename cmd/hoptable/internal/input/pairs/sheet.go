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

// A Sheet is the form of the rows that a [Reader] keeps.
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
	s := &Sheet{input: records.Space, width: 2}
	switch l := r.columns; {
	case r.scenario:
		s.input, s.Names = records.Tab, scenarioColumns
	case l != nil:
		s.input, s.Names, s.width = l.Delimiter, l.Names, l.Width
	case !r.oneALine:
		s.input = r.delimiter
	}
	s.width = max(s.width, len(s.Names))
	if s.Delimiter = cmp.Or(d, s.input); s.Delimiter.IsSpace() {
		s.Delimiter = records.Space
	}
	s.DecimalComma = s.Delimiter != records.Comma && r.hasDecimalComma()
	r.sheet = s
	return s, nil
}

// hasDecimalComma looks in the first rows for a number such as 7,42. Unless it is a
// coordinate, or stands between semicolons, its comma may mark thousands.
func (r *Reader) hasDecimalComma() bool {
	if r.columns == nil {
		return false
	}
	for _, row := range r.columns.Rows {
		for i, cell := range row {
			telling := r.columns.Delimiter == records.Semicolon
			if slices.Contains(r.columns.Needed, i) {
				telling = r.trip != nil // otherwise it names a state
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
	case r.trip == nil || !r.opts.Named || max(r.trip.names[0], r.trip.names[1], r.trip.id) < 0:
		return ""
	}
	names := records.Field(cells, r.trip.names[0]) + NameBreak + records.Field(cells, r.trip.names[1])
	if r.trip.id < 0 {
		return names
	}
	return names + NameBreak + records.Field(cells, r.trip.id)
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
