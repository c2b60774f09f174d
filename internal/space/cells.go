package space

import (
	"cmp"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"sort"
	"strconv"
	"strings"

	"example.com/hoptable/internal/graph"
)

// Cells name the open cells of a map, row by row from the top left. The cell in
// column X and row Y is "X:Y".
type Cells struct {
	span
	Width, Height int
	runs          []cellRun
}

// NewCells returns the names of a map whose cell X:Y is open if open[Y*width+X].
func NewCells(width, height int, open []bool) (*Cells, error) {
	if width <= 0 || len(open) > math.MaxInt32 || len(open)%width != 0 || len(open)/width != height {
		return nil, fmt.Errorf("%w: %d cells do not make a map of %d by %d", ErrSpace, len(open), width, height)
	}
	c := &Cells{span: span{0, -1}, Width: width, Height: height}
	for cell, isOpen := range open {
		if !isOpen {
			continue
		}
		c.hi++
		if cell == 0 || !open[cell-1] {
			c.runs = append(c.runs, cellRun{cell: int32(cell), state: int32(c.hi)})
		}
		c.runs[len(c.runs)-1].len++
	}
	return c, nil
}

// A cellRun is consecutive open cells.
type cellRun struct{ cell, state, len int32 }

// Cell returns where a state lies.
func (c *Cells) Cell(x State) (column, row int) {
	r := c.runs[sort.Search(len(c.runs), func(i int) bool { return State(c.runs[i].state) > x })-1]
	cell := int(r.cell + int32(x) - r.state)
	return cell % c.Width, cell / c.Width
}

// At is the inverse of Cell.
func (c *Cells) At(column, row int) (State, error) {
	if column < 0 || column >= c.Width || row < 0 || row >= c.Height {
		const format = "%w: the cell %d:%d is outside the map, which ends at %d:%d"
		return 0, fmt.Errorf(format, ErrState, column, row, c.Width-1, c.Height-1)
	}
	cell := int32(row*c.Width + column)
	i := sort.Search(len(c.runs), func(i int) bool { return c.runs[i].cell+c.runs[i].len > cell })
	if i == len(c.runs) || c.runs[i].cell > cell {
		return 0, fmt.Errorf("%w: the cell %d:%d is blocked", ErrState, column, row)
	}
	return State(c.runs[i].state + cell - c.runs[i].cell), nil
}

// Append implements [Names].
func (c *Cells) Append(b []byte, x State) []byte {
	column, row := c.Cell(x)
	b = strconv.AppendInt(b, int64(column), 10)
	return strconv.AppendInt(append(b, ':'), int64(row), 10)
}

// Parse implements [Names].
func (c *Cells) Parse(name string) (State, error) {
	x, y, _ := strings.Cut(name, ":")
	column, errX := strconv.Atoi(x)
	row, errY := strconv.Atoi(y)
	if errX != nil || errY != nil {
		const format = "%w: %q is not a cell of the map: write X:Y, column then row"
		return 0, fmt.Errorf(format, ErrState, strings.Clone(name))
	}
	return c.At(column, row)
}

// Equal implements [Names].
func (c *Cells) Equal(other Names) bool {
	d, ok := other.(*Cells)
	return ok && c.Width == d.Width && c.Height == d.Height && slices.Equal(c.runs, d.runs)
}

// Order puts the cells along Hilbert's curve. From afar, the cells of any stretch of
// it are all seen from one side, so their distances repeat.
func (c *Cells) Order() []int32 {
	order, keys := make([]int32, c.Len()), make([]uint64, c.Len())
	for i := range order {
		x, y := c.Cell(State(i))
		order[i], keys[i] = int32(i), graph.Hilbert(uint32(x), uint32(y), bits.Len(uint(max(c.Width, c.Height))))
	}
	slices.SortFunc(order, func(a, b int32) int { return cmp.Compare(keys[a], keys[b]) })
	return order
}
