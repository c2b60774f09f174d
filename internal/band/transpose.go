package band

import (
	"cmp"
	"context"
	"math"
	"slices"
	"unsafe"

	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/memory"
	"example.com/hoptable/internal/simd"
)

// A Lane ties a lane of a band to the index of its source.
type Lane struct{ Number, Index int }

// worthTurning is the fewest rows that are quicker to make together than one by one.
const worthTurning = 3

// A Transposer turns the columns of bands into rows. It turns their cells while those
// are still packed, up to eight to a word. It is not safe for concurrent use.
type Transposer struct {
	row     []graph.Weight // by target, as are:
	bases   []int32
	columns []simd.Column // the cells of some lanes
	words   []int32       // some words of those, as rows
}

// Rows visits the rows of some lanes, given in rising order.
func (t *Transposer) Rows(
	ctx context.Context, b *Band, lanes []Lane, visit func(index int, row []graph.Weight) error,
) error {
	const cached = 1 << 14 // columns that a processor keeps at hand
	n := len(b.Columns)
	t.row = memory.Resize(t.row, n)
	fill := func(lane int) { b.Row(lane, t.row) }
	// Where shapes repeat, as in most ranges, a long row is quicker to make than to turn.
	if len(lanes) >= worthTurning && n > 0 && (n <= cached || len(b.Shapes) > n/8) {
		fill = t.turn(b)
	}
	for _, lane := range lanes {
		if err := ctx.Err(); err != nil {
			return err
		}
		fill(lane.Number)
		if err := visit(lane.Index, t.row); err != nil {
			return err
		}
	}
	return nil
}

// turn returns a function that sets the row to that of a lane.
func (t *Transposer) turn(b *Band) func(lane int) {
	n := len(b.Columns)
	t.bases = memory.Resize(t.bases, n)
	t.columns = memory.Resize(t.columns, n)
	t.words = memory.Resize(t.words, simd.TransposeRows*n)
	for i, c := range b.Columns {
		t.bases[i] = c.Base
	}
	bits := int(slices.MaxFunc(b.Shapes, func(s, t Shape) int { return cmp.Compare(s.Bits, t.Bits) }).Bits)
	gathered, turned := -1, -1
	return func(lane int) {
		word := lane * bits / 32
		if word/simd.Lanes != gathered {
			gathered = word / simd.Lanes
			t.gather(b, gathered, bits)
		}
		if word/simd.TransposeRows != turned {
			turned = word / simd.TransposeRows
			simd.Transpose(t.words, t.columns, turned*simd.TransposeRows%simd.Lanes, math.MinInt32)
		}
		simd.Extract(t.row, t.bases, t.words[word%simd.TransposeRows*n:], uint32(lane*bits%32), uint32(bits))
	}
}

// gather fills each column with one part of its shape, in cells of the given size.
func (t *Transposer) gather(b *Band, part, bits int) {
	const size = 4 * simd.Lanes // of a column, in bytes
	var unpacked [Lanes / simd.Lanes]simd.Column
	var wider [4 * Lanes]byte
	lanes := 8 * size / bits
	for i, c := range b.Columns {
		shape := b.Shapes[c.Shape]
		cells := shape.Cells[part*lanes/8*int(shape.Bits):]
		if int(shape.Bits) != bits {
			simd.Unpack(unpacked[:lanes/simd.Lanes], cells, uint32(shape.Bits), 0)
			simd.Pack(wider[:], unpacked[:lanes/simd.Lanes], uint32(bits), 0)
			cells = unsafe.String(&wider[0], size)
		}
		t.columns[i].Load(cells)
	}
}
