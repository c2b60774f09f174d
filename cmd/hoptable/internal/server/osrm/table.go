package osrm

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/output/digits"
	"example.com/hoptable/table"
)

// A matrix is the answer of the table service. OSRM has all durations before all
// distances, so each is a pass of its own over the rows. Only a small matrix is printed in one
// pass, and kept.
type matrix struct {
	*request
	sources, destinations []int // indexes of the points
	annotations           string

	targets  *table.Targets
	from, to []table.Place

	scale   float64
	speed   float64 // in metres a second, as the crow flies where there is no route; or 0
	snapped bool    // the crow flies between the places on the roads

	estimated []bool // for each row, whether the crow flew
}

// A member is one of the answer's arrays. It has a line for each source, which is any number
// of its elements, each after a comma.
type member struct {
	key    string
	second bool // it is made of the second measure
	// line may change the row.
	line func(b []byte, source int, row []bfs.Distance) []byte
	// isEmpty, if set, tells without a pass that the lines from first up to end are.
	isEmpty func(first, end int) bool
	lines   [][]byte // of one block of rows
}

// size returns the bytes of the lines.
func (a *member) size() (bytes int) {
	for _, line := range a.lines {
		bytes += len(line)
	}
	return bytes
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
	const keptBytes = 16 // the text of the other members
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
	m.estimated = make([]bool, len(m.from))
	members, small := m.members(), len(m.from)*len(m.to) <= smallCells
	var pieces []piece
	if small {
		if err := m.printAll(ctx, members); err != nil {
			return nil, err
		}
		pieces = append(pieces, m.roomForAll(members))
	}
	for _, member := range members {
		pieces = append(pieces, m.array(member, small)...)
	}
	return newAnswer(append(pieces, m.ends()...)...), nil
}

// roomForAll returns a piece that only grows the buffer, to hold the whole of a small matrix's answer.
func (m *matrix) roomForAll(members []*member) piece {
	const waypointBytes = 128 // with a long name
	size := waypointBytes * (len(m.from) + len(m.to))
	for _, a := range members {
		size += a.size()
	}
	return func(_ context.Context, b []byte) ([]byte, error) { return slices.Grow(b, size), nil }
}

// ends returns the waypoints of the rows and of the columns. Most requests have the same for
// both, and those are printed once.
func (m *matrix) ends() []piece {
	if m.skipWaypoints || !slices.Equal(m.sources, m.destinations) {
		return []piece{m.waypoints("sources", m.from), m.waypoints("destinations", m.to)}
	}
	return []piece{func(_ context.Context, b []byte) ([]byte, error) {
		b = append(b, `"sources":`...)
		start := len(b)
		b, err := m.appendWaypoints(b, m.from)
		printed := b[start:]
		b = append(b, `,"destinations":`...)
		return append(append(b, printed...), ','), err
	}}
}

// members returns the arrays that were asked for, in order.
func (m *matrix) members() (members []*member) {
	if m.annotations != "distance" {
		members = append(members, &member{key: "durations", second: m.roads.Shortest(), line: m.durations})
	}
	if strings.Contains(m.annotations, "distance") || m.annotations == "true" {
		members = append(members, &member{key: "distances", second: !m.roads.Shortest(), line: m.distances})
	}
	if m.speed > 0 {
		noCrow := func(first, end int) bool { return !slices.Contains(m.estimated[first:end], true) }
		members = append(members, &member{key: "fallback_speed_cells", line: appendGaps, isEmpty: noCrow})
	}
	for _, member := range members {
		member.lines = make([][]byte, m.blockRows())
	}
	return members
}

func pick(places []table.Place, indexes []int) []table.Place {
	picked := make([]table.Place, len(indexes))
	for i, index := range indexes {
		picked[i] = places[index]
	}
	return picked
}

// array returns the pieces of a member, one for each block of rows. A small matrix is one block.
func (m *matrix) array(a *member, isPrinted bool) []piece {
	pieces := []piece{text(`"` + a.key + `":[`)}
	begun := false
	for first := 0; first < len(m.from); first += len(a.lines) {
		end := min(first+len(a.lines), len(m.from))
		pieces = append(pieces, func(ctx context.Context, b []byte) (_ []byte, err error) {
			if !isPrinted {
				err = m.print(ctx, a, first, end)
			}
			b = slices.Grow(b, a.size()) // at once, since growing by steps leaves five times as much garbage
			for i, line := range a.lines {
				if !begun && len(line) > 0 {
					line, begun = line[1:], true
				}
				b = append(b, line...)
				a.lines[i] = a.lines[i][:0]
			}
			if end == len(m.from) {
				clear(a.lines) // so that the next member can have their memory
			}
			return b, err
		})
	}
	return append(pieces, text("],"))
}

// print sets a member's lines to those of the sources from first up to end.
func (m *matrix) print(ctx context.Context, a *member, first, end int) error {
	switch {
	case a.isEmpty != nil && a.isEmpty(first, end):
		return nil
	case a.second:
		return m.targets.RowsAlong(ctx, m.from[first:end], func(i int, _, row []bfs.Distance) error {
			a.lines[i] = a.line(a.lines[i], first+i, row)
			return nil
		})
	}
	return m.targets.Rows(ctx, m.from[first:end], func(i int, row []bfs.Distance) error {
		a.lines[i] = a.line(a.lines[i], first+i, row)
		return nil
	})
}

// drafts are where lines are printed before they are kept, since that takes several times their room.
var drafts = sync.Pool{New: func() any { return new([]byte) }}

// printAll sets the lines of all members in one pass.
func (m *matrix) printAll(ctx context.Context, members []*member) error {
	return m.targets.RowsAlong(ctx, m.from, func(i int, first, second []bfs.Distance) error {
		draft := drafts.Get().(*[]byte)
		defer drafts.Put(draft)
		for _, a := range slices.Backward(members) { // the gaps are listed before they are filled
			row := first
			if a.second {
				row = second
			}
			*draft = a.line((*draft)[:0], i, row)
			a.lines[i] = slices.Clone(*draft)
		}
		return nil
	})
}

func (m *matrix) durations(b []byte, source int, row []bfs.Distance) []byte {
	m.estimate(source, row, m.speed)
	for j := 0; m.scale != 1 && j < len(row); j++ {
		if row[j] != bfs.Unreachable {
			row[j] = bfs.Distance(math.Round(float64(row[j]) * m.scale))
		}
	}
	return appendRow(b, row)
}

func (m *matrix) distances(b []byte, source int, row []bfs.Distance) []byte {
	m.estimate(source, row, 1)
	return appendRow(b, row)
}

// appendGaps lists the cells of a row that have no route.
func appendGaps(b []byte, source int, row []bfs.Distance) []byte {
	for j, d := range row {
		if d == bfs.Unreachable {
			b = fmt.Appendf(b, ",[%d,%d]", source, j)
		}
	}
	return b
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

func appendRow(b []byte, row []bfs.Distance) []byte {
	printer := digits.New(bfs.Measure{Decimals: 1}, "null")
	return printer.AppendArray(append(b, ','), row)
}
