package graphfile

import (
	"slices"
	"strings"

	"example.com/hoptable/internal/records"
)

// This file has the questions that several formats ask of lines and fields.

func field(row []string, i int) string { return records.Field(row, i) }

func isQuantity(text string) bool { return records.IsQuantity(text) }

func every[T any](list []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(list, func(x T) bool { return !holds(x) })
}

func hasInnerTab(l records.Line) bool { return strings.Contains(strings.TrimSpace(l.Text), "\t") }

// isCounted reports whether a lone number stands above wider lines.
func isCounted(lines []records.Line) bool {
	return len(lines) > 1 && len(parseCounts(lines[0].Text)) == 1 && lines[0].Text[0] != '0' &&
		every(lines[1:], func(line records.Line) bool { return strings.ContainsAny(strings.TrimSpace(line.Text), " \t,;|") })
}
