package table

import (
	"context"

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

// step is how many states a job takes at a time.
const step = 1 << 12

// inSteps shares out 0..n-1 among the jobs.
func (t *Table) inSteps(ctx context.Context, n int, work func(first, end int) error) error {
	return pipeline.For(ctx, t.opts.Jobs, container.CeilDiv(n, step), func(_, i int) error {
		return work(i*step, min((i+1)*step, n))
	})
}

// trips returns the weight from each source of a share to its target.
func (t *Table) trips(ctx context.Context, s share, targets []bfs.State) ([]graph.Weight, error) {
	if len(targets) == 0 {
		return nil, nil
	}
	from, starts, err := t.locate(ctx, s.sources, graph.Forward)
	if err != nil {
		return nil, err
	}
	to, goals, err := t.locate(ctx, targets, graph.Backward)
	if err != nil {
		return nil, err
	}
	weights := make([]graph.Weight, len(targets))
	if err := s.layout.Trips(ctx, from, to, weights); err != nil {
		return nil, err
	}
	return weights, t.inSteps(ctx, len(weights), func(first, end int) error {
		for i := first; i < end; i++ {
			if !starts[i].Adjoins(goals[i]) {
				continue
			}
			// Few pairs are so close, so it is cheaper to locate them again than to keep every spot.
			trip, err := t.space.Trip(s.sources[i], targets[i])
			if err != nil {
				return err
			}
			weights[i] = graph.Least(weights[i], trip.Direct)
		}
		return nil
	})
}

// locate returns the ends of each state, and its vicinity unless it is simply a node.
func (t *Table) locate(ctx context.Context, states []bfs.State, dir graph.Direction) (*graph.Places, []space.Vicinity, error) {
	if t.space.Sites == nil {
		var nodes space.Places
		err := t.space.Locate(&nodes, states, dir)
		return &nodes.Places, nil, err
	}
	order := space.ByNeighbourhood(states)
	parts := make([][]graph.End, container.CeilDiv(len(states), step))
	all, vicinities := &graph.Places{Last: make([]int32, len(states))}, make([]space.Vicinity, len(states))
	err := t.inSteps(ctx, len(order), func(first, end int) error {
		ends := make([]graph.End, 0, 4*(end-first))
		for _, i := range order[first:end] {
			at, more, err := t.space.Ends(ends, states[i], dir)
			if err != nil {
				return err
			}
			vicinities[i], all.Last[i] = at.Vicinity, int32(len(more)-len(ends))
			ends = more
		}
		parts[first/step] = ends
		return nil
	})
	if err != nil {
		return nil, nil, err
	}
	// So far, Last has counted each state's own ends.
	for i := 1; i < len(states); i++ {
		all.Last[i] += all.Last[i-1]
	}
	all.Ends = make([]graph.End, all.Last[len(states)-1])
	return all, vicinities, t.inSteps(ctx, len(order), func(first, end int) error {
		ends := parts[first/step]
		for _, i := range order[first:end] {
			ends = ends[copy(all.At(int(i)), ends):]
		}
		return nil
	})
}
