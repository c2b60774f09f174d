package table

import (
	"cmp"
	"context"
	"slices"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/pipeline"
	"example.com/hoptable/internal/space"
	"example.com/hoptable/table/internal/container"
)

// A share is those of some sources that one layout answers for.
type share struct {
	layout  container.Layout
	sources []bfs.State
	indexes []int // in the caller's list
}

// share divides sources between the stored layout and live search, in that order.
func (t *Table) share(sources []bfs.State) (shares [2]share, err error) {
	shares[0].layout, shares[1].layout = t.stored, t.live
	for i, source := range sources {
		s := &shares[0]
		if !t.Has(source) {
			if err := t.mayFallBack(source); err != nil {
				return shares, err
			}
			s = &shares[1]
		}
		s.sources, s.indexes = append(s.sources, source), append(s.indexes, i)
	}
	return shares, nil
}

// lookUpTrips finds the weights of pairs whose states are not simply nodes.
func (t *Table) lookUpTrips(ctx context.Context, pairs []Pair, out []graph.Weight) (live int, err error) {
	if err := t.checkPairs(pairs); err != nil {
		return 0, err
	}
	sources := make([]bfs.State, len(pairs))
	for i, p := range pairs {
		sources[i] = p.Source
	}
	shares, err := t.share(sources)
	if err != nil {
		return 0, err
	}
	for _, s := range shares {
		targets := make([]bfs.State, len(s.indexes))
		for k, i := range s.indexes {
			targets[k] = pairs[i].Target
		}
		weights, err := t.trips(ctx, s, targets)
		if err != nil {
			return 0, err
		}
		for k, i := range s.indexes {
			out[i] = weights[k]
		}
	}
	return len(shares[1].sources), nil
}

// trips returns the weight from each source of a share to its target.
func (t *Table) trips(ctx context.Context, s share, targets []bfs.State) ([]graph.Weight, error) {
	if len(targets) == 0 {
		return nil, nil
	}
	from, err := t.locate(ctx, s.sources, graph.Forward)
	if err != nil {
		return nil, err
	}
	to, err := t.locate(ctx, targets, graph.Backward)
	if err != nil {
		return nil, err
	}
	weights := make([]graph.Weight, len(targets))
	if err := s.layout.Trips(ctx, &from.Places, &to.Places, weights); err != nil {
		return nil, err
	}
	for i, w := range weights {
		direct, err := t.space.Direct(from.Spots[i], to.Spots[i])
		if err != nil {
			return nil, err
		}
		weights[i] = graph.Least(w, direct)
	}
	return weights, nil
}

// locate shares out a long list among the jobs. They take it in the order of the states,
// since points that lie close together need the same roads in the processor's cache.
func (t *Table) locate(ctx context.Context, states []bfs.State, dir graph.Direction) (*space.Places, error) {
	const step = 1 << 13
	all := new(space.Places)
	if len(states) <= step || t.space.Sites == nil {
		return all, t.space.Locate(all, states, dir)
	}
	type entry struct {
		state bfs.State
		index int
	}
	entries := make([]entry, len(states))
	for i, x := range states {
		entries[i] = entry{x, i}
	}
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Compare(a.state, b.state) })
	sorted, rank := make([]bfs.State, len(states)), make([]int, len(states))
	for k, e := range entries {
		sorted[k], rank[e.index] = e.state, k
	}
	parts := make([]space.Places, container.CeilDiv(len(states), step))
	err := pipeline.For(ctx, t.opts.Jobs, len(parts), func(_, i int) error {
		return t.space.Locate(&parts[i], sorted[i*step:min((i+1)*step, len(sorted))], dir)
	})
	if err != nil {
		return nil, err
	}
	all.Spots, all.Last = make([]space.Spot, len(states)), make([]int32, 0, len(states))
	all.Ends = make([]graph.End, 0, len(parts)*len(parts[0].Ends)*9/8)
	for i, k := range rank {
		all.Add(parts[k/step].At(k % step)...)
		all.Spots[i] = parts[k/step].Spots[k%step]
	}
	return all, nil
}
