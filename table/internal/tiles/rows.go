package tiles

import (
	"context"
	"slices"
	"unsafe"

	"example.com/hoptable/internal/band"
	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/memory"
	"example.com/hoptable/internal/pipeline"
	"example.com/hoptable/internal/simd"
	"example.com/hoptable/table/internal/container"
)

// A request is some lanes of one stripe.
type request struct {
	stripe int
	lanes  []band.Lane
}

// columns are targets by position, once for each plane.
type columns struct {
	*Table
	targets []container.Listed
}

// Columns takes only plain places, as does the Rows of its result.
func (t *Table) Columns(_ context.Context, targets *graph.Places) (container.Columns, error) {
	sorted, err := t.numbering.Sorted(targets)
	return &columns{t, t.inAllPlanes(sorted)}, err
}

// Rows visits the rows of stored sources, a stripe at a time.
func (c *columns) Rows(ctx context.Context, sources *graph.Places, visit container.RowVisitor) error {
	t := c.Table
	rows, err := t.numbering.Sorted(sources)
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
		last.lanes = append(last.lanes, band.Lane{Number: int(s.lane()), Index: row.Index})
	}
	jobs := pipeline.Jobs(t.opts.Jobs)
	stages, transposers := make([]stage, jobs), make([]band.Transposer, jobs)
	return pipeline.For(ctx, jobs, len(requests), func(job, i int) error {
		// Only the lanes from the first to the last are read, from a whole word on.
		lanes := requests[i].lanes
		first := lanes[0].Number / simd.Lanes * simd.Lanes
		for k := range lanes {
			lanes[k].Number -= first
		}
		s := &stages[job]
		s.Height = lanes[len(lanes)-1].Number + 1
		if err := s.fill(t, slot(requests[i].stripe)*band.Lanes+slot(first), c.targets); err != nil {
			return err
		}
		return transposers[job].Rows(ctx, &s.Band, lanes, func(i int, cells []graph.Weight) error {
			return visit(i, band.JoinPlanes(cells, t.planes))
		})
	})
}

// inAllPlanes repeats the targets for each plane after the first.
func (t *Table) inAllPlanes(targets []container.Listed) []container.Listed {
	n := len(targets)
	for plane := 1; plane < t.planes; plane++ {
		for _, p := range targets[:n] {
			position := p.Position + int32(plane*t.outline.Nodes)
			targets = append(targets, container.Listed{Position: position, Index: p.Index + plane*n})
		}
	}
	return targets
}

// A stage is a band of the part of a stripe that was asked for, with a column for
// each target. It is filled in the order of the pages.
type stage struct {
	band.Band
	cells  []byte // the shapes' strings, until the next fill
	recent [1 << recentBits]recentLeaf
}

// Columns share a shape if their leaf came up lately.
type recentLeaf struct {
	leaf  leaf
	shape int32 // plus 1
}

const recentBits = 10

func (s *stage) fill(t *Table, first slot, targets []container.Listed) (err error) {
	r := t.reader()
	defer r.release()
	s.Columns, s.Shapes, s.cells = memory.Resize(s.Columns, len(targets)), s.Shapes[:0], s.cells[:0]
	clear(s.recent[:])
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
		recent := &s.recent[uint64(l)*0x9e3779b97f4a7c15>>(64-recentBits)]
		if recent.shape == 0 || recent.leaf != l {
			if err := s.addShape(&r, l, first.lane()); err != nil {
				return err
			}
			*recent = recentLeaf{l, int32(len(s.Shapes))}
		}
		s.Columns[target.Index] = band.Column{Base: int32(base), Shape: recent.shape - 1}
	}
	return nil
}

func (s *stage) addShape(r *reader, l leaf, firstLane uint64) error {
	start, size := len(s.cells), (s.Height*int(l.cellBits())+7)/8
	s.cells = slices.Grow(s.cells, size)[:start+size]
	s.Shapes = append(s.Shapes, band.Shape{Bits: uint8(l.cellBits()), Cells: unsafe.String(&s.cells[start], size)})
	return r.readCells(s.cells[start:], l.word()+firstLane*l.cellBits()/64)
}
