package table

import (
	"context"
	"errors"
	"fmt"

	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/heap"
	"example.com/hoptable/internal/search"
	"example.com/hoptable/table/internal/container"
	"example.com/hoptable/table/internal/live"
)

// lookAround returns the whole list of a source, or nil if its row would be cheaper.
func (q *nearQuery) lookAround(ctx context.Context, from Place) (*nearList, error) {
	t, source := q.table, from.State()
	limit, noRow := q.Len()/live.NodesPerStep, false
	if !t.Has(source) {
		if err := t.mayFallBack(source); err != nil {
			return nil, err
		}
		limit, noRow = t.space.Moves.Outline().Nodes/live.NodesPerStep, t.live.Whole() != nil
	}
	switch {
	case noRow && (q.bounded || q.list == nil):
		limit = 0 // all of the budget
	case q.nearer == nil && (!q.bounded || limit < 4):
		return nil, nil
	}
	a, ends, err := q.newAround(from)
	if err != nil {
		return nil, err
	}
	if q.nearer != nil {
		return a.found, a.ask(ctx, ends)
	}
	_, err = t.live.Find(limit, func(f *search.Finder) error { return f.Near(ctx, ends, a.found.within, a.settle) })
	switch {
	case errors.Is(err, search.ErrBudget) && (!noRow || q.list != nil):
		return nil, nil
	case err != nil:
		return nil, fmt.Errorf("from %s: %w", t.space.Name(source), err)
	}
	a.listUpTo(graph.TooFar)
	return a.found, nil
}

// An around is the neighbourhood of one source. A target may be offered by several ways,
// so it waits until none can be shorter.
type around struct {
	*nearQuery
	found   *nearList
	waiting heap.Heap // of targets
	listed  map[int32]bool
}

func (q *nearQuery) newAround(source Place) (*around, []graph.End, error) {
	a := &around{nearQuery: q, found: new(q.empty), listed: map[int32]bool{}}
	ends, vicinity, err := q.table.space.Ends(nil, source, graph.Forward)
	if err == nil && q.table.space.Sites != nil {
		err = q.list.Direct(source, vicinity, a.offer)
	}
	return a, ends, err
}

func (a *around) add(target int, w graph.Weight) { a.found.add(target, a.State(target), w) }

func (a *around) offer(target int, w graph.Weight) { a.waiting.Push(uint64(w), int32(target)) }

// listUpTo lists the waiting targets up to a weight.
func (a *around) listUpTo(limit graph.Weight) {
	for a.waiting.Len() > 0 && graph.Weight(a.waiting.Min()) <= limit {
		w, target := a.waiting.Pop()
		if !a.listed[target] {
			a.listed[target] = true
			a.add(int(target), graph.Weight(w))
		}
	}
}

// settle is told of the nodes, nearest first, and returns how far to go on.
func (a *around) settle(v graph.Node, w graph.Weight) graph.Weight {
	if a.list == nil {
		a.add(int(v), w)
	}
	for _, end := range a.byNode[v] {
		a.offer(end.Target, graph.Add(w, end.Weight))
	}
	a.listUpTo(w)
	return a.found.within
}

// ask takes the targets from the layout's own index of them.
func (a *around) ask(ctx context.Context, ends []graph.End) error {
	nearest := a.found.most
	if nearest == a.Len() {
		nearest = 0
	}
	hits, err := a.nearer.Near(ctx, []container.Hit(nil), ends, a.found.within, nearest)
	direct := map[int]graph.Weight{}
	for a.waiting.Len() > 0 {
		w, target := a.waiting.Pop()
		direct[int(target)] = graph.Weight(w)
	}
	for _, hit := range hits {
		if w, ok := direct[hit.Target]; ok {
			direct[hit.Target] = min(w, hit.Weight)
		} else {
			a.add(hit.Target, hit.Weight)
		}
	}
	for target, w := range direct {
		a.add(target, w)
	}
	return err
}
