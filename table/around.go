package table

import (
	"context"
	"errors"
	"fmt"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/heap"
	"example.com/hoptable/internal/search"
	"example.com/hoptable/table/internal/container"
	"example.com/hoptable/table/internal/live"
)

// lookAround returns the whole list of a source, or nil if its row would be cheaper.
func (q *nearQuery) lookAround(ctx context.Context, source bfs.State) (*nearList, error) {
	t := q.table
	limit, noRow := q.width()/live.NodesPerStep, false
	if !t.Has(source) {
		if err := t.mayFallBack(source); err != nil {
			return nil, err
		}
		limit, noRow = t.space.Moves.Outline().Nodes/live.NodesPerStep, t.live.Whole() != nil
	}
	switch {
	case noRow && (q.bounded || q.states == nil):
		limit = 0 // all of the budget
	case q.nearer == nil && (!q.bounded || limit < 4):
		return nil, nil
	}
	a, ends, err := q.newAround(source)
	if err != nil {
		return nil, err
	}
	if q.nearer != nil {
		return a.list, a.ask(ctx, ends)
	}
	_, err = t.live.Find(limit, func(f *search.Finder) error { return f.Near(ctx, ends, a.list.within, a.settle) })
	switch {
	case errors.Is(err, search.ErrBudget) && (!noRow || q.states != nil):
		return nil, nil
	case err != nil:
		return nil, fmt.Errorf("from %s: %w", t.space.Name(source), err)
	}
	a.listUpTo(graph.TooFar)
	return a.list, nil
}

// An around is the neighbourhood of one source. A target may be offered by several ways,
// so it waits until none can be shorter.
type around struct {
	*nearQuery
	list    *nearList
	waiting heap.Heap // of targets
	listed  map[int32]bool
}

func (q *nearQuery) newAround(source bfs.State) (*around, []graph.End, error) {
	a := &around{nearQuery: q, list: new(q.empty), listed: map[int32]bool{}}
	from, ends, err := q.table.space.Ends(nil, source, graph.Forward)
	if err == nil && q.table.space.Sites != nil {
		err = q.targets.Direct(from, a.offer)
	}
	return a, ends, err
}

func (a *around) offer(target int, w graph.Weight) { a.waiting.Push(uint64(w), int32(target)) }

// listUpTo lists the waiting targets up to a weight.
func (a *around) listUpTo(limit graph.Weight) {
	for a.waiting.Len() > 0 && graph.Weight(a.waiting.Min()) <= limit {
		w, target := a.waiting.Pop()
		if !a.listed[target] {
			a.listed[target] = true
			a.list.add(a.states[target], graph.Weight(w))
		}
	}
}

// settle is told of the nodes, nearest first, and returns how far to go on.
func (a *around) settle(v graph.Node, w graph.Weight) graph.Weight {
	if a.states == nil {
		a.list.add(a.table.first+bfs.State(v), w)
	}
	for _, end := range a.byNode[v] {
		a.offer(end.Target, graph.Add(w, end.Weight))
	}
	a.listUpTo(w)
	return a.list.within
}

// ask takes the targets from the layout's own index of them.
func (a *around) ask(ctx context.Context, ends []graph.End) error {
	nearest := a.list.most
	if nearest == len(a.states) {
		nearest = 0
	}
	hits, err := a.nearer.Near(ctx, []container.Hit(nil), ends, a.list.within, nearest)
	direct := map[int]graph.Weight{}
	for a.waiting.Len() > 0 {
		w, target := a.waiting.Pop()
		direct[int(target)] = graph.Weight(w)
	}
	for _, hit := range hits {
		if w, ok := direct[hit.Target]; ok {
			direct[hit.Target] = min(w, hit.Weight)
		} else {
			a.list.add(a.states[hit.Target], hit.Weight)
		}
	}
	for target, w := range direct {
		a.list.add(a.states[target], w)
	}
	return err
}
