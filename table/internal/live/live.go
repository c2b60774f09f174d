// Package live is the layout that stores nothing, and answers by search.
//
// It first searches only as far as an answer needs. That costs about ten times as
// much for each node as a search of the whole graph, so it turns to one of those, or
// to one that many sources share, before it has spent as much.
package live

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/memory"
	"example.com/hoptable/internal/pipeline"
	"example.com/hoptable/internal/search"
	"example.com/hoptable/internal/space"
	"example.com/hoptable/table/internal/container"
)

// NodesPerStep is how many nodes a whole search takes in the time that a Finder takes one.
const NodesPerStep = 32

// A Table searches a space. It is safe for concurrent use.
type Table struct {
	space        *space.Space
	outline      *graph.Outline
	jobs, budget int

	finders, sweepers sync.Pool

	renumbering sync.Mutex
	positions   *container.Positions
	renumbered  graph.Moves

	mu     sync.Mutex
	recent []*source // oldest first
}

// A source is one that was asked about lately. People often ask about one in turn.
type source struct {
	ends  []graph.End
	spent int            // nodes, in searches for single pairs
	row   []graph.Weight // once the whole graph has been searched
}

// New returns a Table whose searches see at most budget nodes. With 0, that is about a
// gigabyte's worth.
func New(s *space.Space, jobs, budget int) *Table {
	return &Table{space: s, outline: s.Moves.Outline(), jobs: pipeline.Jobs(jobs), budget: budget}
}

// Whole returns nil if the whole graph may be searched, and otherwise why not.
func (t *Table) Whole() error {
	if t.outline.Wide {
		_, err := t.space.Moves.Graph()
		return err
	}
	if t.budget > 0 && t.outline.Nodes > t.budget {
		return fmt.Errorf("%w of %d states: this needs all %d", search.ErrBudget, t.budget, t.outline.Nodes)
	}
	return nil
}

// mayAllocate is Whole, with a look at the memory that so many searches need.
func (t *Table) mayAllocate(searches int) error {
	const perNode = 12 // bytes
	if err := t.Whole(); err != nil {
		return err
	}
	return memory.Check(perNode*int64(t.outline.Nodes)*int64(searches), "a search of the whole space")
}

// defaultBudget is less than usual where memory is short.
var defaultBudget = sync.OnceValue(func() int {
	const perNode = 128 // bytes, with room for a Finder's lists to grow
	return int(min(search.DefaultBudget, max(memory.Available()/perNode, 1<<16)))
})

// Find lends do a Finder that may see limit nodes, or with 0 the whole budget.
// It returns about how many it saw.
func (t *Table) Find(limit int, do func(*search.Finder) error) (work int, err error) {
	f, ok := t.finders.Get().(*search.Finder)
	if !ok {
		f = search.NewFinder(t.space.Moves)
	}
	defer t.finders.Put(f)
	switch {
	case t.budget > 0:
		f.Budget = min(t.budget, cmp.Or(limit, t.budget))
	case limit > 0:
		f.Budget = limit
	default:
		f.Budget = defaultBudget()
	}
	err = do(f)
	return f.Work(), err
}

// recall adds to what a source has cost, and returns what is known about it.
func (t *Table) recall(ends []graph.End, spent int, row []graph.Weight) source {
	const nodesKept = 1 << 23
	t.mu.Lock()
	defer t.mu.Unlock()
	i := slices.IndexFunc(t.recent, func(s *source) bool { return slices.Equal(s.ends, ends) })
	if i < 0 {
		if len(t.recent) > min(t.jobs, nodesKept/t.outline.Nodes) {
			t.recent = slices.Delete(t.recent, 0, 1)
		}
		i, t.recent = len(t.recent), append(t.recent, &source{ends: slices.Clone(ends)})
	}
	s := t.recent[i]
	s.spent += spent
	if row != nil {
		s.row = row
	}
	return *s
}

// Row searches the whole graph from a place, unless it lately has. The result is shared.
func (t *Table) Row(ctx context.Context, from []graph.End) ([]graph.Weight, error) {
	if row := t.recall(from, 0, nil).row; row != nil {
		return row, nil
	}
	if err := t.mayAllocate(1); err != nil {
		return nil, err
	}
	row, err := search.NewPlain(t.space.Moves).From(ctx, from)
	if err != nil {
		return nil, err
	}
	return t.recall(from, 0, row).row, nil
}

// one answers a question about a pair through find, or else returns its source's row.
func (t *Table) one(
	ctx context.Context, from []graph.End, find func(*search.Finder) error,
) (row []graph.Weight, err error) {
	if t.Whole() == nil {
		known := t.recall(from, 0, nil)
		if limit := t.outline.Nodes/NodesPerStep - known.spent; limit > 0 && known.row == nil {
			work, err := t.Find(limit, find)
			t.recall(from, work, nil)
			if !errors.Is(err, search.ErrBudget) {
				return nil, err
			}
		}
		// The whole graph may be too large for the memory, while this pair is not.
		if row, err = t.Row(ctx, from); !errors.Is(err, memory.ErrTooLarge) {
			return row, err
		}
	}
	_, err = t.Find(0, find)
	return nil, err
}

// Distance searches for one pair of nodes.
func (t *Table) Distance(ctx context.Context, source, target graph.Node) (graph.Weight, error) {
	return t.trip(ctx, []graph.End{{Node: source}}, []graph.End{{Node: target}})
}

func (t *Table) trip(ctx context.Context, from, to []graph.End) (w graph.Weight, err error) {
	row, err := t.one(ctx, from, func(f *search.Finder) (err error) {
		w, err = f.Distance(ctx, from, to)
		return err
	})
	if row != nil {
		return graph.Nearest(to, row), nil
	}
	return w, err
}

// Route searches for the paths of one pair.
func (t *Table) Route(ctx context.Context, from, to []graph.End) (r *search.Route, err error) {
	row, err := t.one(ctx, from, func(f *search.Finder) (err error) {
		r, err = f.Route(ctx, from, to)
		return err
	})
	if row != nil {
		return search.NewRoute(t.space.Moves, from, to, space.InRow(row))
	}
	return r, err
}
