package bfs

import (
	"fmt"
	"math"
	"slices"
	"sort"
	"strconv"
	"strings"
)

// Cells returns the nodes of a map: its open cells, row by row from the top
// left. The cell in column X and row Y is open[Y*width+X], and is named "X:Y".
func Cells(width, height int, open []bool) Nodes {
	g := &grid{width: width, height: height}
	nodes := Nodes{naming: g}
	for cell, isOpen := range open {
		if !isOpen {
			continue
		}
		if cell == 0 || !open[cell-1] {
			g.runs = append(g.runs, cellRun{cell: int32(cell), state: int32(nodes.len)})
		}
		g.runs[len(g.runs)-1].len++
		nodes.len++
	}
	if width <= 0 || len(open) > math.MaxInt32 || len(open)%width != 0 || len(open)/width != height {
		nodes.err = fmt.Errorf("%w: %d cells do not make a map of %d by %d", ErrSpace, len(open), width, height)
	}
	return nodes
}

// A grid names the open cells of a map.
type grid struct {
	width, height int
	runs          []cellRun
}

// A cellRun is consecutive open cells.
type cellRun struct{ cell, state, len int32 }

// Map reports whether s is a map, and its size in cells.
func (s *Space) Map() (width, height int, ok bool) {
	if g, ok := s.names.(*grid); ok {
		return g.width, g.height, true
	}
	return 0, 0, false
}

// Cell returns where a state of a map lies. It panics if s is not a map.
func (s *Space) Cell(x State) (column, row int) { return s.names.(*grid).cell(x) }

// At is the inverse of [Space.Cell]. Its errors wrap [ErrState].
func (s *Space) At(column, row int) (State, error) {
	if g, ok := s.names.(*grid); ok {
		return g.at(column, row)
	}
	return 0, fmt.Errorf("%w: there is no cell %d:%d, since the space is not a map", ErrState, column, row)
}

func (g *grid) cell(x State) (column, row int) {
	r := g.runs[sort.Search(len(g.runs), func(i int) bool { return State(g.runs[i].state) > x })-1]
	cell := int(r.cell + int32(x) - r.state)
	return cell % g.width, cell / g.width
}

func (g *grid) at(column, row int) (State, error) {
	if column < 0 || column >= g.width || row < 0 || row >= g.height {
		return 0, fmt.Errorf("%w: the cell %d:%d is outside the map, which ends at %d:%d", ErrState, column, row, g.width-1, g.height-1)
	}
	cell := int32(row*g.width + column)
	i := sort.Search(len(g.runs), func(i int) bool { return g.runs[i].cell+g.runs[i].len > cell })
	if i == len(g.runs) || g.runs[i].cell > cell {
		return 0, fmt.Errorf("%w: the cell %d:%d is blocked", ErrState, column, row)
	}
	return State(g.runs[i].state + cell - g.runs[i].cell), nil
}

func (g *grid) name(x State) string {
	column, row := g.cell(x)
	return strconv.Itoa(column) + ":" + strconv.Itoa(row)
}

func (g *grid) state(name string) (State, error) {
	x, y, _ := strings.Cut(name, ":")
	column, errX := strconv.Atoi(x)
	row, errY := strconv.Atoi(y)
	if errX != nil || errY != nil {
		return 0, fmt.Errorf("%w: %q is not a cell of the map: write X:Y, column then row", ErrState, strings.Clone(name))
	}
	return g.at(column, row)
}

func (g *grid) equal(other naming) bool {
	h, ok := other.(*grid)
	return ok && g.width == h.width && g.height == h.height && slices.Equal(g.runs, h.runs)
}
