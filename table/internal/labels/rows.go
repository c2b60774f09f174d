package labels

import (
	"context"
	"slices"

	"example.com/hoptable/bfs"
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
	transposers := slices.Repeat([]container.Transposer{{Visit: visit}}, pipeline.Jobs(t.opts.Jobs))
	return pipeline.For(ctx, len(transposers), container.CeilDiv(len(rows), simd.Lanes), func(job, i int) error {
		j, ok := t.joiners.Get().(*joiner)
		if !ok {
			j = &joiner{Table: t, slots: make([]int32, t.space.Len())}
		}
		defer t.joiners.Put(j)
		defer j.release()
		lanes, err := j.spread(rows[i*simd.Lanes : min((i+1)*simd.Lanes, len(rows))])
		if err != nil {
			return err
		}
		return transposers[job].Rows(ctx, j, columns, lanes)
	})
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

// A joiner is a container.ColumnReader of up to simd.Lanes sources.
type joiner struct {
	*Table
	sources []simd.Label
	pages   []*container.Page[page] // of those
	slots   []int32                 // by hub; 0 for one that no source has
	columns []simd.Column           // by slot
	target  *container.Page[page]
}

func (j *joiner) spread(sources []container.Place) (lanes []container.Lane, err error) {
	var absent simd.Column
	for lane := range absent {
		absent[lane] = far
	}
	j.columns = append(j.columns[:0], absent)
	for lane, source := range sources {
		label, p, err := j.fetch(from, source.Position)
		if err != nil {
			return nil, err
		}
		j.sources, j.pages = append(j.sources, label), append(j.pages, p)
		for i, hub := range hubsOf(label) {
			if j.slots[hub] == 0 {
				j.slots[hub], j.columns = int32(len(j.columns)), append(j.columns, absent)
			}
			j.columns[j.slots[hub]][lane] = label.Distances[i]
		}
		lanes = append(lanes, container.Lane{Number: lane, Index: source.Index})
	}
	return lanes, nil
}

// hubsOf leaves out the padding.
func hubsOf(l simd.Label) []uint32 {
	if i := slices.Index(l.Hubs, simd.NoHub); i >= 0 {
		return l.Hubs[:i]
	}
	return l.Hubs
}

func (j *joiner) release() {
	for i, label := range j.sources {
		for _, hub := range hubsOf(label) {
			j.slots[hub] = 0
		}
		j.cache.Release(j.pages[i])
	}
	j.cache.Release(j.target)
	j.sources, j.pages, j.target = slices.Delete(j.sources, 0, len(j.sources)), slices.Delete(j.pages, 0, len(j.pages)), nil
}

func (j *joiner) targetLabel(position int32) (label simd.Label, err error) {
	if j.target != nil && j.target.Number == int(position>>j.pageBits) {
		return j.target.Content.label(j.within(position)), nil
	}
	j.cache.Release(j.target)
	label, j.target, err = j.fetch(j.targets, position)
	return label, err
}

func (j *joiner) Cell(lane int, target int32) (bfs.Distance, error) {
	label, err := j.targetLabel(target)
	if err != nil {
		return bfs.Unreachable, err
	}
	return j.meet(&j.sources[lane], &label)
}

func (j *joiner) Column(dst *simd.Column, _ int, target int32) error {
	label, err := j.targetLabel(target)
	if err != nil {
		return err
	}
	simd.Join(dst, &label, j.slots, j.columns)
	// Join cannot tell a sum that is too long from no way at all.
	for lane := 0; j.space.Longest() == far-1 && lane < len(j.sources) && err == nil; lane++ {
		if dst[lane] >= far {
			_, err = j.meet(&j.sources[lane], &label)
		}
	}
	return err
}
