package table

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"math"
	"slices"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/pipeline"
	"example.com/hoptable/table/internal/container"
	"example.com/hoptable/table/internal/live"
)

// NearOptions adjust [Targets.Near]. The zero value lists every target that is reached.
type NearOptions struct {
	// Targets are those of [Table.Near], where nil means all. [Targets.Near] has its own.
	Targets []bfs.State
	// Where, if set, keeps only the targets that it is true of. See [bfs.Space.Where].
	Where func(bfs.State) bool
	// Within, if set, is the longest distance to list. See [bfs.Space.Within].
	Within *bfs.Distance
	// Nearest, if not 0, is the most targets to list for a source.
	Nearest int
}

// nearCells bounds the neighbours that wait for their turn, unless one list has more.
const nearCells = 1 << 21

// Near calls visit for each source in turn with its index and its targets: nearest first,
// then by state, and then by index. A source that is a target is listed at distance 0.
//
// Its cost follows the answer. It looks around a source, and reads or searches a
// whole row only once that has become the cheaper way.
func (g *Targets) Near(
	ctx context.Context, sources []Place, opts NearOptions, visit func(i int, near []bfs.Neighbor) error,
) error {
	t := g.table
	q, err := g.newNearQuery(ctx, opts, len(sources))
	if err != nil {
		return err
	}
	// Looking around gives up long before it has seen a whole row.
	step := q.step(min(q.longest, t.space.Moves.Outline().Nodes/live.NodesPerStep))
	if q.nearer != nil || t.live.Whole() != nil {
		step = q.step(q.longest)
	}
	step = max(step, pipeline.Jobs(t.opts.Jobs))
	for first := 0; first < len(sources); first += step {
		part := sources[first:min(first+step, len(sources))]
		err := q.answer(ctx, part, func(i int, near []bfs.Neighbor) error { return visit(first+i, near) })
		if err != nil {
			return t.space.Explain(err)
		}
	}
	return nil
}

// A nearQuery is what all sources of one call of Near share.
type nearQuery struct {
	*Targets
	empty   nearList
	bounded bool
	longest int // that a list can be

	nearer container.Nearer               // of the stored sources, if it pays
	byNode map[graph.Node][]container.Hit // the targets that each node is an end of
}

func (g *Targets) newNearQuery(ctx context.Context, opts NearOptions, sources int) (*nearQuery, error) {
	t := g.table
	switch err := t.check(); {
	case err != nil:
		return nil, err
	case opts.Nearest < 0 || opts.Within != nil && *opts.Within < 0:
		return nil, fmt.Errorf("the limits of Near cannot be negative: %w", fs.ErrInvalid)
	case opts.Targets != nil:
		return nil, fmt.Errorf("these targets are ready, so the options may name no others: %w", fs.ErrInvalid)
	}
	q := &nearQuery{Targets: g, bounded: opts.Within != nil || opts.Nearest > 0}
	q.longest = min(g.Len(), cmp.Or(opts.Nearest, math.MaxInt))
	within := t.space.Units.Limit(*cmp.Or(opts.Within, new(graph.TooFar)))
	q.empty = nearList{units: t.space.Units, within: within, most: opts.Nearest, where: opts.Where}
	if g.list == nil {
		return q, nil
	}
	q.empty.most = q.longest // nothing lies beyond the last target

	const worthAnIndex = 16 // sources
	canIndex := t.complete && !g.all && opts.Where == nil
	if canIndex && q.bounded && sources >= worthAnIndex {
		columns, err := g.columnsOf(ctx, t.stored)
		if q.nearer, _ = columns.(container.Nearer); err != nil || q.nearer != nil {
			return q, err
		}
	}
	q.byNode = map[graph.Node][]container.Hit{}
	for i := range g.Len() {
		for _, e := range g.list.Ends.At(i) {
			q.byNode[e.Node] = append(q.byNode[e.Node], container.Hit{Target: i, Weight: e.Offset})
		}
	}
	return q, nil
}

// step returns how many lists of some length may be held at once.
func (q *nearQuery) step(length int) int { return min(max(nearCells/(length+1), 1), 1<<12) }

// answer looks around all the sources, and reads rows for those that need one when their
// turn comes.
func (q *nearQuery) answer(ctx context.Context, sources []Place, visit func(int, []bfs.Neighbor) error) error {
	lists := make([]*nearList, len(sources))
	err := pipeline.For(ctx, q.table.opts.Jobs, len(sources), func(_, i int) (err error) {
		lists[i], err = q.lookAround(ctx, sources[i])
		return err
	})
	for i := 0; i < len(sources) && err == nil; i++ {
		if lists[i] == nil {
			err = q.readRows(ctx, sources[i:], lists[i:])
		}
		var near []bfs.Neighbor
		if err == nil {
			near, err = q.finish(ctx, sources[i], lists[i])
		}
		if err == nil {
			lists[i], err = nil, visit(i, near)
		}
	}
	return err
}

// readRows fills in the first few lists that are nil.
func (q *nearQuery) readRows(ctx context.Context, sources []Place, lists []*nearList) error {
	var open []int
	var places []Place
	for i := 0; i < len(lists) && len(open) < q.step(q.longest); i++ {
		if lists[i] == nil {
			open, places = append(open, i), append(places, sources[i])
		}
	}
	return q.rows(ctx, places, func(k int, row []graph.Weight) error {
		list := new(q.empty)
		if !q.bounded && list.where == nil {
			list.neighbors = make([]bfs.Neighbor, 0, len(row))
		}
		for j, w := range row {
			if !graph.Less(list.within, w) {
				list.add(j, q.State(j), w)
			}
		}
		lists[open[k]] = list
		return nil
	})
}

// rows searches where it can hold only a few whole rows at once. Labels would decode all of
// their pages for those, in many times the memory and the time of a search.
func (q *nearQuery) rows(ctx context.Context, sources []Place, visit container.RowVisitor) error {
	const few = 8
	t := q.table
	if t.info.Layout != Labels || q.list != nil || q.step(q.longest) >= few || t.live.Whole() != nil {
		return q.weights(ctx, sources, bothMeasures, visit)
	}
	return q.weightsOf(ctx, group{layout: t.live, places: sources}, bothMeasures, visit)
}

// finish sorts a list, and finds a second measure that the weights do not hold.
func (q *nearQuery) finish(ctx context.Context, source Place, list *nearList) ([]bfs.Neighbor, error) {
	near := list.sorted()
	if !q.table.space.Units.Apart() {
		return near, nil
	}
	along := make([]bfs.Distance, len(near))
	err := q.table.findAlong(ctx, source, near, along)
	for i := range near {
		near[i].Along = along[i]
	}
	return near, err
}

// findAlong walks the routes to a few neighbours, and searches for many.
func (t *Table) findAlong(ctx context.Context, source Place, near []bfs.Neighbor, along []bfs.Distance) error {
	const nodesPerRoute = 256 // that a search takes in the same time
	states := make([]bfs.State, len(near))
	for i, n := range near {
		states[i] = n.State
	}
	places, err := t.places(ctx, states)
	if err != nil {
		return err
	}
	if len(near) <= max(3, t.space.Moves.Outline().Nodes/nodesPerRoute) {
		return t.walkAlong(ctx, slices.Repeat([]Place{source}, len(near)), places, along)
	}
	targets, err := t.space.Targets(ctx, 1, places)
	if err != nil {
		return err
	}
	return t.space.SearchAlong(ctx, source, targets, along)
}
