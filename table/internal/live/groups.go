package live

import (
	"context"
	"slices"

	"example.com/hoptable/internal/band"
	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/pipeline"
	"example.com/hoptable/internal/search"
	"example.com/hoptable/table/internal/container"
)

// A request ties a source, as a node or a position, to an index in the caller's list.
// Sorted requests are grouped by source.
type request uint64

func newRequest(source int32, index int) request { return request(source)<<32 | request(index) }

func (r request) source() int32 { return int32(r >> 32) }
func (r request) index() int    { return int(uint32(r)) }

// A group is sources to search together, with the requests that they answer.
type group struct {
	sources  []int32
	requests []request
}

// groups sorts requests, and groups them so that no source is searched twice.
func (t *Table) groups(requests []request) (groups []group) {
	slices.Sort(requests)
	distinct := func(yield func(int32) bool) {
		for i, r := range requests {
			if (i == 0 || r.source() != requests[i-1].source()) && !yield(r.source()) {
				return
			}
		}
	}
	size := band.Lanes
	if t.outline.Weighted { // each source is a search, so a few keep a job busy
		size = 8
	}
	rest := requests
	for all := range band.Groups(t.outline, distinct) {
		for sources := range slices.Chunk(all, size) {
			n, _ := slices.BinarySearch(rest, newRequest(sources[len(sources)-1]+1, 0))
			groups, rest = append(groups, group{slices.Clone(sources), rest[:n]}), rest[n:]
		}
	}
	return groups
}

// lanes returns the lane and the index of every request.
func (g group) lanes() []band.Lane {
	lanes, lane := make([]band.Lane, len(g.requests)), 0
	for i, r := range g.requests {
		if r.source() != g.sources[lane] {
			lane++
		}
		lanes[i] = band.Lane{Number: lane, Index: r.index()}
	}
	return lanes
}

// renumber sets t.positions and t.renumbered, which whole searches are faster on.
func (t *Table) renumber(ctx context.Context) (err error) {
	if err := t.Whole(); err != nil {
		return err
	}
	t.renumbering.Lock()
	defer t.renumbering.Unlock()
	if t.renumbered != nil {
		return nil
	}
	if t.positions, err = container.Choose(ctx, t.space); err != nil {
		return err
	}
	t.renumbered, err = t.positions.Renumber(ctx, t.space.Moves)
	return err
}

// A sweeper is the memory of one job's whole searches, whose nodes are positions.
type sweeper struct {
	moves      graph.Moves
	bands      *band.Sweeper
	transposer band.Transposer
	series     *search.WeightSeries
	row        []graph.Weight
}

// from returns the weights from a place, which are valid until the next call.
func (s *sweeper) from(ctx context.Context, place ...graph.End) ([]graph.Weight, error) {
	if s.series == nil {
		g, err := graph.Load(ctx, s.moves)
		if err != nil {
			return nil, err
		}
		s.series = search.NewWeightSeries(g)
	}
	return s.series.From(ctx, place...)
}

// eachRow searches from each source of a group in turn, and visits its requests.
func (s *sweeper) eachRow(ctx context.Context, g group, visit func(index int, row []graph.Weight) error) (err error) {
	var row []graph.Weight
	for i, r := range g.requests {
		if i == 0 || r.source() != g.requests[i-1].source() {
			if row, err = s.from(ctx, graph.End{Node: graph.Node(r.source())}); err != nil {
				return err
			}
		}
		if err := visit(r.index(), row); err != nil {
			return err
		}
	}
	return nil
}

// searchGroups hands each group of the requests, which are given by position, to a job.
func (t *Table) searchGroups(ctx context.Context, requests []request, do func(*sweeper, group) error) error {
	groups := t.groups(requests)
	if err := t.mayAllocate(min(t.jobs, len(groups))); err != nil {
		return err
	}
	return pipeline.For(ctx, t.jobs, len(groups), func(_, i int) error {
		s, ok := t.sweepers.Get().(*sweeper)
		if !ok {
			s = &sweeper{moves: t.renumbered, bands: band.NewSweeper(t.renumbered, 1)}
		}
		defer t.sweepers.Put(s)
		return do(s, groups[i])
	})
}
