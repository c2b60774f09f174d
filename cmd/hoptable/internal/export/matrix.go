package export

import (
	"context"
	"fmt"
	"io/fs"
	"slices"
	"strconv"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/roads"
	"example.com/hoptable/cmd/hoptable/internal/sources"
	"example.com/hoptable/table"
)

// A Matrix is distances in named rows and columns.
type Matrix struct {
	measure       bfs.Measure
	corner        string // says what the rows are
	rows, columns axis
	anyRows       bool // rows cost the same, however few are read at a time
	// read visits the rows from first up to end, which it numbers from 0, in any
	// order and several at once.
	read func(ctx context.Context, first, end int, visit func(i int, row []bfs.Distance) error) error
}

type axis struct {
	n      int
	name   func(i int) string
	points bool // the names are coordinates, which need no guard
}

// Size returns the numbers of rows and columns.
func (m *Matrix) Size() (rows, columns int) { return m.rows.n, m.columns.n }

// Pairs returns the matrix with a row for each source and a column for each target, in
// the measure with that number. Only the targets may be all.
func Pairs(t *table.Table, from, to sources.List, measure int) (*Matrix, error) {
	space := t.Space()
	matrix, err := t.Matrix(to.States)
	if err == nil && to.States == nil {
		to.States, err = space.States()
	}
	m := &Matrix{measure: space.Measures()[measure], corner: "source", rows: newAxis(space, from), columns: newAxis(space, to)}
	m.anyRows = t.Info().Layout == table.Labels
	m.read = func(ctx context.Context, first, end int, visit func(int, []bfs.Distance) error) error {
		if measure == 0 {
			return matrix.Rows(ctx, from.States[first:end], visit)
		}
		return matrix.RowsAlong(ctx, from.States[first:end], func(i int, _, along []bfs.Distance) error { return visit(i, along) })
	}
	return m, err
}

func newAxis(space *bfs.Space, l sources.List) axis {
	if l.Names != nil {
		return axis{n: len(l.Names), name: l.Name}
	}
	return axis{n: len(l.States), name: func(i int) string { return space.Name(l.States[i]) }, points: roads.Of(space) != nil}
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
	rows, columns := axis{n: len(cells), name: strconv.Itoa}, axis{n: len(cells[0]), name: strconv.Itoa}
	return &Matrix{t.Space().Measure(), "row", rows, columns, false, func(_ context.Context, first, end int, visit func(int, []bfs.Distance) error) error {
		for i, row := range cells[first:end] {
			if err := visit(i, row); err != nil {
				return err
			}
		}
		return nil
	}}, nil
}
