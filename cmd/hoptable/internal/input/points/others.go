package points

import (
	"fmt"
	"slices"

	"example.com/hoptable/internal/records"
)

// Others are the columns of a table that an answer does not show anyway. GeoJSON keeps them as properties.
type Others struct {
	Names   []string // of all the table's columns
	columns []otherColumn
}

type otherColumn struct {
	isOwn     bool // the answer shows it
	isNumeric bool // it has only numbers and gaps, and is not one of ids
	hasPoints bool // its decimal mark is known to be the point
}

// NewOthers returns all columns but the given ones, of which -1 is none. Some rows show which are numbers,
// and decimalComma says that the table's coordinates are written so.
func NewOthers(t *records.Table, own []int, rows []records.SparseRow, decimalComma bool) *Others {
	o, notation := &Others{}, t.Notation(decimalComma)
	for i, cells := range filledCells(rows, t.Width) {
		name := t.Name(i)
		c := otherColumn{isOwn: slices.Contains(own, i), hasPoints: notation.DecimalMark(cells) == "."}
		isText := func(cell string) bool { return !c.isNumber(cell) }
		c.isNumeric = cells != nil && !isKey(name) && !slices.ContainsFunc(cells, isText)
		if name == "" || t.IsShifted() {
			name = fmt.Sprint("column_", i+1)
		}
		o.Names, o.columns = append(o.Names, name), append(o.columns, c)
	}
	return o
}

// filledCells returns the cells of each column, without its gaps.
func filledCells(rows []records.SparseRow, width int) [][]string {
	columns := make([][]string, width)
	for _, row := range rows {
		for _, cell := range row {
			if cell.Column < width && !isGap(cell.Text) {
				columns[cell.Column] = append(columns[cell.Column], cell.Text)
			}
		}
	}
	return columns
}

// Of returns the other cells of a row.
func (o *Others) Of(row records.SparseRow) (others records.SparseRow) {
	for _, cell := range row {
		switch c := o.columns[cell.Column]; {
		case c.isOwn, c.isNumeric && isGap(cell.Text):
			continue
		case c.isNumeric:
			cell.Literal = c.isNumber(cell.Text)
		}
		others = append(others, cell)
	}
	return others
}

// isNumber reports whether a cell means in JSON what it means in its column. A German 1.250 does not.
func (c otherColumn) isNumber(cell string) bool {
	return plainNumber().MatchString(cell) && (c.hasPoints || !records.NeedsMark(cell))
}

// plainNumber matches the numbers that JSON has and that a GIS keeps as they are. A code such as 0101
// is none, nor is a whole number with more digits than a float holds.
var plainNumber = records.Pattern(`^-?(0|[1-9]\d{0,14})(\.\d+)?$`)

// Rows returns that of each point that has no error. It needs [Options.Keep].
func (f *File) Rows() (rows []records.SparseRow) {
	for _, p := range f.Points {
		if p.Err == nil {
			rows = append(rows, p.Row)
		}
	}
	return rows
}

// Others returns the names of the file's columns, and [File.Rows] without the points' coordinates and names.
func (f *File) Others() (names []string, rows []records.SparseRow, _ error) {
	if err := f.checkHeader(); err != nil {
		return nil, nil, err
	}
	for _, p := range f.Points {
		for _, cell := range p.Row {
			if err := f.in.CheckText(p.Line, cell.Text); err != nil {
				return nil, nil, err
			}
		}
	}
	rows = f.Rows()
	own, sample := []int{f.NameColumn}, rows
	if f.Columns != nil {
		own = append(own, f.Columns.List()...)
	}
	if f.isGeoJSON { // its values have their types already
		sample = nil
	}
	others := NewOthers(f.Table, own, sample, f.DecimalComma)
	for i := range rows {
		rows[i] = others.Of(rows[i])
	}
	return others.Names, rows, nil
}
