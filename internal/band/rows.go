package band

import (
	"context"
	"math/bits"
	"slices"

	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/memory"
	"example.com/hoptable/internal/search"
)

// PlaneBits is how many bits of a weight one cell holds. Where weights are wider, a row
// has a plane of cells for each that many bits, the lowest first. Only the first plane
// says what is unreachable.
const PlaneBits = 31

// Planes returns how many it takes to hold weights up to longest.
func Planes(longest graph.Weight) int {
	return max(1, (bits.Len64(uint64(longest))+PlaneBits-1)/PlaneBits)
}

// JoinPlanes returns the weights of a row of cells, in the place of its first plane.
func JoinPlanes(cells []graph.Weight, planes int) []graph.Weight {
	n := len(cells) / planes
	row := cells[:n:n]
	for plane := 1; plane < planes; plane++ {
		for i, cell := range cells[plane*n:][:n] {
			row[i] |= cell << (plane * PlaneBits)
		}
	}
	return row
}

// Row returns the cells from one source, which are valid until the next call. It is
// quickest for a source near the one before.
func (s *Sweeper) Row(ctx context.Context, source int32) ([]int32, error) {
	if !s.outline.Weighted {
		return s.hops.From(ctx, source)
	}
	if s.weights == nil {
		g, err := graph.Load(ctx, s.moves)
		if err != nil {
			return nil, err
		}
		s.weights, s.cells = search.NewWeightSeries(g), make([]int32, s.planes*g.Nodes())
	}
	row, err := s.weights.From(ctx, graph.End{Node: graph.Node(source)})
	if err != nil {
		return nil, err
	}
	const mask = 1<<PlaneBits - 1
	for i, w := range row {
		s.cells[i] = int32(w&mask | w>>63)
	}
	for plane := 1; plane < s.planes; plane++ {
		for i, w := range row {
			s.cells[plane*len(row)+i] = int32(max(w, 0) >> (plane * PlaneBits) & mask)
		}
	}
	return s.cells, nil
}

// oneByOne searches from each lane in turn. It is the last resort, for weights and for
// sources so far apart that their searches share nothing.
func (s *Sweeper) oneByOne(ctx context.Context, sources []int32) (*Band, error) {
	const bytesPerCell = 6 // the rows, and about half as much for the shapes
	if more := len(sources) - len(s.rows); len(sources) > 1 && more > 0 {
		cells := int64(more*s.planes) * int64(s.outline.Nodes)
		if err := memory.Check(bytesPerCell*cells, "a search from many sources"); err != nil {
			return nil, err
		}
	}
	for lane, source := range sources {
		row, err := s.Row(ctx, source)
		if err != nil {
			return nil, err
		}
		if len(sources) == 1 {
			return &Band{1, OneLane(row), OneLaneShapes}, nil
		}
		if lane == len(s.rows) {
			s.rows = append(s.rows, nil)
		}
		s.rows[lane] = append(s.rows[lane][:0], row...)
	}
	return fromRows(s.rows[:len(sources)]), nil
}

// OneLaneShapes are all that a band of one lane can have: reached, and not.
var OneLaneShapes = []Shape{{4, "\x00"}, {4, "\x0f"}}

// OneLane returns a row as columns of [OneLaneShapes].
func OneLane(row []int32) []Column {
	columns := make([]Column, len(row))
	for target, d := range row {
		columns[target] = Column{max(d, 0), int32(uint32(d) >> 31)}
	}
	return columns
}

// fromRows turns rows into columns, a cache line of each at a time.
func fromRows(rows [][]int32) *Band {
	const step = 16
	var set shapeSet
	var tile [step]column
	columns, done := make([]Column, len(rows[0])), 0
	for part := range slices.Chunk(columns, step) {
		for lane, row := range rows {
			for i, d := range row[done:][:len(part)] {
				tile[i].all()[lane] = uint32(d)
			}
		}
		for i := range part {
			tile[i].height = len(rows)
			part[i] = set.pack(&tile[i])
		}
		done += len(part)
	}
	return &Band{len(rows), columns, set.Values}
}
