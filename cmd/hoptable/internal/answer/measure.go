package answer

import (
	"fmt"
	"slices"
	"strings"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/output"
	"example.com/hoptable/internal/records"
)

// reserved are the names of other fields, which a measure must not take.
var reserved = []string{"source", "target", "count", "next", "path", "moves", "line", "error", "distances"}

// MeasureName returns that of a measure's column.
func MeasureName(m bfs.Measure) string {
	if slices.Contains(reserved, strings.ToLower(m.Name)) {
		return m.Name + "_2"
	}
	return m.Name
}

func measureColumns(space *bfs.Space) (columns []output.Column) {
	for _, m := range space.Measures() {
		columns = append(columns, output.Column{Name: MeasureName(m)})
	}
	return columns
}

// unusedName numbers the name of a column if that is taken, since most readers would
// keep only one of the two.
func unusedName(name string, taken []string) string {
	unused := name
	for n := 2; records.HasName(taken, unused); n++ {
		unused = fmt.Sprint(name, "_", n)
	}
	return unused
}

// FindMeasure returns the number of the measure with a name, in any case, and with metres
// in either spelling.
func FindMeasure(space *bfs.Space, name string) (int, error) {
	var names []string
	for i, m := range space.Measures() {
		if strings.EqualFold(name, m.Name) || strings.EqualFold(name, MeasureName(m)) {
			return i, nil
		}
		names = append(names, m.Name)
	}
	if i := slices.Index(names, "metres"); i >= 0 && strings.EqualFold(name, "meters") {
		return i, nil
	}
	return 0, fmt.Errorf("there is no measure %s, only %s", records.Quote(name), strings.Join(names, " and "))
}
