package labels

import (
	"context"
	"sync"
	"sync/atomic"

	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/pipeline"
	"example.com/hoptable/internal/simd"
	"example.com/hoptable/table/internal/container"
)

// columns are the targets of a matrix. Their labels are gathered once, as far as they
// fit the size of the cache, and in each width that some row needs.
type columns struct {
	table   *Table
	targets *list
	rows    atomic.Int64 // that have been asked for
	narrow  lazy[[]simd.Label[uint32]]
	wide    lazy[[]simd.Label[uint64]]
	joiners sync.Pool
}

// A lazy is a value that is made on first use. Unlike sync.OnceValues, it tries again
// after an error, which may be no more than the end of one caller's context.
type lazy[T any] struct {
	mu    sync.Mutex
	value T
	made  bool
}

func (l *lazy[T]) get(build func() (T, error)) (_ T, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.made {
		l.value, err = build()
		l.made = err == nil
	}
	return l.value, err
}

// Columns returns a container.Nearer too, unless its buckets would outgrow the cache.
func (t *Table) Columns(_ context.Context, targets *graph.Places) (container.Columns, error) {
	const placeBytes = 2048 // in the buckets, roughly
	located, err := t.locate(targets)
	if err != nil {
		return nil, err
	}
	c := &columns{table: t, targets: located}
	if targets == nil || int64(targets.Len()) > t.opts.CacheBytes/placeBytes {
		return c, nil
	}
	return &nearer{columns: c}, nil
}

// Rows spreads the labels of a few sources at a time out by hub, so that one pass over
// a target's label gives its distance from all of them.
func (c *columns) Rows(ctx context.Context, sources *graph.Places, visit container.RowVisitor) error {
	located, err := c.table.locate(sources)
	if err != nil {
		return err
	}
	longest := graph.Add(c.table.outline.Longest, graph.Add(located.offset, c.targets.offset))
	if longest < graph.MaxNarrow {
		return joinAll(ctx, c, &c.narrow, located, uint32(longest), visit)
	}
	return joinAll(ctx, c, &c.wide, located, uint64(longest), visit)
}

func joinAll[D distance](ctx context.Context, c *columns, labels *lazy[[]simd.Label[D]], sources *list, longest D, visit container.RowVisitor) (err error) {
	t := c.table
	var gathered []simd.Label[D]
	// The first pass needs each label once, which is not worth a copy.
	if c.rows.Add(int64(sources.Len())) > simd.Lanes || !t.partial && !t.tight {
		gathered, err = labels.get(func() ([]simd.Label[D], error) { return gather[D](ctx, t, &c.targets.Places, t.opts.CacheBytes) })
		if err != nil {
			return err
		}
	}
	return pipeline.For(ctx, t.opts.Jobs, container.CeilDiv(sources.Len(), simd.Lanes), func(_, i int) error {
		j, ok := c.joiners.Get().(*joiner[D])
		if !ok {
			j = &joiner[D]{targets: c.targets}
		}
		defer c.joiners.Put(j)
		j.merger, j.gathered, j.absent = t.merger(), gathered, simd.Absent(longest)
		defer j.release()
		defer j.forget()
		first, end := i*simd.Lanes, min((i+1)*simd.Lanes, sources.Len())
		if err := j.spread(sources, first, end); err != nil {
			return err
		}
		return j.visitRows(ctx, sources.indexes[first:end], visit)
	})
}
