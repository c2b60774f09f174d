package records

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// This file has the questions that are asked of a table's first rows.

// SplitAll returns the fields of those lines that can be split.
func (d Delimiter) SplitAll(lines []Line) (rows [][]string) {
	for _, line := range lines {
		if fields, err := d.Split(line.Text, nil); err == nil && len(fields) > 0 {
			rows = append(rows, fields)
		}
	}
	return rows
}

// Width counts the fields of a line, the empty ones at its end too.
func (d Delimiter) Width(text string) int {
	fields, _ := d.Split(text+string(d)+"end", nil)
	return len(fields) - 1
}

// Field returns a field, which is empty if the row has no such column.
func Field(row []string, column int) string {
	if column < 0 || column >= len(row) {
		return ""
	}
	return row[column]
}

// Cells returns a column of rows.
func Cells(rows [][]string, column int) []string {
	cells := make([]string, len(rows))
	for i, row := range rows {
		cells[i] = Field(row, column)
	}
	return cells
}

// IsDistinct reports whether no cell repeats.
func IsDistinct(cells []string) bool {
	return len(slices.Compact(slices.Sorted(slices.Values(cells)))) == len(cells)
}

// Overlap reports whether two columns have a cell in common.
func Overlap(a, b []string) bool {
	b = slices.Sorted(slices.Values(b))
	return slices.ContainsFunc(a, func(cell string) bool {
		_, found := slices.BinarySearch(b, cell)
		return found
	})
}

// IsSequence reports whether two or more cells count up by one.
func IsSequence(cells []string) bool {
	first, _ := strconv.Atoi(Field(cells, 0))
	for i, cell := range cells {
		if cell != strconv.Itoa(first+i) {
			return false
		}
	}
	return len(cells) > 1
}

// AreNumbers reports whether a column has numbers, and little else but gaps.
func AreNumbers(cells []string) bool {
	numbers, words := 0, 0
	for _, cell := range cells {
		switch {
		case cell != "" && !IsQuantity(cell):
			words++
		case strings.ContainsAny(cell, "0123456789"):
			numbers++
		}
	}
	return numbers > 10*words
}

// IsValue knows a number, and the attributes that NetworkX writes after an edge.
func IsValue(cell string) bool { return IsNumber(cell) || strings.HasPrefix(cell, "{") }

// guessDelimiter returns the delimiter that splits the most lines. Of two that do
// so, it prefers the one that makes the first two columns meet, then the one that
// makes them alike, and then the one that leaves only numbers after them.
func guessDelimiter(lines []Line) Delimiter {
	tabbed := slices.ContainsFunc(lines, func(l Line) bool { return strings.Contains(trimSpace(l.Text), "\t") })
	best, most := Tab, make([]int, 4)
	for _, d := range Delimiters {
		var split, meet, alike, numeric int
		var rows [][]string
		for _, line := range lines {
			row, err := d.SplitFilled(line.Text, nil)
			if err != nil || len(row) < 2 {
				continue
			}
			differ := func(marks string) bool {
				if strings.Contains(line.Text, `"`) {
					return false
				}
				second := strings.TrimRight(row[1], marks)
				return strings.ContainsAny(row[0], marks) != strings.ContainsAny(second, marks)
			}
			// Among lines with tabs, "New York" has lost a field, but "5 6" has not.
			if d.IsSpace() && (differ(",;") || tabbed && !strings.Contains(line.Text, "\t") && !IsNumber(row[0])) {
				continue
			}
			split++
			if row[0] != row[1] {
				rows = append(rows, row)
			}
			// A space among numbers, as in "1 2,5", is hardly part of a name.
			worded := (d == Tab || len(row) > 2) && strings.ContainsFunc(line.Text, unicode.IsLetter)
			worded = worded || !IsNumber(row[0]) && !IsNumber(row[1])
			if worded || !differ(" ") {
				alike++
			}
			if len(row) == 2 || IsValue(row[2]) {
				numeric++
			}
		}
		if Overlap(Cells(rows, 0), Cells(rows, 1)) {
			meet = 1
		}
		score := []int{split, meet, alike, numeric}
		if slices.Compare(score, most) > 0 {
			best, most = d, score
		}
	}
	return best
}
