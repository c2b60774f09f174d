package graphfile

import (
	"slices"
	"strconv"
	"strings"

	"example.com/hoptable/internal/records"
)

// This file has the questions that are asked of a sample's rows and columns.

// splitAll returns the fields of those lines that can be split.
func splitAll(lines []records.Line, d records.Delimiter) (rows [][]string) {
	for _, line := range lines {
		if fields, err := d.Split(line.Text, nil); err == nil && len(fields) > 0 {
			rows = append(rows, fields)
		}
	}
	return rows
}

func column(rows [][]string, i int) []string {
	cells := make([]string, len(rows))
	for j, row := range rows {
		cells[j] = field(row, i)
	}
	return cells
}

// field returns a field, which is empty if the row ends before it.
func field(row []string, i int) string {
	if i < 0 || i >= len(row) {
		return ""
	}
	return row[i]
}

func widest(rows [][]string) (width int) {
	for _, row := range rows {
		width = max(width, len(row))
	}
	return width
}

func every[T any](list []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(list, func(x T) bool { return !holds(x) })
}

func mostly(cells []string, holds func(string) bool) bool {
	n := 0
	for _, cell := range cells {
		if holds(cell) {
			n++
		}
	}
	return 2*n > len(cells)
}

func setOf(cells []string) map[string]bool {
	set := make(map[string]bool, len(cells))
	for _, cell := range cells {
		set[cell] = true
	}
	return set
}

func isDistinct(cells []string) bool { return len(setOf(cells)) == len(cells) }

func overlap(a, b []string) bool {
	inB := setOf(b)
	return slices.ContainsFunc(a, func(cell string) bool { return inB[cell] })
}

// isSequence reports whether the cells count up by one.
func isSequence(cells []string) bool {
	first, _ := strconv.Atoi(field(cells, 0))
	for i, cell := range cells {
		if cell != strconv.Itoa(first+i) {
			return false
		}
	}
	return len(cells) > 1
}

// isAlike reports whether two cells are both whole numbers, both other numbers or both words.
func isAlike(a, b string) bool {
	return records.IsDigits(a) == records.IsDigits(b) && records.IsNumber(a) == records.IsNumber(b)
}

// isCounted reports whether a lone number stands above wider lines.
func isCounted(lines []records.Line) bool {
	return len(lines) > 1 && len(parseCounts(lines[0].Text)) == 1 &&
		every(lines[1:], func(line records.Line) bool { return strings.ContainsAny(strings.TrimSpace(line.Text), " \t,;|") })
}
