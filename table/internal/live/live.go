// Package live is the layout that stores nothing, and answers by search.
//
// It first searches only as far as an answer needs. That costs about ten times as
// much for each state as a search of the whole space, so it turns to one of
// those, or to one that many sources share, before it has spent as much.
package live

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/memory"
	"example.com/hoptable/internal/pipeline"
	"example.com/hoptable/table/internal/container"
)

// A Table searches a space. It is safe for concurrent use.
type Table struct {
	space        *bfs.Space
	jobs, budget int

	finders, sweepers sync.Pool

	renumbering sync.Mutex
	places      *container.Places
	renumbered  *bfs.Space

	mu     sync.Mutex
	recent []*source // oldest first
}

// A source is one that was asked about lately. People often ask about one in turn.
type source struct {
	state bfs.State
	spent int // states, in searches for single pairs
	tree  *bfs.Tree
}

// New returns a Table whose searches see at most budget states. With 0, that is
// about a gigabyte's worth.
func New(space *bfs.Space, jobs, budget int) *Table {
	return &Table{space: space, jobs: pipeline.Jobs(jobs), budget: budget}
}

// Whole returns nil if the whole space may be searched, and otherwise why not.
func (t *Table) Whole() error {
	switch {
	case t.space.Wide():
		return t.space.Load(context.Background())
	case t.budget > 0 && t.space.Len() > t.budget:
		return fmt.Errorf("%w of %d states: this needs all %d", bfs.ErrBudget, t.budget, t.space.Len())
	}
	return nil
}

// MayOverflow reports whether a whole search could fail on a distance that nobody
// asked for. A graph's costs were made to fit.
func (t *Table) MayOverflow() bool { return !t.space.IsGraph() && t.space.Longest() == math.MaxInt32 }

// Find lends do a Finder that may see limit states, or with 0 the whole budget.
// It returns about how many it saw.
func (t *Table) Find(limit int, do func(*bfs.Finder) error) (work int, err error) {
	f, ok := t.finders.Get().(*bfs.Finder)
	if !ok {
		f = bfs.NewFinder(t.space)
	}
	defer t.finders.Put(f)
	if f.Budget = t.budget; limit > 0 && (t.budget <= 0 || limit < t.budget) {
		f.Budget = limit
	}
	err = do(f)
	return f.Work(), err
}

// recall returns what is known about a source. The caller holds t.mu.
func (t *Table) recall(x bfs.State) *source {
	if i := slices.IndexFunc(t.recent, func(s *source) bool { return s.state == x }); i >= 0 {
		return t.recent[i]
	}
	const statesKept = 1 << 24
	if len(t.recent) > min(t.jobs, statesKept/t.space.Len()) {
		t.recent = slices.Delete(t.recent, 0, 1)
	}
	t.recent = append(t.recent, &source{state: x})
	return t.recent[len(t.recent)-1]
}

// Tree searches the whole space from x, unless it lately has.
func (t *Table) Tree(ctx context.Context, x bfs.State) (*bfs.Tree, error) {
	t.mu.Lock()
	s := t.recall(x)
	tree := s.tree
	t.mu.Unlock()
	if tree != nil {
		return tree, nil
	}
	if err := t.mayAllocate(1); err != nil {
		return nil, err
	}
	row, err := bfs.NewSearcher(t.space).FromContext(ctx, x)
	if err != nil {
		return nil, err
	}
	lo, _ := t.space.Bounds()
	tree = bfs.NewTree(t.space, x, func(target bfs.State) (bfs.Distance, error) { return row[target-lo], nil })
	t.mu.Lock()
	defer t.mu.Unlock()
	s.tree = tree
	return tree, nil
}

// mayAllocate is Whole, with a look at the memory that so many searches need.
func (t *Table) mayAllocate(searches int) error {
	if err := t.Whole(); err != nil {
		return err
	}
	return memory.Check(8*int64(t.space.Len())*int64(searches), "a search of the whole space")
}

// one answers a question about a pair through find, or else returns its source's tree.
func (t *Table) one(ctx context.Context, p container.Pair, find func(*bfs.Finder) error) (tree *bfs.Tree, err error) {
	if err := p.Check(t.space); err != nil {
		return nil, err
	}
	if t.Whole() == nil {
		t.mu.Lock()
		s := t.recall(p.Source)
		limit, known := t.space.Len()/32-s.spent, s.tree != nil
		t.mu.Unlock()
		if limit > 0 && !known {
			work, err := t.Find(limit, find)
			t.mu.Lock()
			s.spent += work
			t.mu.Unlock()
			if !errors.Is(err, bfs.ErrBudget) {
				return nil, err
			}
		}
		// Some other target may be too far, or the space too large, while this pair is not.
		if tree, err = t.Tree(ctx, p.Source); !errors.Is(err, bfs.ErrTooFar) && !errors.Is(err, memory.ErrTooLarge) {
			return tree, err
		}
	}
	_, err = t.Find(0, find)
	return nil, err
}

// Distance searches for one pair.
func (t *Table) Distance(ctx context.Context, p container.Pair) (d bfs.Distance, err error) {
	tree, err := t.one(ctx, p, func(f *bfs.Finder) (err error) {
		d, err = f.Distance(ctx, p.Source, p.Target)
		return err
	})
	switch {
	case err != nil:
		return bfs.Unreachable, err
	case tree != nil:
		return tree.Distance(p.Target)
	}
	return d, nil
}

// Route searches for the paths of one pair.
func (t *Table) Route(ctx context.Context, p container.Pair) (r *bfs.Route, err error) {
	tree, err := t.one(ctx, p, func(f *bfs.Finder) (err error) {
		r, err = f.Route(ctx, p.Source, p.Target)
		return err
	})
	if tree != nil {
		return tree.Route(p.Target)
	}
	return r, err
}
