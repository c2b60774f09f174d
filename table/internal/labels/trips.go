package labels

import (
	"cmp"
	"context"

	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/simd"
)

// Trips takes a group of neighbouring sources at a time, and their targets in the order
// of the pages. Then much of what a trip needs is at hand from the trips before.
func (t *Table) Trips(ctx context.Context, sources, targets *graph.Places, out []graph.Weight) error {
	starts, err1 := t.positions(sources)
	goals, err2 := t.positions(targets)
	if err := cmp.Or(err1, err2); err != nil {
		return err
	}
	groups := int64(64)
	if t.cache.Tight() { // each group decodes the targets' pages again, so it takes half the cache
		groups = min(2*t.size.DecodedBytes/int64(len(t.sides))/max(t.opts.CacheBytes, 1)+1, int64(t.pages()))
	}
	byTarget, order := t.byPage(goals), make([]int32, goals.Len())
	bucketSort(order, int(groups), func(i int) (item, group int32) {
		return byTarget[i], int32(firstPosition(starts.At(int(byTarget[i]))) * groups / int64(t.outline.Nodes))
	})
	return t.inChunks(ctx, len(order), func(m *merger, first, end int) (err error) {
		for _, i := range order[first:end] {
			out[i], err = m.trip(starts.At(int(i)), goals.At(int(i)))
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// trip returns the distance between two places.
func (m *merger) trip(source, target []graph.End) (graph.Weight, error) {
	if _, err := m.merge(from, source); err != nil {
		return graph.Unreachable, err
	}
	if m.wide {
		return probeAll[uint64](m, target)
	}
	return probeAll[uint32](m, target)
}

// probeAll holds the labels that a target comes to against that of the source that was
// merged last, one by one. That is quicker than to merge them first.
func probeAll[D distance](m *merger, target []graph.End) (graph.Weight, error) {
	best, source, f := slack(0), &m.found[0], &m.found[1]
	err := climb(m, f, m.targets, target, func(label simd.Label[D], left slack) {
		best = max(best, simd.Probe(source.slacks, label)-slack(left.distance()))
	})
	for _, v := range f.hubs {
		best = max(best, source.slacks[v]-slack(f.slacks[v].distance()))
	}
	if best == 0 {
		return graph.Unreachable, err
	}
	return best.distance(), err
}
