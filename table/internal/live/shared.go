package live

import (
	"context"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/band"
	"example.com/hoptable/internal/pipeline"
	"example.com/hoptable/internal/simd"
	"example.com/hoptable/table/internal/container"
)

// renumber sets t.places and t.renumbered, which whole searches are faster on.
func (t *Table) renumber(ctx context.Context) error {
	if err := t.Whole(); err != nil {
		return err
	}
	t.renumbering.Lock()
	defer t.renumbering.Unlock()
	if t.renumbered != nil {
		return nil
	}
	numbering, err := container.Choose(ctx, t.space)
	if err == nil {
		t.places, err = numbering.Places()
	}
	if err == nil {
		t.renumbered, err = t.places.Renumbered()
	}
	return err
}

// searchGroups searches the whole space from the sources of requests, which are
// given by position, and hands each group's distances to use.
func (t *Table) searchGroups(ctx context.Context, requests []request, use func(job int, g group, r container.ColumnReader) error) error {
	groups := t.groups(requests)
	if err := t.mayAllocate(min(t.jobs, len(groups))); err != nil {
		return err
	}
	lo, _ := t.renumbered.Bounds()
	return pipeline.For(ctx, t.jobs, len(groups), func(job, i int) error {
		g := groups[i]
		if len(g.numbers) == 1 {
			searcher, ok := t.searchers.Get().(*bfs.Searcher)
			if !ok {
				searcher = bfs.NewSearcher(t.renumbered)
			}
			defer t.searchers.Put(searcher)
			row, err := searcher.FromContext(ctx, lo+bfs.State(g.numbers[0]))
			if err != nil {
				return err
			}
			return use(job, g, rowReader(row))
		}
		sweeper, ok := t.sweepers.Get().(*band.Sweeper)
		if !ok {
			sweeper = band.NewSweeper(t.renumbered)
		}
		defer t.sweepers.Put(sweeper)
		sources := make([]bfs.State, len(g.numbers))
		for lane, position := range g.numbers {
			sources[lane] = lo + bfs.State(position)
		}
		b, err := sweeper.Sweep(ctx, sources)
		if err != nil {
			return err
		}
		return use(job, g, &bandReader{Band: b})
	})
}

// A rowReader is a container.ColumnReader of one lane.
type rowReader []bfs.Distance

func (r rowReader) Cell(_ int, target int32) (bfs.Distance, error) { return r[target], nil }

func (r rowReader) Column(dst *simd.Column, _ int, target int32) error {
	dst[0] = uint32(r[target])
	return nil
}

// A bandReader is a container.ColumnReader of a band.
type bandReader struct {
	*band.Band
	cells [4 * simd.Lanes]byte
}

func (r *bandReader) Cell(lane int, target int32) (bfs.Distance, error) {
	return r.Distance(lane, target), nil
}

func (r *bandReader) Column(dst *simd.Column, firstLane int, target int32) error {
	c := r.Columns[target]
	shape := r.Shapes[c.Shape]
	copy(r.cells[:simd.Lanes/8*int(shape.Bits)], shape.Cells[firstLane/8*int(shape.Bits):])
	simd.Unpack(dst, &r.cells, uint32(shape.Bits), uint32(c.Base))
	return nil
}
