package answer

import (
	"fmt"
	"slices"
	"strings"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/digits"
	"example.com/hoptable/internal/records"
)

// A measure is a column of distances.
type measure struct {
	digits.Printer
	name string
	key  string // the name, ready to stand between the quotes of JSON
}

// reserved are the names of other fields, which a measure must not take.
var reserved = []string{"source", "target", "count", "next", "path", "moves", "line", "error", "distances"}

func newMeasure(m bfs.Measure) measure {
	name := m.Name
	if slices.Contains(reserved, strings.ToLower(name)) {
		name += "_2"
	}
	return measure{digits.New(m), name, jsonKey(name)}
}

// jsonKey returns a name as it stands between the quotes of JSON.
func jsonKey(name string) string {
	quoted := appendJSON(nil, name)
	return string(quoted[1 : len(quoted)-1])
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

// FindMeasure returns the number of the measure with a name, in any case.
func FindMeasure(space *bfs.Space, name string) (int, error) {
	var names []string
	for i, m := range space.Measures() {
		if strings.EqualFold(name, m.Name) || strings.EqualFold(name, newMeasure(m).name) {
			return i, nil
		}
		names = append(names, m.Name)
	}
	return 0, fmt.Errorf("there is no measure %s, only %s", records.Quote(name), strings.Join(names, " and "))
}
