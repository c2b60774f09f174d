package search

import (
	"cmp"
	"context"
	"fmt"

	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/heap"
)

// DefaultBudget is a number of nodes that a [Finder] holds in about a gigabyte.
const DefaultBudget = 16_000_000

// A Finder searches only as far as an answer needs, and keeps only the nodes that it
// has seen, so the size of the graph does not matter. For a pair it goes from both
// ends, unless the moves are one-way. It is not safe for concurrent use.
type Finder struct {
	// Budget is the most nodes that one search may see; 0 means DefaultBudget.
	Budget int

	moves graph.Moves
	sides [2]side // by direction
	seen  seenSet
	steps []graph.Step

	best graph.Weight // the shortest way found so far
}

// A side is the search from the source, or that from the target.
type side struct {
	stepper graph.Stepper
	queue   heap.Heap // of numbers in seen
	settled int
}

// load grows with the frontier, which makes the sides meet soonest, and slowly
// with the work done, so that an endless chain does not starve the other side.
func (s *side) load() int { return s.queue.Len() + s.settled/16 }

func (s *side) nearest() graph.Weight { return graph.Weight(s.queue.Min()) }

// NewFinder returns a Finder of the moves.
func NewFinder(moves graph.Moves) *Finder {
	f := &Finder{moves: moves}
	for dir := range f.sides {
		f.sides[dir].stepper = moves.Stepper(graph.Direction(dir))
	}
	return f
}

// Work returns about how many nodes the last search saw.
func (f *Finder) Work() int { return len(f.seen.entries) }

// Distance returns the least weight from one place to another.
func (f *Finder) Distance(ctx context.Context, from, to []graph.End) (graph.Weight, error) {
	return f.meet(ctx, from, to, false)
}

// meet stops when no way can be shorter than the best or, with ties, as short.
func (f *Finder) meet(ctx context.Context, from, to []graph.End, ties bool) (graph.Weight, error) {
	f.start(from)
	for _, e := range to {
		f.offer(graph.Backward, e.Node, e.Offset)
	}
	ahead, behind := &f.sides[graph.Forward], &f.sides[graph.Backward]
	err := ctx.Err()
	for err == nil && ahead.queue.Len() > 0 && behind.queue.Len() > 0 {
		least := ahead.nearest() + behind.nearest()
		if graph.Less(f.best, least) || least == f.best && !ties {
			break
		}
		dir := graph.Forward
		if !f.moves.Outline().OneWay && behind.load() < ahead.load() {
			dir = graph.Backward
		}
		_, _, err = f.settle(ctx, dir)
	}
	if err == nil && f.best == graph.TooFar {
		err = ErrTooFar
	}
	if err != nil && len(from) > 0 && len(to) > 0 {
		err = &PairError{from[0].Node, to[0].Node, err}
	}
	return f.best, err
}

// Near visits the nodes up to a weight from a place, nearest first. Each call of
// visit returns the weight to go on to, which may only shrink.
func (f *Finder) Near(
	ctx context.Context, from []graph.End, within graph.Weight, visit func(graph.Node, graph.Weight) graph.Weight,
) error {
	f.start(from)
	for ahead := &f.sides[graph.Forward]; ahead.queue.Len() > 0 && ahead.nearest() <= within; {
		v, w, err := f.settle(ctx, graph.Forward)
		switch {
		case err != nil:
			return err
		case w == graph.TooFar:
			return ErrTooFar
		case w != graph.Unreachable:
			within = visit(v, w)
		}
	}
	return ctx.Err()
}

func (f *Finder) start(from []graph.End) {
	f.seen.reset()
	for dir := range f.sides {
		f.sides[dir].queue.Clear()
		f.sides[dir].settled = 0
	}
	f.best = graph.Unreachable
	for _, e := range from {
		f.offer(graph.Forward, e.Node, e.Offset)
	}
}

// settle takes the nearest node of one side, and offers its steps. If a shorter
// way has settled that node already, the weight returned is Unreachable.
func (f *Finder) settle(ctx context.Context, dir graph.Direction) (v graph.Node, w graph.Weight, err error) {
	s := &f.sides[dir]
	key, number := s.queue.Pop()
	v, w = f.seen.entries[number].node, f.seen.entries[number].weights[dir]
	if graph.Weight(key) != w {
		return v, graph.Unreachable, nil
	}
	s.settled++
	if s.settled%(checkEvery/16) == 0 && ctx.Err() != nil {
		return v, w, ctx.Err()
	}
	if f.steps, err = s.stepper(v, f.steps[:0]); err != nil {
		return v, w, err
	}
	for _, step := range f.steps {
		f.offer(dir, step.Node, graph.Add(w, step.Weight))
	}
	if budget := min(cmp.Or(max(f.Budget, 0), DefaultBudget), 1<<29); len(f.seen.entries) > budget {
		return v, w, fmt.Errorf("%w of %d states", ErrBudget, budget)
	}
	return v, w, nil
}

// offer records a way to v.
func (f *Finder) offer(dir graph.Direction, v graph.Node, w graph.Weight) {
	number := f.seen.number(v)
	weights := &f.seen.entries[number].weights
	if graph.Less(w, weights[dir]) {
		weights[dir] = w
		f.sides[dir].queue.Push(uint64(w), number)
		f.best = graph.Least(f.best, graph.Add(w, weights[1-dir]))
	}
}
