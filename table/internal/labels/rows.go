package labels

import (
	"context"
	"sync"
	"sync/atomic"

	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/memory"
	"example.com/hoptable/internal/pipeline"
	"example.com/hoptable/internal/simd"
	"example.com/hoptable/table/internal/container"
)

// columns are the targets of a matrix. Their labels are gathered as far as they fit the size
// of the cache, and in each width that some row needs.
type columns struct {
	table   *Table
	targets *list
	rows    atomic.Int64 // that have been asked for
	narrow  gathering[uint32]
	wide    gathering[uint64]
	first   gathering[uint32] // of the first measure alone
}

// A gathering is the labels of a matrix's targets, once they are made.
type gathering[D distance] struct {
	shift int // how many low bits its distances leave out

	mu     sync.Mutex
	labels []wholeLabel[D]
	pruned bool
}

// To prune the label of a target takes as long as that saves on so many rows.
const pruningRows = 2048

// get returns the labels as they are worth making for that many rows. After an
// error, which may be no more than the end of one caller's context, the next call tries again.
func (g *gathering[D]) get(ctx context.Context, c *columns, rows int64) (_ []wholeLabel[D], err error) {
	t := c.table
	g.mu.Lock()
	defer g.mu.Unlock()
	if prune := t.hasTop && rows >= pruningRows; g.labels == nil || prune && !g.pruned {
		g.pruned = prune
		g.labels, err = gather[D](ctx, t, &c.targets.Places, t.opts.CacheBytes, recipe{prune, g.shift})
	}
	return g.labels, err
}

// Columns returns a container.Nearer too, unless its buckets would outgrow the cache.
func (t *Table) Columns(_ context.Context, targets *graph.Places) (container.Columns, error) {
	const targetBytes = 2048 // in the buckets, roughly
	listed, err := t.listOf(targets)
	if err != nil {
		return nil, err
	}
	c := &columns{table: t, targets: listed}
	c.first.shift = t.alongBits
	if targets == nil || int64(targets.Len()) > t.opts.CacheBytes/targetBytes {
		return c, nil
	}
	return &nearer{columns: c}, nil
}

// Rows spreads the labels of a few sources at a time out by hub, so that one pass over
// a target's label gives its distance from all of them.
func (c *columns) Rows(ctx context.Context, sources *graph.Places, visit container.RowVisitor) error {
	return c.joinAll(ctx, sources, false, visit)
}

// FirstRows leaves out the second measure if the first then fits 32 bits, of which a vector holds twice as many.
func (c *columns) FirstRows(ctx context.Context, sources *graph.Places, visit container.RowVisitor) error {
	return c.joinAll(ctx, sources, true, visit)
}

func (c *columns) joinAll(
	ctx context.Context, sources *graph.Places, onlyFirst bool, visit container.RowVisitor,
) error {
	listed, err := c.table.listOf(sources)
	if err != nil {
		return err
	}
	switch longest := graph.Add(c.table.longest, graph.Add(listed.offset, c.targets.offset)); {
	case longest < graph.MaxNarrow:
		return c.narrow.joinAll(ctx, c, listed, uint32(longest), visit)
	case onlyFirst && longest < graph.TooFar && longest>>c.first.shift < graph.MaxNarrow:
		return c.first.joinAll(ctx, c, listed, uint32(longest>>c.first.shift), visit)
	default:
		return c.wide.joinAll(ctx, c, listed, uint64(longest), visit)
	}
}

// groupSize returns how many of some sources a job takes at a time. A small matrix spends its time
// on making labels, so there it is worth leaving lanes empty to keep all jobs busy.
func (c *columns) groupSize(sources int) int {
	const least = 8
	if c.targets.Len() > chunkSize || sources < 2*least {
		return simd.Lanes
	}
	jobs := pipeline.Jobs(c.table.opts.Jobs)
	rounds := container.CeilDiv(sources, jobs*simd.Lanes)
	return max(container.CeilDiv(sources, jobs*rounds), least)
}

func (g *gathering[D]) joinAll(
	ctx context.Context, c *columns, sources *list, longest D, visit container.RowVisitor,
) (err error) {
	t := c.table
	size, rows := c.groupSize(sources.Len()), c.rows.Add(int64(sources.Len()))
	var gathered []wholeLabel[D]
	if rows > int64(size) || !t.partial && !t.tight { // a label that is needed once is not worth a copy
		if gathered, err = g.get(ctx, c, rows); err != nil {
			return err
		}
	}
	const cellBytes = 10 // in a job's columns and rows
	groups := container.CeilDiv(sources.Len(), size)
	cells := int64(min(sources.Len(), size)) * int64(c.targets.Len())
	jobs, err := memory.Jobs(min(pipeline.Jobs(t.opts.Jobs), groups), cellBytes*cells, "a block of the matrix")
	if err != nil {
		return err
	}
	return pipeline.For(ctx, jobs, groups, func(_, i int) error {
		j := newJoiner(t, c.targets, gathered, simd.Absent(longest))
		defer j.release()
		j.shift = g.shift
		first, end := i*size, min((i+1)*size, sources.Len())
		if err := j.spread(sources, first, end); err != nil {
			return err
		}
		return j.visitRows(ctx, sources.indexes[first:end], visit)
	})
}
