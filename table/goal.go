package table

import (
	"context"
	"errors"
	"fmt"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/memory"
	"example.com/hoptable/internal/search"
	"example.com/hoptable/internal/space"
	"example.com/hoptable/table/internal/live"
)

// Seek returns the nearest state that meets a goal, such as one from [bfs.Space.Where],
// and the route there. If none is reached, the route's distance is [bfs.Unreachable].
//
// Where several are equally near, the match is the lowest, or the source itself. The
// route's path ends there, while its count and its next state are of the paths to them all.
//
// Its cost follows the answer, as that of [Table.Near] does. The space must have one
// measure, and no zones or roads.
func (t *Table) Seek(
	ctx context.Context, source bfs.State, goal func(bfs.State) bool,
) (match bfs.State, _ *bfs.Route, err error) {
	if err := t.check(source); err != nil {
		return source, nil, err
	}
	if t.space.Sites != nil || len(t.space.Units.Measures) > 1 {
		const format = "a goal needs a space with one measure, and without zones or roads: %w"
		return source, nil, fmt.Errorf(format, errors.ErrUnsupported)
	}
	if goal(source) { // although free moves may lead to other matches
		r, err := t.Route(ctx, source, source)
		return source, r, err
	}
	nodes, err := t.seek(ctx, source, func(v graph.Node) bool { return goal(t.first + bfs.State(v)) })
	if err != nil {
		return source, nil, fmt.Errorf("from %s: %w", t.space.Name(source), err)
	}
	match = source
	for i, e := range nodes.To {
		if x := t.first + bfs.State(e.Node); i == 0 || x < match {
			match = x
		}
	}
	ends, err := t.space.Places([]bfs.State{source, match})
	if err != nil {
		return source, nil, err
	}
	trip := space.Trip{From: ends[0], To: ends[1], Direct: graph.Unreachable}
	r, err := t.space.Route(trip, nodes)
	return match, space.Seal[bfs.Route](r), err
}

// seek looks around the source, until its whole row has become the cheaper way.
func (t *Table) seek(ctx context.Context, source bfs.State, goal func(graph.Node) bool) (r *search.Route, err error) {
	if !t.Has(source) {
		if err := t.mayFallBack(source); err != nil {
			return nil, err
		}
	}
	from := []graph.End{{Node: graph.Node(source - t.first)}}
	lookAround := func(f *search.Finder) (err error) {
		r, err = f.Seek(ctx, from, goal)
		return err
	}
	if t.Has(source) || t.live.Whole() == nil {
		budget := 1 + t.space.Moves.Outline().Nodes/live.NodesPerStep
		if _, err = t.live.Find(budget, lookAround); !errors.Is(err, search.ErrBudget) {
			return r, err
		}
		if r, err = t.seekInRow(ctx, source, from, goal); !errors.Is(err, memory.ErrTooLarge) {
			return r, err
		}
	}
	_, err = t.live.Find(0, lookAround)
	return r, err
}

func (t *Table) seekInRow(
	ctx context.Context, source bfs.State, from []graph.End, goal func(graph.Node) bool,
) (*search.Route, error) {
	place, err := t.space.Place(source)
	if err != nil {
		return nil, err
	}
	tree, err := t.tree(ctx, place)
	if err != nil {
		return nil, err
	}
	r := &search.Route{Moves: t.space.Moves, From: from, Weight: graph.Unreachable, Distance: tree.Weight}
	for v := range graph.Node(t.space.Moves.Outline().Nodes) {
		if v%(1<<12) == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if !goal(v) {
			continue
		}
		switch w, err := tree.Weight(v); {
		case err != nil:
			return nil, err
		case graph.Less(w, r.Weight):
			r.Weight, r.To = w, append(r.To[:0], graph.End{Node: v})
		case w == r.Weight && w != graph.Unreachable:
			r.To = append(r.To, graph.End{Node: v})
		}
	}
	return r, nil
}
