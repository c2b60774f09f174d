package table

import (
	"context"
	"sync"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/search"
	"example.com/hoptable/internal/space"
	"example.com/hoptable/table/internal/container"
)

// From returns the shortest paths from source. For a stored source they are
// walked out of the table; for another, From searches the whole space.
func (t *Table) From(source bfs.State) (*bfs.Tree, error) {
	from, err := t.space.Place(source)
	if err != nil {
		return nil, err
	}
	tree, err := t.tree(context.Background(), from)
	return space.Seal[bfs.Tree](tree), err
}

func (t *Table) tree(ctx context.Context, from Place) (*space.Tree, error) {
	source := from.State()
	if err := t.check(); err != nil {
		return nil, err
	}
	ends, _, err := t.space.Ends(nil, from, graph.Forward)
	if err != nil {
		return nil, err
	}
	tree := &space.Tree{Space: t.space, Source: from}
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

// route returns the shortest paths between two places.
func (t *Table) route(ctx context.Context, from, to Place) (*bfs.Route, error) {
	source := from.State()
	if err := t.check(); err != nil {
		return nil, err
	}
	trip, err := t.space.Trip(from, to)
	if err != nil {
		return nil, err
	}
	var nodes *search.Route
	if t.Has(source) {
		nodes, err = search.NewRoute(t.space.Moves, trip.Leave, trip.Arrive, t.storedFrom(trip.Leave))
		if u, ok := t.stored.(container.Unpacker); ok && err == nil && u.Unpacks() {
			nodes.Unpack = u.Unpack
		}
	} else if err = t.mayFallBack(source); err == nil {
		nodes, err = t.live.Route(ctx, trip.Leave, trip.Arrive)
	}
	if err != nil {
		return nil, t.space.Explain(err)
	}
	r, err := t.space.Route(trip, nodes)
	return space.Seal[bfs.Route](r), err
}

// Routes plans a batch, and returns a function that gives the route from sources[i] to
// targets[i]. A source that the table lacks is searched once for all its pairs, if they are
// enough to pay for that. The function may be called once for each i, from several
// goroutines at once, and needs least memory if that is in order.
func (t *Table) Routes(sources, targets []Place) func(ctx context.Context, i int) (*bfs.Route, error) {
	trees := t.shareTrees(sources)
	return func(ctx context.Context, i int) (*bfs.Route, error) {
		if shared := trees[i]; shared != nil {
			trees[i] = nil // so that a tree is freed after its last pair
			shared.once.Do(func() { shared.tree, _ = t.tree(ctx, sources[i]) })
			if shared.tree != nil { // a whole search can fail where this pair need not
				r, err := shared.tree.Route(targets[i])
				return space.Seal[bfs.Route](r), err
			}
		}
		return t.route(ctx, sources[i], targets[i])
	}
}

type sharedTree struct {
	once sync.Once
	tree *space.Tree
}

// shareTrees returns the whole search that each pair shares, or nil.
func (t *Table) shareTrees(sources []Place) []*sharedTree {
	const (
		nodesPerRoute = 1 << 15 // a whole search pays if its source has a pair for every so many nodes
		nodesKept     = 1 << 23 // in the searches that are needed at one time
	)
	trees := make([]*sharedTree, len(sources))
	if t.complete || t.live.Whole() != nil {
		return trees
	}
	nodes, left := t.space.Moves.Outline().Nodes, map[Place]int{}
	for _, source := range sources {
		if !t.Has(source.State()) {
			left[source]++
		}
	}
	open := map[Place]*sharedTree{}
	for i, source := range sources {
		if open[source] == nil && left[source] > 1+nodes/nodesPerRoute && len(open) <= nodesKept/nodes {
			open[source] = new(sharedTree)
		}
		trees[i] = open[source]
		left[source]--
		if left[source] == 0 {
			delete(open, source)
		}
	}
	return trees
}

// Step returns the state that [bfs.Route.Next] does, and the distance. It takes only one
// lookup for each move from source, if the table stores every source or, in an undirected
// graph, the target.
func (t *Table) Step(ctx context.Context, start, goal Place) (next bfs.State, d bfs.Distance, err error) {
	source, target := start.State(), goal.State()
	if err := t.check(source, target); err != nil {
		return source, bfs.Unreachable, err
	}
	from, to := graph.Node(source-t.first), graph.Node(target-t.first)
	toTarget := t.storedTo(ctx, target)
	if toTarget == nil {
		r, err := t.route(ctx, start, goal)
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
