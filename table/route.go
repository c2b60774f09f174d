package table

import (
	"context"
	"sync"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/search"
	"example.com/hoptable/internal/space"
)

// From returns the shortest paths from source. For a stored source they are
// walked out of the table; for another, From searches the whole space.
func (t *Table) From(source bfs.State) (*bfs.Tree, error) {
	tree, err := t.tree(context.Background(), source)
	return space.Seal[bfs.Tree](tree), err
}

func (t *Table) tree(ctx context.Context, source bfs.State) (*space.Tree, error) {
	if err := t.check(source); err != nil {
		return nil, err
	}
	_, ends, err := t.space.Ends(nil, source, graph.Forward)
	if err != nil {
		return nil, err
	}
	tree := &space.Tree{Space: t.space, Source: source}
	if t.Has(source) {
		tree.Weight = t.storedFrom(ends)
		return tree, nil
	}
	if err := t.mayFallBack(source); err != nil {
		return nil, err
	}
	row, err := t.live.Row(ctx, ends)
	if err != nil {
		return nil, err
	}
	tree.Weight = space.InRow(row)
	return tree, nil
}

// storedFrom returns the weights from a stored place, which it looks up when asked.
func (t *Table) storedFrom(ends []graph.End) func(graph.Node) (graph.Weight, error) {
	weigh := t.stored.From(ends)
	return func(v graph.Node) (graph.Weight, error) {
		if err := t.check(); err != nil {
			return graph.Unreachable, err
		}
		return weigh(v)
	}
}

// Route returns the shortest paths of one pair. For a source that the table
// lacks, it searches only as far as they need.
func (t *Table) Route(ctx context.Context, source, target bfs.State) (*bfs.Route, error) {
	if err := t.check(); err != nil {
		return nil, err
	}
	trip, err := t.space.Trip(source, target)
	if err != nil {
		return nil, err
	}
	var nodes *search.Route
	if t.Has(source) {
		nodes, err = search.NewRoute(t.space.Moves, trip.Leave, trip.Arrive, t.storedFrom(trip.Leave))
	} else if err = t.mayFallBack(source); err == nil {
		nodes, err = t.live.Route(ctx, trip.Leave, trip.Arrive)
	}
	if err != nil {
		return nil, t.space.Explain(err)
	}
	r, err := t.space.Route(trip, nodes)
	return space.Seal[bfs.Route](r), err
}

// Routes plans a batch, and returns a function that gives the route of pairs[i]. A source
// that the table lacks is searched once for all its pairs, if they are enough to pay for
// that. The function may be called once for each i, from several goroutines at once, and
// needs least memory if that is in order.
func (t *Table) Routes(pairs []Pair) func(ctx context.Context, i int) (*bfs.Route, error) {
	trees := t.shareTrees(pairs)
	return func(ctx context.Context, i int) (*bfs.Route, error) {
		if shared := trees[i]; shared != nil {
			trees[i] = nil // so that a tree is freed after its last pair
			shared.once.Do(func() { shared.tree, _ = t.tree(ctx, pairs[i].Source) })
			if shared.tree != nil { // a whole search can fail where this pair need not
				return space.Seal[bfs.Tree](shared.tree).Route(pairs[i].Target)
			}
		}
		return t.Route(ctx, pairs[i].Source, pairs[i].Target)
	}
}

type sharedTree struct {
	once sync.Once
	tree *space.Tree
}

// shareTrees returns the whole search that each pair shares, or nil.
func (t *Table) shareTrees(pairs []Pair) []*sharedTree {
	const (
		nodesPerRoute = 1 << 15 // a whole search pays if its source has a pair for every so many nodes
		nodesKept     = 1 << 23 // in the searches that are needed at one time
	)
	trees := make([]*sharedTree, len(pairs))
	if t.complete || t.live.Whole() != nil {
		return trees
	}
	nodes, left := t.space.Moves.Outline().Nodes, map[bfs.State]int{}
	for _, p := range pairs {
		if !t.Has(p.Source) {
			left[p.Source]++
		}
	}
	open := map[bfs.State]*sharedTree{}
	for i, p := range pairs {
		if open[p.Source] == nil && left[p.Source] > 1+nodes/nodesPerRoute && len(open) <= nodesKept/nodes {
			open[p.Source] = new(sharedTree)
		}
		trees[i] = open[p.Source]
		left[p.Source]--
		if left[p.Source] == 0 {
			delete(open, p.Source)
		}
	}
	return trees
}

// Next returns the state that [bfs.Route.Next] does, and the distance. It takes only one
// lookup for each move from source, if the table stores every source or, in an undirected
// graph, the target.
func (t *Table) Next(ctx context.Context, source, target bfs.State) (next bfs.State, d bfs.Distance, err error) {
	if err := t.check(source, target); err != nil {
		return source, bfs.Unreachable, err
	}
	from, to := graph.Node(source-t.first), graph.Node(target-t.first)
	toTarget := t.storedTo(ctx, target)
	if toTarget == nil {
		r, err := t.Route(ctx, source, target)
		if err != nil {
			return source, bfs.Unreachable, err
		}
		next, err = r.Next()
		return next, r.Distance(), err
	}
	w, err := toTarget(from)
	if err == nil && w != graph.Unreachable && from != to {
		from, err = search.Next(t.space.Moves.Stepper(graph.Forward), from, to, w, toTarget)
	}
	d, _ = t.space.Units.Split(w)
	return t.first + bfs.State(from), d, t.space.Explain(err)
}

// storedTo returns the weights from all nodes to a target, or nil if they are not stored or
// do not settle the next state.
func (t *Table) storedTo(ctx context.Context, target bfs.State) func(graph.Node) (graph.Weight, error) {
	to := graph.Node(target - t.first)
	switch {
	case t.space.Sites != nil || t.space.Units.Apart():
		return nil
	case t.complete:
		return func(v graph.Node) (graph.Weight, error) { return t.stored.Distance(ctx, v, to) }
	case t.space.Moves.Outline().Symmetric && t.Has(target):
		return t.storedFrom([]graph.End{{Node: to}})
	}
	return nil
}
