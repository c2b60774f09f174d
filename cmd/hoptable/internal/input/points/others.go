package points

import (
	"fmt"

	"example.com/hoptable/internal/records"
)

// Others are the columns of a table that an answer does not show anyway. GeoJSON keeps them as properties.
type Others struct {
	Names     []string // of all the table's columns
	isOwn     []bool
	isNumeric []bool
}

// NewOthers returns all columns but the given ones, of which -1 is none. Some rows show which are numbers.
func NewOthers(t *records.Table, own []int, rows []records.SparseRow) *Others {
	o := &Others{isOwn: make([]bool, t.Width), isNumeric: numericColumns(t, rows)}
	for i := range t.Width {
		o.Names = append(o.Names, t.Name(i))
		if o.Names[i] == "" || t.IsShifted() {
			o.Names[i] = fmt.Sprint("column_", i+1)
		}
	}
	for _, column := range own {
		if column >= 0 && column < t.Width {
			o.isOwn[column] = true
		}
	}
	return o
}

// Of returns the other cells of a row.
func (o *Others) Of(row records.SparseRow) (others records.SparseRow) {
	for _, cell := range row {
		switch {
		case o.isOwn[cell.Column], o.isNumeric[cell.Column] && isGap(cell.Text):
			continue
		case o.isNumeric[cell.Column]:
			cell.Literal = plainNumber().MatchString(cell.Text)
		}
		others = append(others, cell)
	}
	return others
}

// plainNumber matches the numbers that JSON has and that a GIS keeps as they are. A code such as 0101
// is none, nor is a whole number with more digits than a float holds.
var plainNumber = records.Pattern(`^-?(0|[1-9]\d{0,14})(\.\d+)?$`)

// numericColumns says of each column whether it has only numbers and gaps, and is not one of ids.
func numericColumns(t *records.Table, rows []records.SparseRow) []bool {
	isNumeric, isText := make([]bool, t.Width), make([]bool, t.Width)
	for _, row := range rows {
		for _, cell := range row {
			if i := cell.Column; i < t.Width && !isText[i] && !isGap(cell.Text) {
				isNumeric[i] = plainNumber().MatchString(cell.Text)
				isText[i] = !isNumeric[i]
			}
		}
	}
	for i := range isNumeric {
		isNumeric[i] = isNumeric[i] && !isKey(t.Name(i))
	}
	return isNumeric
}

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
	others := NewOthers(f.Table, own, sample)
	for i := range rows {
		rows[i] = others.Of(rows[i])
	}
	return others.Names, rows, nil
}
