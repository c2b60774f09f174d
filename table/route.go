package table

import (
	"cmp"
	"context"

	"example.com/hoptable/bfs"
	"example.com/hoptable/table/internal/container"
)

// From returns the shortest paths from source. For a stored source they are
// walked out of the table; for another, From searches the whole space.
func (t *Table) From(source bfs.State) (*bfs.Tree, error) {
	if err := t.checkOpen(); err != nil {
		return nil, err
	}
	if t.Has(source) {
		return bfs.NewTree(t.space, source, func(target bfs.State) (bfs.Distance, error) { return t.Distance(source, target) }), nil
	}
	if err := t.mayFallBack(container.Pair{Source: source, Target: source}); err != nil {
		return nil, err
	}
	return t.live.Tree(context.Background(), source)
}

// Route returns the shortest paths of one pair. For a source that the table
// lacks, it searches only as far as they need.
func (t *Table) Route(ctx context.Context, source, target bfs.State) (*bfs.Route, error) {
	if t.Has(source) {
		tree, err := t.From(source)
		if err != nil {
			return nil, err
		}
		return tree.Route(target)
	}
	p := container.Pair{Source: source, Target: target}
	if err := cmp.Or(t.checkOpen(), t.mayFallBack(p)); err != nil {
		return nil, err
	}
	return t.live.Route(ctx, p)
}

// Next returns the state after source on a shortest path to target, as
// [bfs.Space.Next] chooses it, and the distance. It takes one lookup for each move
// from source, if the table stores every source or, in an undirected graph, the target.
func (t *Table) Next(ctx context.Context, source, target bfs.State) (next bfs.State, d bfs.Distance, err error) {
	var toTarget func(bfs.State) (bfs.Distance, error)
	switch {
	case t.info.Sources == t.info.States:
		toTarget = func(x bfs.State) (bfs.Distance, error) { return t.distance(ctx, x, target) }
	case t.space.IsGraph() && !t.space.Directed() && t.Has(target):
		toTarget = func(x bfs.State) (bfs.Distance, error) { return t.distance(ctx, target, x) }
	default:
		r, err := t.Route(ctx, source, target)
		if err != nil {
			return source, bfs.Unreachable, err
		}
		next, err = r.Next()
		return next, r.Distance(), err
	}
	if d, err = toTarget(source); err != nil {
		return source, d, err
	}
	next, err = t.space.Next(source, target, toTarget)
	return next, d, err
}
