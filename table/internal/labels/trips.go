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
	groups := int64(32)
	if t.cache.Tight() { // each group decodes the targets' pages again, so it takes half the cache
		groups = min(2*t.size.DecodedBytes/int64(len(t.sides))/max(t.opts.CacheBytes, 1)+1, int64(t.pages()))
	}
	byTarget, order := t.byPage(goals), make([]int32, goals.Len())
	bucketSort(order, int(groups), func(i int) (item, group int32) {
		return byTarget[i], int32(firstPosition(starts.At(int(byTarget[i]))) * groups / int64(t.outline.Nodes))
	})
	return t.inChunks(ctx, len(order), func(m *merger, first, end int) (err error) {
		// The ends lie all over memory. Fetched in one go, their misses overlap.
		m.ends.Ends, m.ends.Last = m.ends.Ends[:0], m.ends.Last[:0]
		for _, i := range order[first:end] {
			m.ends.Add(starts.At(int(i))...)
			m.ends.Add(goals.At(int(i))...)
		}
		for k, i := range order[first:end] {
			out[i], err = m.trip(m.ends.At(2*k), m.ends.At(2*k+1))
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// trip returns the distance between two places.
func (m *merger) trip(source, target []graph.End) (graph.Weight, error) {
	if m.wide {
		return tripOf[uint64](m, source, target)
	}
	return tripOf[uint32](m, source, target)
}

// tripOf holds the labels that the target comes to against that of the source, one by
// one, which is quicker than to merge them too. The target climbs first, so that its
// labels have the time to come from memory.
func tripOf[D distance](m *merger, source, target []graph.End) (graph.Weight, error) {
	leaving, arriving := &m.found[0], &m.found[1]
	if err := cmp.Or(climb[D](m, arriving, m.targets, target), mergeInto[D](m, leaving, from, source)); err != nil {
		return graph.Unreachable, err
	}
	best := slack(0)
	for _, v := range arriving.hubs {
		best = max(best, leaving.slacks[v]-slack(arriving.slacks[v].distance()))
	}
	for _, top := range arriving.tops {
		if top.left != arriving.slacks[top.position] { // a shorter way came later
			continue
		}
		hubs, distances, _, err := entriesAt[D](m, m.targets, top.position)
		if err != nil {
			return graph.Unreachable, err
		}
		best = max(best, simd.Probe(leaving.slacks, hubs, distances)-slack(top.left.distance()))
	}
	if best == 0 {
		return graph.Unreachable, nil
	}
	return best.distance(), nil
}
