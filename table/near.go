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

// NearOptions adjust [Table.Near]. The zero value lists every state that is reached.
type NearOptions struct {
	// Targets are the states to list. Nil means all.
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

// Near calls visit for each source in turn with its targets, nearest first and then by
// state. A source that is a target is listed at distance 0.
//
// Its cost follows the answer. It looks around a source, and reads or searches a
// whole row only once that has become the cheaper way.
func (t *Table) Near(ctx context.Context, sources []bfs.State, opts NearOptions, visit func(source bfs.State, near []bfs.Neighbor) error) error {
	if err := t.check(sources...); err != nil {
		return err
	}
	q, err := t.newNearQuery(ctx, opts, len(sources))
	if err != nil {
		return err
	}
	// Looking around gives up long before it has seen a whole row.
	step := q.step(min(q.longest, t.space.Moves.Outline().Nodes/live.NodesPerStep))
	if q.nearer != nil || t.live.Whole() != nil {
		step = q.step(q.longest)
	}
	for part := range slices.Chunk(sources, max(step, pipeline.Jobs(t.opts.Jobs))) {
		if err := q.answer(ctx, part, visit); err != nil {
			return t.space.Explain(err)
		}
	}
	return nil
}

// A nearQuery is what all sources of one call of Near share.
type nearQuery struct {
	*Matrix
	states  []bfs.State // the targets, rising; nil if they are all the nodes
	empty   nearList
	bounded bool
	longest int // that a list can be

	nearer container.Nearer               // of the stored sources, if it pays
	byNode map[graph.Node][]container.Hit // the targets that each node is an end of
}

func (t *Table) newNearQuery(ctx context.Context, opts NearOptions, sources int) (q *nearQuery, err error) {
	if opts.Nearest < 0 || opts.Within != nil && *opts.Within < 0 {
		return nil, fmt.Errorf("the limits of Near cannot be negative: %w", fs.ErrInvalid)
	}
	q = &nearQuery{states: distinct(opts.Targets), bounded: opts.Within != nil || opts.Nearest > 0}
	if q.states == nil && t.space.Sites != nil {
		if q.states, err = t.space.Names.All(); err != nil {
			return nil, err
		}
	}
	if q.Matrix, err = t.Matrix(q.states); err != nil {
		return nil, err
	}
	units := t.space.Units
	q.longest = min(q.width(), cmp.Or(opts.Nearest, math.MaxInt))
	q.empty = nearList{units: units, within: units.Limit(*cmp.Or(opts.Within, new(graph.TooFar))), most: opts.Nearest, where: opts.Where}
	if q.states == nil {
		return q, nil
	}
	q.empty.most = q.longest // nothing lies beyond the last target
	const worthAnIndex = 16  // sources
	if q.bounded && t.complete && opts.Targets != nil && opts.Where == nil && sources >= worthAnIndex {
		columns, err := q.columnsOf(ctx, t.stored)
		if q.nearer, _ = columns.(container.Nearer); err != nil || q.nearer != nil {
			return q, err
		}
	}
	q.byNode = map[graph.Node][]container.Hit{}
	for i := range q.targets.Len() {
		for _, e := range q.targets.At(i) {
			q.byNode[e.Node] = append(q.byNode[e.Node], container.Hit{Target: i, Weight: e.Offset})
		}
	}
	return q, nil
}

// distinct returns a sorted copy without repeats, which is nil only if states is.
func distinct(states []bfs.State) []bfs.State {
	states = slices.Clone(states)
	slices.Sort(states)
	return slices.Compact(states)
}

// step returns how many lists of some length may be held at once.
func (q *nearQuery) step(length int) int { return min(max(nearCells/(length+1), 1), 1<<12) }

func (q *nearQuery) state(target int) bfs.State {
	if q.states == nil {
		return q.table.first + bfs.State(target)
	}
	return q.states[target]
}

// answer looks around all the sources, and reads rows for those that need one when their
// turn comes.
func (q *nearQuery) answer(ctx context.Context, sources []bfs.State, visit func(bfs.State, []bfs.Neighbor) error) error {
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
			lists[i], err = nil, visit(sources[i], near)
		}
	}
	return err
}

// readRows fills in the first few lists that are nil.
func (q *nearQuery) readRows(ctx context.Context, sources []bfs.State, lists []*nearList) error {
	var open []int
	var states []bfs.State
	for i := 0; i < len(lists) && len(open) < q.step(q.longest); i++ {
		if lists[i] == nil {
			open, states = append(open, i), append(states, sources[i])
		}
	}
	return q.rows(ctx, states, func(k int, row []graph.Weight) error {
		list := new(q.empty)
		if !q.bounded && list.where == nil {
			list.neighbors = make([]bfs.Neighbor, 0, len(row))
		}
		for j, w := range row {
			if !graph.Less(list.within, w) {
				list.add(q.state(j), w)
			}
		}
		lists[open[k]] = list
		return nil
	})
}

// rows searches where it can hold only a few whole rows at once. Labels would decode all of
// their pages for those, in many times the memory and the time of a search.
func (q *nearQuery) rows(ctx context.Context, sources []bfs.State, visit container.RowVisitor) error {
	const few = 8
	t := q.table
	if t.info.Layout != Labels || q.states != nil || q.step(q.longest) >= few || t.live.Whole() != nil {
		return q.weights(ctx, sources, visit)
	}
	s := share{layout: t.live, sources: sources}
	for i := range sources {
		s.indexes = append(s.indexes, i)
	}
	return q.weightsOf(ctx, s, visit)
}

// finish sorts a list, and finds a second measure that the weights do not hold.
func (q *nearQuery) finish(ctx context.Context, source bfs.State, list *nearList) ([]bfs.Neighbor, error) {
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
func (t *Table) findAlong(ctx context.Context, source bfs.State, near []bfs.Neighbor, along []bfs.Distance) error {
	const nodesPerRoute = 256 // that a search takes in the same time
	pairs, states := make([]Pair, len(near)), make([]bfs.State, len(near))
	for i, n := range near {
		pairs[i], states[i] = Pair{source, n.State}, n.State
	}
	if len(near) <= max(3, t.space.Moves.Outline().Nodes/nodesPerRoute) {
		return t.walkAlong(ctx, pairs, along)
	}
	targets, err := t.space.Targets(states)
	if err != nil {
		return err
	}
	return t.space.SearchAlong(ctx, source, targets, along)
}
