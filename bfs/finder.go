package bfs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"example.com/hoptable/internal/heap"
)

// DefaultBudget is a number of states that a [Finder] holds in about a gigabyte.
const DefaultBudget = 16_000_000

// ErrBudget is wrapped by the error of a search that saw more states than it may.
var ErrBudget = errors.New("the search ran out of its budget")

// A Finder searches only as far as an answer needs, and keeps only the states
// that it has seen, so the size of the space does not matter. For a pair it goes
// from both ends if the moves can be reversed. It is not safe for concurrent use.
type Finder struct {
	// Budget is the most states that one search may see; 0 means DefaultBudget.
	Budget int

	space *Space
	ends  [2]end // by direction; the backward one has no stepper if there is none
	seen  seenSet
	steps []step

	best uint64 // the shortest way found so far
}

// An end is Dijkstra's algorithm from the source or from the target.
type end struct {
	stepper stepper
	queue   heap.Heap // of numbers in seen
	settled int
}

// load grows with the frontier, which makes the ends meet soonest, and slowly
// with the work done, so that an endless chain does not starve the other end.
func (e *end) load() int { return e.queue.Len() + e.settled/16 }

// NewFinder returns a Finder of the space.
func NewFinder(space *Space) *Finder {
	f := &Finder{space: space}
	if f.ends[forward].stepper = space.stepper(forward); space.reversible() {
		f.ends[backward].stepper = space.stepper(backward)
	}
	return f
}

// Work returns about how many states the last search saw.
func (f *Finder) Work() int {
	ahead, behind := &f.ends[forward], &f.ends[backward]
	return ahead.settled + ahead.queue.Len() + behind.settled + behind.queue.Len()
}

// Distance returns the distance from source to target, or [Unreachable].
func (f *Finder) Distance(ctx context.Context, source, target State) (Distance, error) {
	return f.meet(ctx, source, target, false)
}

// meet stops when no way can be shorter than the best or, with ties, as short.
func (f *Finder) meet(ctx context.Context, source, target State, ties bool) (Distance, error) {
	if err := cmp.Or(f.space.Check(source), f.space.Check(target), ctx.Err()); err != nil {
		return Unreachable, err
	}
	f.start(source)
	f.offer(backward, target, 0)
	ahead, behind := &f.ends[forward], &f.ends[backward]
	for ahead.queue.Len() > 0 && behind.queue.Len() > 0 {
		if least := uint64(ahead.queue.Min()) + uint64(behind.queue.Min()); least > f.best || least == f.best && !ties {
			break
		}
		dir := forward
		if behind.stepper != nil && behind.load() < ahead.load() {
			dir = backward
		}
		if _, err := f.settle(ctx, dir); err != nil {
			return Unreachable, fmt.Errorf("from %s to %s: %w", f.space.Name(source), f.space.Name(target), err)
		}
	}
	switch {
	case f.best <= math.MaxInt32:
		return Distance(f.best), nil
	case f.best != math.MaxUint64:
	case f.sawAll(forward) || f.sawAll(backward):
		return Unreachable, nil
	default: // an end stopped at the limit of a Distance, which proves nothing
		if joined, err := f.joined(ctx, source, target); !joined {
			return Unreachable, err
		}
	}
	return Unreachable, f.space.tooFar(source, target)
}

// joined reports whether any way leads from source to target, by counting hops.
func (f *Finder) joined(ctx context.Context, source, target State) (bool, error) {
	hops := &Finder{Budget: f.Budget, space: f.space}
	for dir, e := range f.ends {
		if e.stepper == nil {
			continue
		}
		hops.ends[dir].stepper = func(x State, steps []step) (_ []step, err error) {
			steps, err = e.stepper(x, steps)
			for i := range steps {
				steps[i].cost = 1
			}
			return steps, err
		}
	}
	f.seen = seenSet{} // it has no more use, and may be large
	d, err := hops.meet(ctx, source, target, false)
	return d != Unreachable, err
}

// A Neighbor is a state and its distance from some source.
type Neighbor struct {
	State    State
	Distance Distance
}

// Near visits the states up to a distance from source, nearest first. Each call
// of visit returns the distance to go on to, which may only shrink.
func (f *Finder) Near(ctx context.Context, source State, within Distance, visit func(Neighbor) Distance) error {
	if err := cmp.Or(f.space.Check(source), ctx.Err()); err != nil {
		return err
	}
	f.start(source)
	for queue := &f.ends[forward].queue; queue.Len() > 0 && Distance(queue.Min()) <= within; {
		n, err := f.settle(ctx, forward)
		if err != nil {
			return fmt.Errorf("from %s: %w", f.space.Name(source), err)
		}
		if n.Distance != Unreachable {
			within = visit(n)
		}
	}
	if within == math.MaxInt32 && !f.sawAll(forward) {
		return fmt.Errorf("from %s, %w units: use smaller costs", f.space.Name(source), ErrTooFar)
	}
	return nil
}

// sawAll reports whether one end has settled all that it leads to.
func (f *Finder) sawAll(dir direction) bool {
	return f.ends[dir].queue.Len() == 0 && !slices.ContainsFunc(f.seen.entries, func(e seenState) bool {
		return math.MaxInt32 < e.dist[dir] && e.dist[dir] < unseen
	})
}

func (f *Finder) start(source State) {
	f.seen.reset()
	for dir := range f.ends {
		f.ends[dir].queue.Clear()
		f.ends[dir].settled = 0
	}
	f.best = math.MaxUint64
	f.offer(forward, source, 0)
}

// settle takes the nearest state of one end, and offers its steps. If a shorter
// way has settled that state already, the distance returned is Unreachable.
func (f *Finder) settle(ctx context.Context, dir direction) (_ Neighbor, err error) {
	e := &f.ends[dir]
	d, number := e.queue.Pop()
	at := f.seen.entries[number]
	if d != at.dist[dir] {
		return Neighbor{at.state, Unreachable}, nil
	}
	if e.settled++; e.settled%(checkEvery/16) == 0 && ctx.Err() != nil {
		return Neighbor{}, ctx.Err()
	}
	if f.steps, err = e.stepper(at.state, f.steps[:0]); err != nil {
		return Neighbor{}, err
	}
	for _, s := range f.steps {
		f.offer(dir, s.state, d+uint32(s.cost))
	}
	if budget := min(cmp.Or(max(f.Budget, 0), DefaultBudget), 1<<29); len(f.seen.entries) > budget {
		return Neighbor{}, fmt.Errorf("%w of %d states", ErrBudget, budget)
	}
	return Neighbor{at.state, Distance(d)}, nil
}

// offer records a way to x. One too long for a Distance leads no further.
func (f *Finder) offer(dir direction, x State, d uint32) {
	number := f.seen.number(x)
	dist := &f.seen.entries[number].dist
	if d >= dist[dir] {
		return
	}
	if dist[dir] = d; d <= math.MaxInt32 {
		f.ends[dir].queue.Push(d, number)
	}
	if rest := dist[1-dir]; rest != unseen {
		f.best = min(f.best, uint64(d)+uint64(rest))
	}
}
