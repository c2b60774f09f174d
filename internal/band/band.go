// Package band searches from up to 256 sources at once.
//
// The distances from a band of sources to one target form a column. Columns
// that differ by a constant have the same [Shape], and most spaces have far
// fewer shapes than nodes. A [Band] holds each shape once.
package band

import (
	"slices"
	"strings"

	"example.com/hoptable/internal/graph"
)

// Lanes is the most sources that a band can have.
const Lanes = 256

// Unreachable is the cell of a node that a lane does not reach.
const Unreachable = -1

// A Band holds the distances from a few sources, its lanes, to every node.
type Band struct {
	Height  int      // the number of lanes
	Columns []Column // one for each node
	Shapes  []Shape  // may include some that no column uses
}

// A Column is the distances from every lane of a band to one node.
type Column struct {
	Base  int32 // the smallest of them, or 0 if all are unreachable
	Shape int32 // an index into the band's Shapes
}

// Distance returns the distance from a lane to a node.
func (b *Band) Distance(lane int, target int32) int32 {
	c := b.Columns[target]
	if d := b.Shapes[c.Shape].At(lane); d != Unreachable {
		return c.Base + d
	}
	return Unreachable
}

// Row sets row to the distances from a lane to every node.
func (b *Band) Row(lane int, row []graph.Weight) {
	cells := make([]int32, len(b.Shapes))
	for i, shape := range b.Shapes {
		cells[i] = shape.At(lane)
	}
	for i, c := range b.Columns {
		cell := cells[c.Shape]
		row[i] = graph.Weight((c.Base + cell) | cell>>31) // stays Unreachable without a branch
	}
}

// Widen adds columns of zeros, until there are that many.
func (b *Band) Widen(columns int) {
	if len(b.Columns) < columns {
		zeros := Column{Shape: int32(len(b.Shapes))}
		b.Shapes = append(b.Shapes, Shape{4, strings.Repeat("\x00", (b.Height+1)/2)})
		b.Columns = append(b.Columns, slices.Repeat([]Column{zeros}, columns-len(b.Columns))...)
	}
}
