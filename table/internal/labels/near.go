package labels

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"

	"example.com/hoptable/internal/counting"
	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/simd"
	"example.com/hoptable/table/internal/container"
)

// buckets list, for each hub, the targets that have it in their labels, nearest first
// (Knopp, Sanders, Schultes, Schulz and Wagner, 2007).
type buckets struct {
	starts  []int           // by hub, and the end of the last
	entries []entry[uint64] // each hub is the index of a target
}

func (b *buckets) of(hub uint32) []entry[uint64] { return b.entries[b.starts[hub]:b.starts[hub+1]] }

// A nearer is columns that also find a source's nearest targets.
type nearer struct {
	*columns
	finders sync.Pool

	mu     sync.Mutex
	filled *buckets
}

// buckets fills them on first use. Unlike sync.OnceValues, it tries again after an error, which
// may be no more than the end of one caller's context.
func (n *nearer) buckets(ctx context.Context) (*buckets, error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.filled == nil {
		b, err := n.table.fillBuckets(ctx, n.targets)
		if err != nil {
			return nil, err
		}
		n.filled = b
	}
	return n.filled, nil
}

// Near reads the buckets of the source's hubs only as far as an answer may lie.
func (n *nearer) Near(
	ctx context.Context, hits []container.Hit, source []graph.End, within graph.Weight, nearest int,
) ([]container.Hit, error) {
	t := n.table
	b, err1 := n.buckets(ctx)
	ends, err2 := t.positions(source)
	if err := cmp.Or(err1, err2, ctx.Err()); err != nil {
		return hits, err
	}
	f, ok := n.finders.Get().(*finder)
	if !ok {
		f = &finder{hitAt: make([]int32, n.targets.Len())}
	}
	defer n.finders.Put(f)
	f.meeting = t.meeting()
	defer f.release()
	label, err := f.label(from, ends)
	if err != nil {
		return hits, err
	}
	limit := min(uint64(graph.Least(within, graph.TooFar)), b.bound(label.Label, nearest)|(1<<t.outline.AlongBits-1))
	return append(hits, f.find(b, label.Label, limit)...), nil
}

func (t *Table) fillBuckets(ctx context.Context, targets *list) (*buckets, error) {
	labels, err := gather[uint64](ctx, t, &targets.Places, math.MaxInt64, recipe{})
	if err != nil {
		return nil, err
	}
	each := func(add func(hub uint32, e entry[uint64])) {
		for i, label := range labels {
			for k, hub := range label.Hubs {
				add(hub, entry[uint64]{uint32(targets.indexes[i]), label.Distances[k]})
			}
		}
	}
	n := t.main.hubs
	byHub := counting.New[int](n)
	each(func(hub uint32, _ entry[uint64]) { byHub.Count(int(hub)) })
	b := &buckets{entries: make([]entry[uint64], byHub.Total())}
	each(func(hub uint32, e entry[uint64]) { b.entries[byHub.Next(int(hub))] = e })
	b.starts = byHub.Starts()
	return b, t.inChunks(ctx, n, func(first, end int) error {
		for hub := first; hub < end; hub++ {
			slices.SortFunc(b.of(uint32(hub)), byDistance)
		}
		return nil
	})
}

// bound returns a distance from a label within which some one bucket has that many
// targets. No bucket has many more within it.
func (b *buckets) bound(label simd.Label[uint64], nearest int) uint64 {
	bound := uint64(math.MaxUint64)
	for i := 0; nearest > 0 && i < len(label.Hubs); i++ {
		if bucket := b.of(label.Hubs[i]); len(bucket) >= nearest {
			bound = min(bound, label.Distances[i]+bucket[nearest-1].distance)
		}
	}
	return bound
}

// A finder is the scratch space of one job.
type finder struct {
	merger[uint64]
	hits  []container.Hit
	hitAt []int32 // by target: where it is in hits, from 1
}

// find returns the targets within a limit, valid until the next call.
func (f *finder) find(b *buckets, label simd.Label[uint64], limit uint64) []container.Hit {
	f.hits = f.hits[:0]
	for i, hub := range label.Hubs {
		for _, e := range b.of(hub) {
			d := label.Distances[i] + e.distance
			if d > limit {
				break
			}
			if f.hitAt[e.hub] == 0 {
				f.hits = append(f.hits, container.Hit{Target: int(e.hub), Weight: graph.TooFar})
				f.hitAt[e.hub] = int32(len(f.hits))
			}
			hit := &f.hits[f.hitAt[e.hub]-1]
			hit.Weight = min(hit.Weight, graph.Weight(d))
		}
	}
	for _, hit := range f.hits {
		f.hitAt[hit.Target] = 0
	}
	return f.hits
}
