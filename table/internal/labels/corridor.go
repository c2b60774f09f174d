package labels

import (
	"math/bits"
	"slices"

	"example.com/hoptable/internal/simd"
	"example.com/hoptable/table/internal/container"
)

// A corridor serves the trips from one group of neighbours to another. The two have few hubs
// in common, and their places have the same access nodes again and again. So it lays out the
// label of each access node as a row, with a column for each common hub, and a trip is then
// a pass over some rows with vector instructions.
//
// It is the scratch space of one job.
type corridor struct {
	*Table
	hubs    []uint32 // by column
	columns []int32  // by hub: 1 more than its column, or 0
	width   int      // of a row, with padding

	cells  []uint64    // the rows
	starts [2][]uint32 // by end of the trip, and top node: where its row begins in cells, or 0
	filled [2][]uint32 // the top nodes that have rows
	sets   [2][]uint32 // for rowsOf
}

// A topSet is a set of top nodes, with a bit for each.
type topSet []uint64

func (t *Table) newTopSet() topSet { return make(topSet, container.CeilDiv(len(t.topNodes), 64)) }

func (s topSet) add(indexes []uint32) {
	for _, index := range indexes {
		s[index/64] |= 1 << (index % 64)
	}
}

// appendCommon appends the nodes that two sets both have.
func (s topSet) appendCommon(indexes []uint32, other topSet) []uint32 {
	for i, word := range s {
		for word &= other[i]; word != 0; word &= word - 1 {
			indexes = append(indexes, uint32(64*i+bits.TrailingZeros64(word)))
		}
	}
	return indexes
}

// open makes ready for two groups whose access nodes have those hubs.
func (c *corridor) open(leaving, arriving topSet) {
	if c.columns == nil {
		n := len(c.topNodes)
		c.columns, c.starts = make([]int32, n), [2][]uint32{make([]uint32, n), make([]uint32, n)}
	}
	for _, hub := range c.hubs {
		c.columns[hub] = 0
	}
	for end, filled := range c.filled {
		for _, index := range filled {
			c.starts[end][index] = 0
		}
		c.filled[end] = filled[:0]
	}
	c.hubs = leaving.appendCommon(c.hubs[:0], arriving)
	for column, hub := range c.hubs {
		c.columns[hub] = int32(column + 1)
	}
	c.width = container.CeilDiv(len(c.hubs), simd.RowAlign) * simd.RowAlign
	c.cells = append(c.cells[:0], make([]uint64, simd.RowAlign)...) // so that no row begins at 0
}

// meet returns the distance between two places through their access nodes, or far.
func (c *corridor) meet(leaving, arriving simd.Label[uint64]) (uint64, error) {
	if len(leaving.Hubs) == 0 || len(arriving.Hubs) == 0 {
		return far[uint64](), nil
	}
	var err error
	if leaving.Hubs, err = c.rowsOf(0, from, leaving.Hubs); err != nil {
		return 0, err
	}
	if arriving.Hubs, err = c.rowsOf(1, c.targets, arriving.Hubs); err != nil {
		return 0, err
	}
	if d := simd.MeetRows(c.cells, c.width, &leaving, &arriving); d < simd.NoDistance {
		return d, nil
	}
	return far[uint64](), nil
}

// rowsOf returns where the rows of some access nodes begin, valid until the next call for that end.
func (c *corridor) rowsOf(end int, s side, nodes []uint32) ([]uint32, error) {
	c.sets[end] = append(c.sets[end][:0], nodes...)
	set, starts := c.sets[end], c.starts[end]
	for i, index := range set {
		if starts[index] == 0 {
			hubs, distances, err := c.topLabel(s, index)
			if err != nil {
				return nil, err
			}
			starts[index], c.filled[end] = c.addRow(hubs, distances), append(c.filled[end], index)
		}
		set[i] = starts[index]
	}
	return set, nil
}

var emptyCells = slices.Repeat([]uint64{simd.NoDistance}, 256)

// addRow returns where the row of a label begins.
func (c *corridor) addRow(hubs []uint32, distances []uint64) (start uint32) {
	first := len(c.cells)
	for left := c.width; left > 0; left -= len(emptyCells) {
		c.cells = append(c.cells, emptyCells[:min(left, len(emptyCells))]...)
	}
	// The hubs without a column go into the cell before the row, which saves a branch.
	row, columns := c.cells[first-1:], c.columns
	before := row[0]
	distances = distances[:len(hubs)]
	for i, hub := range hubs {
		row[columns[hub]] = distances[i]
	}
	row[0] = before
	return uint32(first)
}
