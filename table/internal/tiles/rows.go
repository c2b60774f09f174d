package tiles

import (
	"context"
	"slices"
	"unsafe"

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
	jobs := pipeline.Jobs(t.opts.Jobs)
	stages, transposers := make([]stage, jobs), slices.Repeat([]container.Transposer{{Visit: visit}}, jobs)
	return pipeline.For(ctx, jobs, len(requests), func(job, i int) error {
		// Only the lanes from the first to the last are read, from a whole word on.
		lanes := requests[i].lanes
		first := lanes[0].Number / simd.Lanes * simd.Lanes
		for k := range lanes {
			lanes[k].Number -= first
		}
		s := &stages[job]
		s.Height = lanes[len(lanes)-1].Number + 1
		if err := s.fill(t, slot(requests[i].stripe)*band.Lanes+slot(first), columns); err != nil {
			return err
		}
		return transposers[job].Band(ctx, &s.Band, lanes)
	})
}

// A stage is a band of the part of a stripe that was asked for. It is filled in the
// order of the pages, and laid out in the order of the targets, so that the many
// passes over it read straight through.
type stage struct {
	band.Band
	leaves []leaf // by column
	starts []int  // by shape: where it is in cells, or -1 once it is there
	cells  []byte // the shapes' strings, until the next fill
}

func (s *stage) fill(t *Table, first slot, targets []container.Place) (err error) {
	r, n := t.reader(), len(targets)
	defer r.release()
	s.Columns, s.leaves = slices.Grow(s.Columns[:0], n)[:n], slices.Grow(s.leaves[:0], n)[:n]
	var block page
	var blockBase uint64
	for i, target := range targets {
		if i == 0 || target.Position/blockWords != targets[i-1].Position/blockWords {
			if block, blockBase, err = r.readBlock(first, uint64(target.Position)); err != nil {
				return err
			}
		}
		l, base, err := t.entry(block, blockBase, int(target.Position%blockWords))
		if err != nil {
			return err
		}
		s.Columns[target.Index].Base, s.leaves[target.Index] = bfs.Distance(base), l
	}
	s.layOut()
	for _, target := range targets {
		if shape, l := s.Columns[target.Index].Shape, s.leaves[target.Index]; s.starts[shape] >= 0 {
			cells := s.cells[s.starts[shape]:][:s.size(l)]
			if err := r.readCells(cells, l.word()+first.lane()*l.cellBits()/64); err != nil {
				return err
			}
			s.Shapes[shape], s.starts[shape] = band.Shape{Bits: uint8(l.cellBits()), Cells: unsafe.String(&cells[0], len(cells))}, -1
		}
	}
	return nil
}

func (s *stage) size(l leaf) int { return (s.Height*int(l.cellBits()) + 7) / 8 }

// layOut gives each column a shape, which it shares if its leaf came up lately.
func (s *stage) layOut() {
	const recentBits = 10
	var recent [1 << recentBits]int32 // columns, plus 1
	size := 0
	s.starts = s.starts[:0]
	for i, l := range s.leaves {
		if other := &recent[uint64(l)*0x9e3779b97f4a7c15>>(64-recentBits)]; *other > 0 && s.leaves[*other-1] == l {
			s.Columns[i].Shape = s.Columns[*other-1].Shape
		} else {
			s.Columns[i].Shape, *other = int32(len(s.starts)), int32(i+1)
			s.starts, size = append(s.starts, size), size+s.size(l)
		}
	}
	s.cells, s.Shapes = slices.Grow(s.cells[:0], size)[:size], slices.Grow(s.Shapes[:0], len(s.starts))[:len(s.starts)]
}
