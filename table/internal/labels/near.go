package labels

import (
	"cmp"
	"context"
	"math"
	"slices"

	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/pipeline"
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

// Near is container.Nearer. A source reads the buckets of its hubs only as far as an
// answer may lie.
func (t *Table) Near(ctx context.Context, sources, targets *graph.Places, within graph.Weight, nearest int, visit func(i int, near []container.Hit) error) error {
	starts, err1 := t.locate(sources)
	goals, err2 := t.locate(targets)
	if err := cmp.Or(err1, err2); err != nil {
		return err
	}
	within = graph.Least(within, graph.TooFar)
	b, err := t.fillBuckets(ctx, goals, uint64(within))
	if err != nil {
		return err
	}
	finders := make([]finder, pipeline.Jobs(t.opts.Jobs))
	return t.inChunks(ctx, starts.Len(), func(job int, m *merger, first, end int) error {
		f := &finders[job]
		if f.places == nil {
			f.places = make([]int32, goals.Len())
		}
		for i := first; i < end; i++ {
			label, err := placeLabel(m, from, starts.At(i), &f.scratch)
			if err != nil {
				return err
			}
			limit := min(uint64(within), b.bound(label, nearest)|(1<<t.outline.AlongBits-1))
			if err := cmp.Or(ctx.Err(), visit(int(starts.indexes[i]), f.find(b, label, limit))); err != nil {
				return err
			}
		}
		return nil
	})
}

func (t *Table) fillBuckets(ctx context.Context, targets *list, within uint64) (*buckets, error) {
	labels, err := gather[uint64](ctx, t, t.targets, targets, math.MaxInt64)
	if err != nil {
		return nil, err
	}
	each := func(add func(hub uint32, e entry[uint64])) {
		for i, label := range labels {
			for k, hub := range label.Hubs {
				if label.Distances[k] <= within {
					add(hub, entry[uint64]{uint32(targets.indexes[i]), label.Distances[k]})
				}
			}
		}
	}
	n := t.outline.Nodes
	b := &buckets{starts: make([]int, n+2)}
	each(func(hub uint32, _ entry[uint64]) { b.starts[hub+2]++ })
	for hub := range n {
		b.starts[hub+2] += b.starts[hub+1]
	}
	b.entries = make([]entry[uint64], b.starts[n+1])
	each(func(hub uint32, e entry[uint64]) {
		b.entries[b.starts[hub+1]] = e
		b.starts[hub+1]++
	})
	return b, t.inChunks(ctx, n, func(_ int, _ *merger, first, end int) error {
		for hub := first; hub < end; hub++ {
			slices.SortFunc(b.of(uint32(hub)), func(x, y entry[uint64]) int { return cmp.Compare(x.distance, y.distance) })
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
	scratch []uint64
	hits    []container.Hit
	places  []int32  // by target: where it is in hits, from 1
	_       [64]byte // keeps jobs off each other's cache lines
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
			if f.places[e.hub] == 0 {
				f.hits = append(f.hits, container.Hit{Target: int(e.hub), Weight: graph.TooFar})
				f.places[e.hub] = int32(len(f.hits))
			}
			hit := &f.hits[f.places[e.hub]-1]
			hit.Weight = min(hit.Weight, graph.Weight(d))
		}
	}
	for _, hit := range f.hits {
		f.places[hit.Target] = 0
	}
	return f.hits
}
