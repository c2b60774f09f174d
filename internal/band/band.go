// Package band searches from up to 256 sources at once. It is the engine behind
// package table, which is what most programs want.
//
// The distances from a band of sources to one target form a column. Columns
// that differ by a constant have the same [Shape], and most spaces have far
// fewer shapes than states. A [Band] holds each shape once.
package band

import "example.com/hoptable/bfs"

// Lanes is the most sources that a band can have.
const Lanes = 256

// A Band holds the distances from a few sources, its lanes, to every state.
type Band struct {
	Height  int      // the number of lanes
	Columns []Column // one for each state, by index
	Shapes  []Shape  // may include some that no column uses
}

// A Column is the distances from every lane of a band to one state.
type Column struct {
	Base  bfs.Distance // the smallest of them, or 0 if all are unreachable
	Shape int32        // an index into the band's Shapes
}

// Distance returns the distance from a lane to the state with the given index.
func (b *Band) Distance(lane int, target int32) bfs.Distance {
	c := b.Columns[target]
	if d := b.Shapes[c.Shape].At(lane); d != bfs.Unreachable {
		return c.Base + d
	}
	return bfs.Unreachable
}

// Row sets row to the distances from a lane to every state, by index.
func (b *Band) Row(lane int, row []bfs.Distance) {
	cells := make([]bfs.Distance, len(b.Shapes))
	for i, shape := range b.Shapes {
		cells[i] = shape.At(lane)
	}
	for i, c := range b.Columns {
		cell := cells[c.Shape]
		row[i] = (c.Base + cell) | cell>>31 // stays Unreachable without a branch
	}
}
