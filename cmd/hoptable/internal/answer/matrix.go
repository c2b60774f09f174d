package answer

import (
	"context"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"sync/atomic"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/output"
	"example.com/hoptable/table"
)

// A Matrix is ready to be written. It counts the pairs without a way as it is.
type Matrix struct {
	output.Matrix
	NoWayPairs atomic.Int64
}

type rowVisitor = func(i int, row []bfs.Distance) error

// NewMatrix returns the matrix with a row for each source and a column for each target, in
// the measure with that number. Only the targets may be all.
func NewMatrix(ctx context.Context, t *table.Table, from, to List, measure int) (*Matrix, error) {
	targets, err := t.Targets(ctx, to.Places)
	if err != nil {
		return nil, err
	}
	space := t.Space()
	m := &Matrix{Matrix: output.Matrix{
		Space: space, Measure: space.Measures()[measure], Corner: "source", AnyRows: t.Info().Layout == table.Labels,
		Rows:    from.axis(space, len(from.Places), func(i int) bfs.State { return from.Places[i].State() }),
		Columns: to.axis(space, targets.Len(), targets.State),
	}}
	m.Read = func(ctx context.Context, first, end int, visit rowVisitor) error {
		visit = m.counting(visit)
		if measure == 0 {
			return targets.Rows(ctx, from.Places[first:end], visit)
		}
		second := func(i int, _, along []bfs.Distance) error { return visit(i, along) }
		return targets.RowsAlong(ctx, from.Places[first:end], second)
	}
	return m, nil
}

func (l List) axis(space *bfs.Space, n int, state func(int) bfs.State) output.Axis {
	if l.Names != nil {
		return output.Axis{Len: n, Name: l.name}
	}
	return output.Axis{Len: n, Name: func(i int) string { return space.Name(state(i)) }, States: true}
}

// counting counts in each row before visit sees it. Nobody is told the count of a puzzle.
func (m *Matrix) counting(visit rowVisitor) rowVisitor {
	if !m.Space.IsGraph() {
		return visit
	}
	return func(i int, row []bfs.Distance) error {
		m.NoWayPairs.Add(countNoWay(row))
		return visit(i, row)
	}
}

func countNoWay(distances []bfs.Distance) (count int64) {
	for _, d := range distances {
		if d == bfs.Unreachable {
			count++
		}
	}
	return count
}

// Blocked stands in the place of a distance for a cell of a map that is no state.
const Blocked bfs.Distance = -2

// Cells returns the distances from source in the shape of the table's map, by row and then column.
func Cells(ctx context.Context, t *table.Table, source table.Place) ([][]bfs.Distance, error) {
	space := t.Space()
	width, height, ok := space.Map()
	if !ok {
		return nil, fmt.Errorf("only a map has a shape, and this space is none (%s): %w", space, fs.ErrInvalid)
	}
	all, err := t.Targets(ctx, nil)
	if err != nil {
		return nil, err
	}
	cells := slices.Repeat([]bfs.Distance{Blocked}, width*height)
	err = all.Rows(ctx, []table.Place{source}, func(_ int, distances []bfs.Distance) error {
		for i, d := range distances {
			column, row := space.Cell(bfs.State(i))
			cells[row*width+column] = d
		}
		return nil
	})
	return slices.Collect(slices.Chunk(cells, width)), err
}

// Grid returns the [Cells] as a matrix.
func Grid(ctx context.Context, t *table.Table, source table.Place) (*Matrix, error) {
	cells, err := Cells(ctx, t, source)
	if err != nil {
		return nil, err
	}
	m := &Matrix{Matrix: output.Matrix{
		Space: t.Space(), Measure: t.Space().Measure(), Corner: "row",
		Rows:    output.Axis{Len: len(cells), Name: strconv.Itoa},
		Columns: output.Axis{Len: len(cells[0]), Name: strconv.Itoa},
	}}
	m.Read = func(_ context.Context, first, end int, visit rowVisitor) (err error) {
		for i := first; i < end && err == nil; i++ {
			err = m.counting(visit)(i-first, cells[i])
		}
		return err
	}
	return m, nil
}
