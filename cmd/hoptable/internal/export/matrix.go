package export

import (
	"context"
	"fmt"
	"io/fs"
	"slices"
	"strconv"

	"example.com/hoptable/bfs"
	"example.com/hoptable/table"
)

// A Matrix is distances in named rows and columns.
type Matrix struct {
	measure       bfs.Measure
	corner        string // says what the rows are
	rows, columns axis
	// read visits the rows from first up to end, which it numbers from 0, in any
	// order and several at once.
	read func(ctx context.Context, first, end int, visit func(i int, row []bfs.Distance) error) error
}

type axis struct {
	n    int
	name func(i int) string
}

// Size returns the numbers of rows and columns.
func (m *Matrix) Size() (rows, columns int) { return m.rows.n, m.columns.n }

// Pairs returns the matrix with a row for each source and a column for each target, in
// the measure with that number. Nil stands for every state.
func Pairs(t *table.Table, sources, targets []bfs.State, measure int) (_ *Matrix, err error) {
	space := t.Space()
	if space.Wide() {
		return nil, fmt.Errorf("%w: a matrix needs a range of at most %d states: ask query for single pairs", bfs.ErrSpace, bfs.MaxStates)
	}
	matrix, err := t.Matrix(targets)
	if err == nil && sources == nil {
		sources, err = space.States()
	}
	if err == nil && targets == nil {
		targets, err = space.States()
	}
	named := func(states []bfs.State) axis {
		return axis{len(states), func(i int) string { return space.Name(states[i]) }}
	}
	return &Matrix{space.Measures()[measure], "source", named(sources), named(targets), func(ctx context.Context, first, end int, visit func(int, []bfs.Distance) error) error {
		if measure == 0 {
			return matrix.Rows(ctx, sources[first:end], visit)
		}
		return matrix.RowsAlong(ctx, sources[first:end], func(i int, _, along []bfs.Distance) error { return visit(i, along) })
	}}, err
}

// Blocked stands in the place of a distance for a cell of a map that is no state.
const Blocked bfs.Distance = -2

// Cells returns the distances from source in the shape of the table's map, by row and then column.
func Cells(ctx context.Context, t *table.Table, source bfs.State) ([][]bfs.Distance, error) {
	space := t.Space()
	width, height, ok := space.Map()
	if !ok {
		return nil, fmt.Errorf("only a map has a shape, and this space is none (%s): %w", space, fs.ErrInvalid)
	}
	matrix, err := t.Matrix(nil)
	if err != nil {
		return nil, err
	}
	cells := slices.Repeat([]bfs.Distance{Blocked}, width*height)
	err = matrix.Rows(ctx, []bfs.State{source}, func(_ int, distances []bfs.Distance) error {
		for i, d := range distances {
			column, row := space.Cell(bfs.State(i))
			cells[row*width+column] = d
		}
		return nil
	})
	return slices.Collect(slices.Chunk(cells, width)), err
}

// Grid returns the [Cells] as a matrix.
func Grid(ctx context.Context, t *table.Table, source bfs.State) (*Matrix, error) {
	cells, err := Cells(ctx, t, source)
	if err != nil {
		return nil, err
	}
	rows, columns := axis{len(cells), strconv.Itoa}, axis{len(cells[0]), strconv.Itoa}
	return &Matrix{t.Space().Measure(), "row", rows, columns, func(_ context.Context, first, end int, visit func(int, []bfs.Distance) error) error {
		for i, row := range cells[first:end] {
			if err := visit(i, row); err != nil {
				return err
			}
		}
		return nil
	}}, nil
}
