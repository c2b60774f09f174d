package sources

import (
	"cmp"
	"errors"
	"math/big"
	"slices"

	"example.com/hoptable/internal/records"
)

// sums are the columns of a list that are to be added up.
type sums struct {
	delimiter records.Delimiter
	commas    bool // the coordinates have decimal commas
	columns   []int
	rows      [][]string // a cell for each of those columns, for each state
	lines     []records.Line
}

var errSumOfRange = errors.New("with --sum, a row has one state and no range")

func (l *list) findSums(t *records.Table) error {
	l.sums.delimiter = t.Delimiter
	hasDecimalComma := func(cell string) bool { return records.DecimalMark([]string{cell}, t.Delimiter) == "," }
	if l.Sum != nil && slices.ContainsFunc(slices.Concat(t.Rows...), hasDecimalComma) {
		l.sums.delimiter = records.Semicolon // which leaves 1,250 in doubt
	}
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
		mark := records.DecimalMark(cells, l.sums.delimiter)
		if l.sums.commas {
			mark = cmp.Or(records.DecimalMark(cells, records.Semicolon), ",")
		}
		for i, cell := range cells {
			if cell == "" || records.IsMissing(cell) {
				cell = "0"
			}
			value, err := records.Decimal(cell, mark)
			if err != nil {
				return nil, &records.Error{File: l.name, Line: l.sums.lines[i], Reason: "--sum " + name + ": " + err.Error()}
			}
			values[k] = append(values[k], value)
		}
	}
	return values, nil
}
