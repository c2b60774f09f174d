package live

import (
	"context"
	"errors"
	"slices"

	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/pipeline"
	"example.com/hoptable/internal/search"
	"example.com/hoptable/table/internal/container"
)

// Lookup answers pairs, which must be in the graph. None is ever missing.
func (t *Table) Lookup(ctx context.Context, pairs container.Pairs, out []graph.Weight) (missing int, err error) {
	n := len(pairs.List)
	if n == 1 || t.Whole() != nil {
		return 0, pipeline.For(ctx, t.jobs, n, func(_, i int) (err error) {
			source, target := pairs.At(i)
			out[i], err = t.Distance(ctx, source, target)
			return err
		})
	}
	for i := range n {
		out[i] = container.Missing
	}
	if err := t.nearPairs(ctx, pairs, out); err != nil {
		return 0, err
	}
	return 0, t.farPairs(ctx, pairs, out[:n])
}

// Trips answers for places of several ends. It takes those of one source in a row, so
// that they can share a search.
func (t *Table) Trips(ctx context.Context, sources, targets *graph.Places, out []graph.Weight) error {
	if sources.Plain() && targets.Plain() {
		return container.TripsByPairs(ctx, t, sources, targets, out)
	}
	requests := make([]request, sources.Len())
	for i := range requests {
		requests[i] = newRequest(int32(firstNode(sources.At(i))), i)
	}
	slices.Sort(requests)
	return pipeline.For(ctx, t.jobs, len(requests), func(_, k int) (err error) {
		i := requests[k].index()
		out[i], err = t.trip(ctx, sources.At(i), targets.At(i))
		return err
	})
}

func firstNode(ends []graph.End) graph.Node {
	if len(ends) == 0 {
		return 0
	}
	return ends[0].Node
}

// nearPairs answers pairs one by one, for as long as that is cheaper than the
// search that their group would share.
func (t *Table) nearPairs(ctx context.Context, pairs container.Pairs, out []graph.Weight) error {
	requests := make([]request, len(pairs.List))
	for i := range requests {
		source, _ := pairs.At(i)
		requests[i] = newRequest(int32(source), i)
	}
	groups := t.groups(requests)
	return pipeline.For(ctx, t.jobs, len(groups), func(_, i int) error {
		const least = 16 // nodes; a search that may see no more is not worth starting
		g, n := groups[i], int64(t.outline.Nodes)
		worth := n * int64(min(len(g.sources), 16)) / 12 // the shared search, in a Finder's nodes
		if t.outline.Weighted {
			worth = n * int64(len(g.sources)) / 2
		}
		// The pairs may spend an eighth of that. Each one that is answered makes the shared
		// search less needed, and adds its part of the worth to what they may spend.
		credit, part := worth/8, worth/int64(len(g.requests))
		for k := 0; k < len(g.requests) && credit > least && part > least; k++ {
			at := g.requests[k].index()
			source, target := pairs.At(at)
			work, err := t.Find(int(min(credit, n)/2), func(f *search.Finder) error {
				w, err := f.Distance(ctx, []graph.End{{Node: source}}, []graph.End{{Node: target}})
				if err == nil {
					out[at], credit = w, credit+part
				}
				return err
			})
			credit -= int64(work)
			if err != nil && !errors.Is(err, search.ErrBudget) {
				return err
			}
		}
		return nil
	})
}

// farPairs answers those that are still missing.
func (t *Table) farPairs(ctx context.Context, pairs container.Pairs, out []graph.Weight) error {
	if !slices.Contains(out, container.Missing) {
		return nil
	}
	if err := t.renumber(ctx); err != nil {
		return err
	}
	var requests []request
	for i, w := range out {
		if source, _ := pairs.At(i); w == container.Missing {
			requests = append(requests, newRequest(t.positions.Position(source), i))
		}
	}
	column := func(i int) int32 {
		_, target := pairs.At(i)
		return t.positions.Position(target)
	}
	return t.searchGroups(ctx, requests, func(s *sweeper, g group) error {
		lanes := g.lanes()
		if t.outline.Weighted {
			return s.eachRow(ctx, g, func(i int, row []graph.Weight) error {
				out[i] = row[column(i)]
				return nil
			})
		}
		b, err := s.bands.Sweep(ctx, g.sources)
		for i := 0; i < len(lanes) && err == nil; i++ {
			out[lanes[i].Index] = graph.Weight(b.Distance(lanes[i].Number, column(lanes[i].Index)))
		}
		return err
	})
}
