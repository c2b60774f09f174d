package labels

import (
	"cmp"
	"context"
	"slices"

	"example.com/hoptable/internal/counting"
	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/simd"
)

// Trips finds the distance from each source to its target.
func (t *Table) Trips(ctx context.Context, sources, targets *graph.Places, out []graph.Weight) error {
	starts, err1 := t.positions(sources)
	goals, err2 := t.positions(targets)
	if err := cmp.Or(err1, err2); err != nil {
		return err
	}
	if t.tight {
		return t.tripsInRounds(ctx, starts, goals, out)
	}
	return t.tripsInGroups(ctx, starts, goals, out)
}

// tripsInGroups takes a group of neighbouring sources at a time, and their targets in the
// order of the pages. Then much of what a trip needs is at hand from the trips before.
func (t *Table) tripsInGroups(ctx context.Context, starts, goals *graph.Places, out []graph.Weight) error {
	const groups = 32
	byTarget := t.byPage(goals)
	order := counting.Order(len(byTarget), groups, func(i int) int {
		return int(firstPosition(starts.At(int(byTarget[i]))) * groups / int64(t.outline.Nodes))
	})
	for k, i := range order {
		order[k] = byTarget[i]
	}
	return t.inChunks(ctx, len(order), func(m *merger, first, end int) (err error) {
		// The ends lie all over memory. Fetched in one go, their misses overlap.
		sources, targets := pick(starts, order[first:end]), pick(goals, order[first:end])
		for k, i := range order[first:end] {
			out[i], err = m.trip(sources.At(k), targets.At(k))
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// tripsInRounds is for labels that outgrow the cache. A round gathers those of as many
// neighbouring targets as fit the size of the cache, and then decodes each page of
// their sources once.
func (t *Table) tripsInRounds(ctx context.Context, starts, goals *graph.Places, out []graph.Weight) error {
	const leastBytes = 512 // of a gathered label, as a rule
	for order := t.byPage(goals); len(order) > 0; {
		round := order[:min(int64(len(order)), t.opts.CacheBytes/leastBytes+1)]
		labels, err := gather[uint64](ctx, t, pick(goals, round), t.opts.CacheBytes)
		if err != nil {
			return err
		}
		if n := slices.IndexFunc(labels, func(l simd.Label[uint64]) bool { return l.Hubs == nil }); n >= 0 {
			round = round[:n]
		}
		err = t.probeEach(ctx, pick(starts, round), labels, func(k int32, w graph.Weight) { out[round[k]] = w })
		if err != nil {
			return err
		}
		order = order[len(round):]
	}
	return nil
}

// probeEach reports the distance from each source to the label of its target.
func (t *Table) probeEach(ctx context.Context, sources *graph.Places, labels []simd.Label[uint64], report func(int32, graph.Weight)) error {
	order := t.byPage(sources)
	return t.inChunks(ctx, len(order), func(m *merger, first, end int) error {
		for _, k := range order[first:end] {
			simd.Warm(labels[k:][:1])
			source, err := m.merge(from, sources.At(int(k)))
			if err != nil {
				return err
			}
			report(k, simd.Probe(source.slacks, labels[k].Hubs, labels[k].Distances).answer())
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

// tripOf lets the target climb first, so that its labels have the time to come from memory.
func tripOf[D distance](m *merger, source, target []graph.End) (graph.Weight, error) {
	leaving, arriving := &m.found[0], &m.found[1]
	if err := cmp.Or(climb[D](m, arriving, m.targets, target), mergeInto[D](m, leaving, from, source)); err != nil {
		return graph.Unreachable, err
	}
	return probeAll[D](m, leaving, arriving)
}

// probeAll holds the labels that a target has climbed to against that of a source, one by
// one, which is quicker than to merge them too.
func probeAll[D distance](m *merger, leaving, arriving *found) (graph.Weight, error) {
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
	return best.answer(), nil
}
