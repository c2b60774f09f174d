package table

import (
	"context"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/pipeline"
	"example.com/hoptable/table/internal/container"
)

// TripBatch returns how many pairs of points are best asked at once. Among so many, points have
// neighbours, with which they share the work on their roads and labels. A batch takes about as
// much memory as the cache.
func (t *Table) TripBatch() int {
	const least, most, pairBytes = 1 << 19, 1 << 21, 512
	return int(min(max(t.opts.CacheBytes/pairBytes, least), most))
}

// Trips sets out[i] to the distance from sources[i] to targets[i], and along[i] to the second
// measure unless along is nil. It returns how many of the answers came from live searches.
// It panics if a list is shorter than sources.
func (t *Table) Trips(ctx context.Context, sources, targets []Place, out, along []bfs.Distance) (live int, err error) {
	out = out[:len(sources):len(out)]
	for first := 0; first < len(sources); first += t.TripBatch() {
		end := min(first+t.TripBatch(), len(sources))
		searched, err := t.tripWeights(ctx, sources[first:end], targets[first:end], out[first:end])
		if err != nil {
			return 0, t.space.Explain(err)
		}
		live += searched
	}
	if t.split(out, along) {
		err = t.walkAlong(ctx, sources, targets, along)
	}
	return live, err
}

// split turns weights into the two measures. It reports whether the second is wanted, and
// still to be found because the weights do not hold it.
func (t *Table) split(weights, along []bfs.Distance) (missing bool) {
	if along != nil {
		along = along[:len(weights):len(along)]
	}
	t.space.Units.SplitAll(weights, along)
	return along != nil && t.space.Units.Apart()
}

// walkAlong finds a second measure that the weights do not hold, on each trip's route.
func (t *Table) walkAlong(ctx context.Context, sources, targets []Place, along []bfs.Distance) error {
	route := t.Routes(sources, targets)
	return pipeline.For(ctx, t.opts.Jobs, len(sources), func(_, i int) error {
		r, err := route(ctx, i)
		if err == nil {
			along[i] = r.Along()
		}
		return err
	})
}

func (t *Table) tripWeights(ctx context.Context, sources, targets []Place, out []graph.Weight) (live int, err error) {
	groups, err := t.divide(sources)
	if err != nil {
		return 0, err
	}
	for _, g := range groups {
		if g.layout == t.live {
			live = len(g.places)
		}
		weights := out
		if g.indexes != nil {
			weights = make([]graph.Weight, len(g.places))
		}
		if err := t.groupWeights(ctx, g, g.pick(targets[:len(sources)]), weights); err != nil {
			return 0, err
		}
		for k, i := range g.indexes {
			out[i] = weights[k]
		}
	}
	return live, nil
}

// groupWeights sets the weight from each source of a group to its target.
func (t *Table) groupWeights(ctx context.Context, sources group, targets []Place, weights []graph.Weight) error {
	from, to, err := t.space.Join(ctx, t.opts.Jobs, sources.places, targets)
	if err != nil {
		return err
	}
	if err := sources.layout.Trips(ctx, &from.Ends, &to.Ends, weights); err != nil {
		return err
	}
	for i, start := range from.Vicinities {
		if !start.Adjoins(to.Vicinities[i]) {
			continue
		}
		direct, err := t.space.Sites.Direct(from.Places[i], targets[i])
		if err != nil {
			return err
		}
		weights[i] = graph.Least(weights[i], direct)
	}
	return nil
}

// A group is those of some sources that one layout answers for.
type group struct {
	layout  container.Layout
	places  []Place
	indexes []int // in the caller's list; nil if the group is all of that
}

func (g *group) index(i int) int {
	if g.indexes == nil {
		return i
	}
	return g.indexes[i]
}

// pick returns the group's part of a list that runs beside the caller's sources.
func (g *group) pick(list []Place) []Place {
	if g.indexes == nil {
		return list
	}
	picked := make([]Place, len(g.indexes))
	for k, i := range g.indexes {
		picked[k] = list[i]
	}
	return picked
}

// divide shares sources between the stored layout and live search. No group is empty.
func (t *Table) divide(sources []Place) ([]group, error) {
	if err := t.check(); err != nil || len(sources) == 0 {
		return nil, err
	}
	if t.complete {
		return []group{{layout: t.stored, places: sources}}, nil
	}
	stored, live := group{layout: t.stored}, group{layout: t.live}
	for i, source := range sources {
		g := &stored
		if !t.Has(source.State()) {
			if err := t.mayFallBack(source.State()); err != nil {
				return nil, err
			}
			g = &live
		}
		g.indexes = append(g.indexes, i)
	}
	var groups []group
	for _, g := range []group{stored, live} {
		if g.indexes != nil {
			g.places = g.pick(sources)
			groups = append(groups, g)
		}
	}
	return groups, nil
}
