package pairs

import (
	"cmp"
	"strconv"
	"strings"

	"example.com/hoptable/internal/records"
	"example.com/hoptable/table"
)

// scenarioColumns are those of a MovingAI .scen file, below its "version 1".
var scenarioColumns = []string{"bucket", "map", "width", "height", "start_x", "start_y", "goal_x", "goal_y", "optimal"}

func isScenarioVersion(line records.Line) bool {
	words, _ := records.Space.Split(line.Text, nil)
	return len(words) == 2 && strings.EqualFold(words[0], "version") && records.IsNumber(words[1])
}

// scenarioPair reads a row of a scenario, which must be for a map of this size.
func (r *Reader) scenarioPair(line records.Line) (p table.Pair, err error) {
	fields, _ := records.Tab.Split(line.Text, nil) // the map's name may have spaces
	if len(fields) != len(scenarioColumns) {
		fields, _ = records.AnySpace.Split(line.Text, nil)
	}
	if len(fields) != len(scenarioColumns) {
		return p, r.in.Errorf(line, "a row of a scenario has the columns %s", strings.Join(scenarioColumns, ", "))
	}
	r.cells, r.mapName = fields, cmp.Or(r.mapName, fields[1])
	if fields[1] != r.mapName {
		const format = "this is for the map %s, and the first row for %s: keep the rows of one map"
		return p, r.in.Errorf(line, format, records.Quote(fields[1]), records.Quote(r.mapName))
	}
	var n [6]int
	for i := range n {
		if n[i], err = strconv.Atoi(fields[2+i]); err != nil {
			const format = "its %s is %s, not a whole number"
			return p, r.in.Errorf(line, format, scenarioColumns[2+i], records.Quote(fields[2+i]))
		}
	}
	if width, height, _ := r.space.Map(); n[0] != width || n[1] != height {
		return p, r.in.Errorf(line, "this is for a map of %d by %d, and the map is %d by %d", n[0], n[1], width, height)
	}
	if p.Source, err = r.space.At(n[2], n[3]); err == nil {
		p.Target, err = r.space.At(n[4], n[5])
	}
	return p, r.locate(line, err)
}
