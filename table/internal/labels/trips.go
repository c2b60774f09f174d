package labels

import (
	"cmp"
	"context"
	"slices"

	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/simd"
	"example.com/hoptable/table/internal/container"
)

// Trips finds the distance from each source to its target.
func (t *Table) Trips(ctx context.Context, sources, targets *graph.Places, out []graph.Weight) error {
	if !t.partial && (t.tight || sources.Len() < chunkSize) {
		return container.TripsByPairs(ctx, t, sources, targets, out)
	}
	if !t.partial && !t.wide {
		return t.inChunks(ctx, sources.Len(), func(first, end int) error {
			return container.TripsByPairs(ctx, t, sources.Slice(first, end), targets.Slice(first, end), out[first:end])
		})
	}
	starts, err1 := t.byPosition(sources)
	goals, err2 := t.byPosition(targets)
	if err := cmp.Or(err1, err2); err != nil {
		return err
	}
	if !t.partial {
		return t.mergeTrips(ctx, starts, goals, out)
	}
	for order := t.pageOrder(goals, nil); len(order) > 0; {
		trips := order[:t.sweepSize(goals, order)]
		s := &sweep{Table: t, starts: starts, goals: goals, trips: trips, out: out}
		if err := s.run(ctx); err != nil {
			return err
		}
		order = order[len(trips):]
	}
	return nil
}

// sweepSize returns how many of some targets, in the order of their pages, one sweep can take.
// Their groups must fit half of the cache, and the labels that it reads again and again a quarter.
func (t *Table) sweepSize(goals *graph.Places, order []int32) int {
	const few = 1024 // targets, whose groups fit anywhere
	order = order[:min(int64(len(order)), max(few, t.opts.CacheBytes/2/placeBytes))]
	reread := t.top
	if !t.hasTop {
		reread = t.main
	}
	parts := 1 + reread.bytes/int64(len(t.sides))/(t.opts.CacheBytes/4+1)
	end := firstPosition(goals.At(int(order[0]))) + t.outline.Nodes/int(min(parts, regionCount))
	if end >= t.outline.Nodes {
		return len(order)
	}
	isBeyond := func(i int32) bool { return firstPosition(goals.At(int(i))) > end }
	if size := slices.IndexFunc(order, isBeyond); size >= 0 {
		return size
	}
	return len(order)
}

// mergeTrips is Trips for a full table of wide distances that fits the cache, as small maps have.
// It merges the labels of a source's ends, which is quicker than to meet each with each of the target's.
func (t *Table) mergeTrips(ctx context.Context, starts, goals *graph.Places, out []graph.Weight) error {
	order := t.pageOrder(goals, nil)
	return t.inChunks(ctx, len(order), func(first, end int) error {
		hubs, ok := t.spreads.Get().(*hubDistances)
		if !ok {
			hubs = new(newHubDistances(t.outline.Nodes))
		}
		defer t.spreads.Put(hubs)
		trips := order[first:end]
		sources, targets := pick(graph.Places{}, starts, trips), pick(graph.Places{}, goals, trips)
		leaving, err1 := t.endLabels(from, sources.Ends)
		arriving, err2 := t.endLabels(t.targets, targets.Ends)
		if err := cmp.Or(err1, err2); err != nil {
			return err
		}
		for k, i := range trips {
			next := len(sources.At(k))
			simd.Warm(leaving[next:min(next+3, len(leaving))])
			hubs.clear()
			for _, e := range sources.At(k) {
				hubs.merge(leaving[0].Hubs, leaving[0].Distances, uint64(e.Offset))
				leaving = leaving[1:]
			}
			best := far[uint64]()
			for _, e := range targets.At(k) {
				best = min(best, hubs.probe(arriving[0].Hubs, arriving[0].Distances)+uint64(e.Offset))
				arriving = arriving[1:]
			}
			out[i] = weightOf(best, far[uint64]())
		}
		return nil
	})
}

// endLabels returns the label of each end, from pages that are never evicted.
func (t *Table) endLabels(s side, ends []graph.End) ([]simd.Label[uint64], error) {
	labels := make([]simd.Label[uint64], len(ends))
	for i, e := range ends {
		p, err := t.store.pageAt(s, int32(e.Node))
		if err != nil {
			return nil, err
		}
		labels[i] = unpadded(labelOf[uint64](&p.Content, t.main.within(int32(e.Node))))
	}
	return labels, nil
}
