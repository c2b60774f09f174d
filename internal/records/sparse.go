package records

import "slices"

// A Cell is one that is not empty.
type Cell struct {
	Column int
	Text   string
	// Literal says that the text is JSON as it stands, such as a number, and so no string.
	Literal bool
}

// A SparseRow leaves out its empty cells. Features of GeoJSON often have hundreds of properties
// between them, and only a few each.
type SparseRow []Cell

// Sparse returns the row that has these fields.
func Sparse(fields []string) (row SparseRow) {
	for i, text := range fields {
		if text != "" {
			row = append(row, Cell{Column: i, Text: text})
		}
	}
	return row
}

// With returns the row with a cell in place of any other in that column. An empty cell is left out.
func (r SparseRow) With(cell Cell) SparseRow {
	r = slices.DeleteFunc(r, func(other Cell) bool { return other.Column == cell.Column })
	if cell.Text == "" {
		return r
	}
	return append(r, cell)
}

// Text returns that of a column.
func (r SparseRow) Text(column int) string {
	for _, cell := range r {
		if cell.Column == column {
			return cell.Text
		}
	}
	return ""
}

// Fields is the inverse of [Sparse].
func (r SparseRow) Fields() (fields []string) {
	for _, cell := range r {
		fields = append(fields, make([]string, max(0, cell.Column+1-len(fields)))...)
		fields[cell.Column] = cell.Text
	}
	return fields
}
