package container

import (
	"cmp"
	"context"
	"slices"
	"unsafe"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/band"
	"example.com/hoptable/internal/simd"
)

// A Place ties the position of a state to where it stands in a caller's list.
type Place struct {
	Position int32
	Index    int
}

// Sorted returns the places of a list of states, where nil means all, by
// position. That is the order in which pages hold them.
func (p *Places) Sorted(states []bfs.State) []Place {
	if states == nil {
		places := make([]Place, p.space.Len())
		for i := range places {
			places[i] = Place{int32(i), int(p.State(int32(i)) - p.lo)}
		}
		return places
	}
	places, _ := sorted(states, func(x bfs.State) (int32, error) { return p.Position(x), nil })
	return places
}

// Sorted is [Places.Sorted], and decodes only the pieces that it needs.
func (n *Numbering) Sorted(states []bfs.State) ([]Place, error) {
	if states != nil {
		return sorted(states, n.Position)
	}
	p, err := n.Places()
	if err != nil {
		return nil, err
	}
	return p.Sorted(nil), nil
}

func sorted(states []bfs.State, position func(bfs.State) (int32, error)) (_ []Place, err error) {
	places := make([]Place, len(states))
	for i, x := range states {
		places[i].Index = i
		if places[i].Position, err = position(x); err != nil {
			return nil, err
		}
	}
	slices.SortFunc(places, func(a, b Place) int { return cmp.Compare(a.Position, b.Position) })
	return places, nil
}

// A Lane ties a lane of some columns to the index of its source.
type Lane struct{ Number, Index int }

// A Transposer turns columns, which is how layouts hold distances, into rows. It is
// not safe for concurrent use.
type Transposer struct {
	Visit RowVisitor

	columns []simd.Column
	rows    []bfs.Distance
	inOrder []Place
}

// A ColumnReader gives the distances from simd.Lanes lanes to the target at a position.
type ColumnReader interface {
	Column(dst *simd.Column, firstLane int, target int32) error
	Cell(lane int, target int32) (bfs.Distance, error)
}

// Rows visits the rows of some lanes, given in rising order.
func (t *Transposer) Rows(ctx context.Context, r ColumnReader, targets []Place, lanes []Lane) error {
	const worthColumns = 3 // rows
	for len(lanes) > 0 {
		first := lanes[0].Number / simd.Lanes * simd.Lanes
		n, _ := slices.BinarySearchFunc(lanes, first+simd.Lanes, func(l Lane, end int) int { return cmp.Compare(l.Number, end) })
		var err error
		if n < worthColumns {
			n, err = 1, t.oneRow(ctx, r, targets, lanes[0])
		} else {
			err = t.manyRows(ctx, r, targets, first, lanes[:n])
		}
		if err != nil {
			return err
		}
		lanes = lanes[n:]
	}
	return nil
}

const checkEvery = 1 << 14 // targets between looks at the context

func (t *Transposer) oneRow(ctx context.Context, r ColumnReader, targets []Place, lane Lane) (err error) {
	t.rows = slices.Grow(t.rows[:0], len(targets))[:len(targets)]
	for i, target := range targets {
		if t.rows[target.Index], err = r.Cell(lane.Number, target.Position); err != nil || i%checkEvery == 0 && ctx.Err() != nil {
			return cmp.Or(err, ctx.Err())
		}
	}
	return t.Visit(lane.Index, t.rows)
}

func (t *Transposer) manyRows(ctx context.Context, r ColumnReader, targets []Place, first int, lanes []Lane) error {
	n := len(targets)
	t.columns, t.rows = slices.Grow(t.columns[:0], n)[:n], slices.Grow(t.rows[:0], simd.TransposeRows*n)[:simd.TransposeRows*n]
	for i, target := range targets {
		if err := r.Column(&t.columns[target.Index], first, target.Position); err != nil || i%checkEvery == 0 && ctx.Err() != nil {
			return cmp.Or(err, ctx.Err())
		}
	}
	made := -1
	for _, lane := range lanes {
		// The same source may be asked twice, and a visitor may change its row.
		if at := lane.Number - first; at <= made || at/simd.TransposeRows != made/simd.TransposeRows || made < 0 {
			simd.Transpose(t.rows, t.columns, at-at%simd.TransposeRows)
		}
		made = lane.Number - first
		if err := t.Visit(lane.Index, t.rows[made%simd.TransposeRows*n:][:n:n]); err != nil {
			return err
		}
	}
	return nil
}

// Band is Rows for a band whose columns are the targets, in their order.
func (t *Transposer) Band(ctx context.Context, b *band.Band, lanes []Lane) error {
	n := len(b.Columns)
	const cached = 1 << 14 // columns that a processor keeps at hand
	if n <= cached || len(b.Shapes) > n/8 {
		for len(t.inOrder) < n {
			t.inOrder = append(t.inOrder, Place{int32(len(t.inOrder)), len(t.inOrder)})
		}
		return t.Rows(ctx, bandReader{b}, t.inOrder[:n], lanes)
	}
	// Where shapes repeat, as in most ranges, a long row is quicker to make than to turn.
	t.rows = slices.Grow(t.rows[:0], n)[:n]
	for _, lane := range lanes {
		b.Row(lane.Number, t.rows)
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := t.Visit(lane.Index, t.rows); err != nil {
			return err
		}
	}
	return nil
}

type bandReader struct{ *band.Band }

func (r bandReader) Cell(lane int, target int32) (bfs.Distance, error) {
	return r.Distance(lane, target), nil
}

func (r bandReader) Column(dst *simd.Column, firstLane int, target int32) error {
	c := r.Columns[target]
	shape := r.Shapes[c.Shape]
	simd.Unpack(unsafe.Slice(dst, 1), shape.Cells[firstLane/8*int(shape.Bits):], uint32(shape.Bits), uint32(c.Base))
	return nil
}
