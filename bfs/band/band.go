// Package band searches from up to 256 sources at once. It is the engine behind
// package table, which is what most programs want.
//
// The distances from a band of sources to one target form a column. Columns
// that differ by a constant have the same [Shape], and most spaces have far
// fewer shapes than states. A [Band] holds each shape once.
package band

import (
	"encoding/binary"

	"example.com/hoptable/bfs"
)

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

// A Pick names one lane of one of the bands given to [Join].
type Pick struct{ Band, Lane int }

// Join returns a band of 1 to [Lanes] lanes picked from bands of one space.
func Join(bands []*Band, picks []Pick) *Band {
	var set shapeSet
	columns, joined := make([]Column, len(bands[0].Columns)), &column{height: len(picks)}

	// The joined shape depends only on the parts' shapes and on how their
	// bases differ, so it is worked out once for each such combination.
	known := map[string]Column{}
	var key []byte
	for target := range columns {
		origin := bands[0].Columns[target].Base
		key = key[:0]
		for _, b := range bands {
			c := b.Columns[target]
			key = binary.LittleEndian.AppendUint64(key, uint64(c.Base-origin)<<32|uint64(c.Shape))
		}
		if c, ok := known[string(key)]; ok {
			columns[target] = Column{origin + c.Base, c.Shape}
			continue
		}
		reached := false
		for lane, p := range picks {
			joined.lanes()[lane] = uint32(bands[p.Band].Distance(p.Lane, int32(target)))
			reached = reached || joined.lanes()[lane] != far
		}
		c := set.pack(joined)
		if columns[target] = c; reached { // otherwise the base does not follow the origin
			known[string(key)] = Column{c.Base - origin, c.Shape}
		}
	}
	return &Band{len(picks), columns, set.Values}
}
