package labels

import (
	"cmp"
	"context"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/memory"
	"example.com/hoptable/internal/pipeline"
	"example.com/hoptable/internal/simd"
	"example.com/hoptable/table/internal/container"
)

// Rows spreads the labels of a few sources out by hub, so that one pass over a
// target's label gives its distance from all of them.
func (t *Table) Rows(ctx context.Context, sources, targets []bfs.State, visit container.RowVisitor) error {
	rows, err := t.file.Numbering.Sorted(sources)
	if err != nil {
		return err
	}
	columns, err := t.file.Numbering.Sorted(targets)
	if err == nil && !t.cache.Tight() {
		err = t.decodeAhead(ctx, columns)
	}
	if err != nil {
		return err
	}
	buffers := make([]rowBuffer, pipeline.Jobs(t.opts.Jobs))
	return pipeline.For(ctx, len(buffers), container.CeilDiv(len(rows), simd.Lanes), func(job, i int) error {
		j, ok := t.joiners.Get().(*joiner)
		if !ok {
			j = &joiner{Table: t, slots: make([]int32, t.space.Len())}
		}
		defer t.joiners.Put(j)
		defer j.release()
		sources := rows[i*simd.Lanes : min((i+1)*simd.Lanes, len(rows))]
		if err := j.spread(sources); err != nil {
			return err
		}
		if len(sources) < container.WorthTurning {
			return buffers[job].oneByOne(ctx, j, sources, columns, visit)
		}
		return buffers[job].together(ctx, j, sources, columns, visit)
	})
}

// A rowBuffer is where one job makes the rows of a joiner's sources.
type rowBuffer struct {
	columns []simd.Column
	rows    []bfs.Distance
}

const checkEvery = 1 << 14 // targets between looks at the context

func (b *rowBuffer) oneByOne(ctx context.Context, j *joiner, sources, targets []container.Place, visit container.RowVisitor) (err error) {
	b.rows = memory.Resize(b.rows, len(targets))
	for lane, source := range sources {
		for i, target := range targets {
			if b.rows[target.Index], err = j.cell(lane, target.Position); err != nil || i%checkEvery == 0 && ctx.Err() != nil {
				return cmp.Or(err, ctx.Err())
			}
		}
		if err := visit(source.Index, b.rows); err != nil {
			return err
		}
	}
	return nil
}

func (b *rowBuffer) together(ctx context.Context, j *joiner, sources, targets []container.Place, visit container.RowVisitor) error {
	n := len(targets)
	b.columns, b.rows = memory.Resize(b.columns, n), memory.Resize(b.rows, simd.TransposeRows*n)
	for i, target := range targets {
		if err := j.column(&b.columns[target.Index], target.Position); err != nil || i%checkEvery == 0 && ctx.Err() != nil {
			return cmp.Or(err, ctx.Err())
		}
	}
	for lane, source := range sources {
		if lane%simd.TransposeRows == 0 {
			simd.Transpose(b.rows, b.columns, lane, bfs.Unreachable)
		}
		if err := visit(source.Index, b.rows[lane%simd.TransposeRows*n:][:n:n]); err != nil {
			return err
		}
	}
	return nil
}

// decodeAhead shares out the pages that every job is about to need.
func (t *Table) decodeAhead(ctx context.Context, targets []container.Place) error {
	var firsts []int32
	for i, target := range targets {
		if i == 0 || target.Position>>t.pageBits != targets[i-1].Position>>t.pageBits {
			firsts = append(firsts, target.Position)
		}
	}
	if len(firsts) < 16 {
		return nil
	}
	return pipeline.For(ctx, t.opts.Jobs, len(firsts), func(_, i int) error {
		_, p, err := t.fetch(t.targets, firsts[i])
		t.cache.Release(p)
		return err
	})
}
