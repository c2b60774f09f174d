package sources

import (
	"errors"
	"math/big"

	"example.com/hoptable/internal/records"
)

// sums are the columns of a list that are to be added up.
type sums struct {
	notation records.Notation
	columns  []int
	rows     [][]string // a cell for each of those columns, for each state
	lines    []records.Line
}

var errSumOfRange = errors.New("with --sum, a row has one state and no range")

// findSums finds the columns to add up. The table's coordinates, if it has any, may have decimal commas.
func (l *list) findSums(t *records.Table, decimalComma bool) error {
	if l.Sum == nil {
		return nil
	}
	l.sums.notation = t.Notation(decimalComma)
	for _, name := range l.Sum {
		column, err := t.Column(records.Role{What: "the sum", Option: records.Option{Name: "--sum"}, Choice: name})
		if err != nil {
			return err
		}
		if column >= t.Width {
			return &records.Error{File: l.name, Reason: "--sum " + name + ": there is no such column"}
		}
		l.sums.columns = append(l.sums.columns, column)
	}
	return nil
}

// keepSums keeps the cells of a row, if that added a state.
func (l *list) keepSums(line records.Line, cell func(column int) string) {
	if l.Sum == nil || len(l.sums.rows) == len(l.spans) {
		return
	}
	var cells []string
	for _, column := range l.sums.columns {
		cells = append(cells, cell(column))
	}
	l.sums.rows, l.sums.lines = append(l.sums.rows, cells), append(l.sums.lines, line)
}

// values returns the numbers of each summed column. An empty cell is 0.
func (l *list) values() ([][]*big.Rat, error) {
	values := make([][]*big.Rat, len(l.Sum))
	for k, name := range l.Sum {
		cells := records.Cells(l.sums.rows, k)
		mark := l.sums.notation.DecimalMark(cells)
		for i, cell := range cells {
			if cell == "" || records.IsMissing(cell) {
				cell = "0"
			}
			value, err := records.Decimal(cell, mark)
			if err != nil {
				reason := "--sum " + name + ": " + err.Error()
				return nil, &records.Error{File: l.name, Line: l.sums.lines[i], Reason: reason}
			}
			values[k] = append(values[k], value)
		}
	}
	return values, nil
}
