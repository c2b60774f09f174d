package band

import (
	"context"
	"slices"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/memory"
)

// rowSearch runs the plain search from each lane in turn. It is the last resort,
// for sources so far apart that their searches share nothing.
type rowSearch struct {
	searcher *bfs.Searcher
	lo       bfs.State
	states   int
	rows     [][]bfs.Distance
}

func newRowSearch(space *bfs.Space) *rowSearch {
	lo, _ := space.Bounds()
	return &rowSearch{searcher: bfs.NewSearcher(space), lo: lo, states: space.Len()}
}

// row is valid until the next call.
func (s *rowSearch) row(ctx context.Context, source int32) ([]bfs.Distance, error) {
	return s.searcher.Next(ctx, s.lo+bfs.State(source))
}

func (s *rowSearch) run(ctx context.Context, sources []int32) (*Band, error) {
	if more := len(sources) - len(s.rows); len(sources) > 1 && more > 0 { // the rows, and about half as much for the shapes
		if err := memory.Check(6*int64(more)*int64(s.states), "a search from many sources"); err != nil {
			return nil, err
		}
	}
	for lane, source := range sources {
		row, err := s.row(ctx, source)
		if err != nil {
			return nil, err
		}
		if len(sources) == 1 {
			return fromRow(row), nil
		}
		if lane == len(s.rows) {
			s.rows = append(s.rows, nil)
		}
		s.rows[lane] = append(s.rows[lane][:0], row...)
	}
	return fromRows(s.rows[:len(sources)]), nil
}

func fromRow(row []bfs.Distance) *Band {
	const zero, unreachable = 0, 1
	shapes := []Shape{zero: {4, "\x00"}, unreachable: {4, "\x0f"}}
	columns := make([]Column, len(row))
	for target, d := range row {
		columns[target] = Column{max(d, 0), int32(uint32(d) >> 31)}
	}
	return &Band{1, columns, shapes}
}

// fromRows turns rows into columns, a cache line of each at a time.
func fromRows(rows [][]bfs.Distance) *Band {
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
