package osrm

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/output/digits"
	"example.com/hoptable/table"
)

// A matrix is the answer of the table service. OSRM has all durations before all
// distances, so each is a pass of its own over the rows. Only a small matrix is worth keeping
// from one pass to the next.
type matrix struct {
	*request
	sources, destinations []int // indexes of the points
	annotations           string

	targets  *table.Targets
	from, to []table.Place

	scale   float64
	speed   float64 // in metres a second, as the crow flies where there is no route; or 0
	snapped bool    // the crow flies between the places on the roads

	kept      [2][][]bfs.Distance // the rows of a small matrix, by measure
	lines     [][]byte            // the text of a block's rows
	estimated []bool              // for each row, whether the crow flew
}

func planTable(r *request) *Plan {
	// The two bounds keep every duration within 64 bits.
	const least, most = 0.001, 1e6
	m := &matrix{request: r}
	m.sources = r.indexes("sources")
	m.destinations = r.indexes("destinations")
	m.scale = r.number("scale_factor", cmp.Or(r.take("scale_factor"), "1"), least, most)
	if speed := r.take("fallback_speed"); speed != "" {
		m.speed = r.number("fallback_speed", speed, least, most)
	}
	m.snapped = r.choice("fallback_coordinate", "input", "snapped") == "snapped"
	m.annotations = r.choice("annotations",
		"duration", "distance", "duration,distance", "distance,duration", "true", "false")

	const cellBytes = 24 // its text, in a line and then in a piece
	const keptBytes = 16 // both measures
	cells := m.blockRows() * len(m.destinations)
	return &Plan{
		Places: max(len(r.points), len(m.sources)), Targets: len(m.destinations),
		Bytes: int64(cellBytes*cells + keptBytes*min(cells, smallCells)), Begin: m.begin,
	}
}

// smallCells is the size of the largest matrix that is kept.
const smallCells = 1 << 16

// blockRows returns enough rows to share among processors, and few enough for their caches.
func (m *matrix) blockRows() int {
	const rows, cells = 64, 1 << 18
	return min(rows*max(1, cells/rows/max(1, len(m.destinations))), len(m.sources))
}

func (m *matrix) begin(ctx context.Context, _ func(int64) error) (*Answer, error) {
	places, err := m.locate(ctx)
	if err != nil {
		return nil, err
	}
	m.from, m.to = pick(places, m.sources), pick(places, m.destinations)
	m.targets, err = m.table.Targets(ctx, m.to)
	if err != nil {
		return nil, err
	}
	if len(m.from)*len(m.to) <= smallCells {
		if err := m.keep(ctx); err != nil {
			return nil, err
		}
	}
	m.estimated = make([]bool, len(m.from))
	m.lines = make([][]byte, m.blockRows())

	var members []piece
	if m.annotations != "distance" {
		members = append(members, m.array("durations", m.durations)...)
	}
	if strings.Contains(m.annotations, "distance") || m.annotations == "true" {
		members = append(members, m.array("distances", m.distances)...)
	}
	if m.speed > 0 {
		members = append(members, m.array("fallback_speed_cells", m.estimates)...)
	}
	return newAnswer(append(members, m.waypoints("sources", m.from), m.waypoints("destinations", m.to))...), nil
}

func pick(places []table.Place, indexes []int) []table.Place {
	picked := make([]table.Place, len(indexes))
	for i, index := range indexes {
		picked[i] = places[index]
	}
	return picked
}

// A block sets a line for each row from first up to end. A line is any number of an
// array's elements, each after a comma.
type block func(ctx context.Context, first, end int) error

// array returns the pieces of a member, one for each block of rows.
func (m *matrix) array(key string, fill block) []piece {
	pieces := []piece{text(`"` + key + `":[`)}
	begun := false
	for first := 0; first < len(m.from); first += len(m.lines) {
		end := min(first+len(m.lines), len(m.from))
		pieces = append(pieces, func(ctx context.Context, b []byte) ([]byte, error) {
			err := fill(ctx, first, end)
			size := 0
			for _, line := range m.lines {
				size += len(line)
			}
			b = slices.Grow(b, size) // at once, since growing by steps leaves five times as much garbage
			for i, line := range m.lines[:end-first] {
				if !begun && len(line) > 0 {
					line, begun = line[1:], true
				}
				b = append(b, line...)
				m.lines[i] = m.lines[i][:0]
			}
			return b, err
		})
	}
	return append(pieces, text("],"))
}

// keep asks for both measures at once.
func (m *matrix) keep(ctx context.Context) error {
	m.kept = [2][][]bfs.Distance{make([][]bfs.Distance, len(m.from)), make([][]bfs.Distance, len(m.from))}
	return m.targets.RowsAlong(ctx, m.from, func(i int, row, along []bfs.Distance) error {
		m.kept[0][i], m.kept[1][i] = slices.Clone(row), slices.Clone(along)
		return nil
	})
}

// visitKept gives visit a copy of each row, which it may change.
func visitKept(rows [][]bfs.Distance, visit func(int, []bfs.Distance) error) error {
	var copied []bfs.Distance
	for i, row := range rows {
		copied = append(copied[:0], row...)
		if err := visit(i, copied); err != nil {
			return err
		}
	}
	return nil
}

// rows visits some rows of the first measure, or of the second.
func (m *matrix) rows(ctx context.Context, first, end int, second bool, visit func(int, []bfs.Distance) error) error {
	switch {
	case m.kept[0] != nil && second:
		return visitKept(m.kept[1][first:end], visit)
	case m.kept[0] != nil:
		return visitKept(m.kept[0][first:end], visit)
	case !second:
		return m.targets.Rows(ctx, m.from[first:end], visit)
	}
	visitSecond := func(i int, _, row []bfs.Distance) error { return visit(i, row) }
	return m.targets.RowsAlong(ctx, m.from[first:end], visitSecond)
}

func (m *matrix) durations(ctx context.Context, first, end int) error {
	return m.rows(ctx, first, end, m.roads.Shortest(), func(i int, row []bfs.Distance) error {
		m.estimate(first+i, row, m.speed)
		for j := 0; m.scale != 1 && j < len(row); j++ {
			if row[j] != bfs.Unreachable {
				row[j] = bfs.Distance(math.Round(float64(row[j]) * m.scale))
			}
		}
		m.print(i, row)
		return nil
	})
}

func (m *matrix) distances(ctx context.Context, first, end int) error {
	return m.rows(ctx, first, end, !m.roads.Shortest(), func(i int, row []bfs.Distance) error {
		m.estimate(first+i, row, 1)
		m.print(i, row)
		return nil
	})
}

// estimates lists the cells that have no route.
func (m *matrix) estimates(ctx context.Context, first, end int) error {
	if !slices.Contains(m.estimated[first:end], true) {
		return nil
	}
	return m.rows(ctx, first, end, false, func(i int, row []bfs.Distance) error {
		for j, d := range row {
			if d == bfs.Unreachable {
				m.lines[i] = fmt.Appendf(m.lines[i], ",[%d,%d]", first+i, j)
			}
		}
		return nil
	})
}

// estimate fills the gaps in a row, if that is asked for, with the straight line's
// metres over metresPerUnit.
func (m *matrix) estimate(source int, row []bfs.Distance, metresPerUnit float64) {
	for j := 0; m.speed > 0 && j < len(row); j++ {
		if row[j] != bfs.Unreachable {
			continue
		}
		from, to := m.from[source].State(), m.to[j].State()
		if m.snapped {
			from, to = m.from[source].On(), m.to[j].On()
		}
		row[j] = bfs.Distance(math.Round(tenths * metresBetween(from, to) / metresPerUnit))
		m.estimated[source] = true
	}
}

// tenths is how many steps of a distance make a second, or a metre.
const tenths = 10

func (m *matrix) print(i int, row []bfs.Distance) {
	printer := digits.New(bfs.Measure{Decimals: 1}, "null")
	m.lines[i] = printer.AppendArray(append(m.lines[i], ','), row)
}
