package tiles

import (
	"context"
	"slices"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/band"
	"example.com/hoptable/internal/pipeline"
	"example.com/hoptable/internal/simd"
	"example.com/hoptable/table/internal/container"
)

// A request is some lanes of one stripe.
type request struct {
	stripe int
	lanes  []container.Lane
}

// Rows visits the rows of stored sources, a stripe at a time.
func (t *Table) Rows(ctx context.Context, sources, targets []bfs.State, visit container.RowVisitor) error {
	rows, err := t.numbering.Sorted(sources)
	if err != nil {
		return err
	}
	columns, err := t.numbering.Sorted(targets)
	if err != nil {
		return err
	}
	var requests []request
	for _, row := range rows {
		s, _ := t.slots.find(row.Position)
		if len(requests) == 0 || requests[len(requests)-1].stripe != s.stripe() {
			requests = append(requests, request{stripe: s.stripe()})
		}
		last := &requests[len(requests)-1]
		last.lanes = append(last.lanes, container.Lane{Number: int(s.lane()), Index: row.Index})
	}
	transposers := slices.Repeat([]container.Transposer{{Targets: columns, Visit: visit}}, pipeline.Jobs(t.opts.Jobs))
	return pipeline.For(ctx, len(transposers), len(requests), func(job, i int) error {
		number := requests[i].stripe
		r := &stripeReader{reader: t.reader(), first: slot(number) * band.Lanes, height: t.stripes[number].height()}
		defer r.release()
		return transposers[job].Rows(ctx, r, requests[i].lanes)
	})
}

// A stripeReader is a container.ColumnReader of one stripe.
type stripeReader struct {
	reader
	first  slot
	height int
	cells  [4 * simd.Lanes]byte
}

func (r *stripeReader) Cell(lane int, target int32) (bfs.Distance, error) {
	return r.cell(r.first+slot(lane), uint64(target))
}

func (r *stripeReader) Column(dst *simd.Column, firstLane int, target int32) error {
	l, base, err := r.column(r.first, uint64(target))
	if err != nil {
		return err
	}
	bits := l.cellBits()
	size := (uint64(min(simd.Lanes, r.height-firstLane))*bits + 7) / 8
	err = r.readCells(r.cells[:size], l.word()+uint64(firstLane)*bits/64)
	simd.Unpack(dst, &r.cells, uint32(bits), uint32(base))
	return err
}
