package answer

import (
	"context"
	"errors"
	"sync"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/memory"
	"example.com/hoptable/internal/pipeline"
	"example.com/hoptable/internal/records"
	"example.com/hoptable/table"
)

const (
	// A piece has at most walkPairs pairs, and fewer where their paths could have
	// more than walkStates states in all.
	walkPairs  = 64
	walkStates = 1 << 20

	// A whole search pays for a source with a pair for every statesPerRoute states.
	statesPerRoute = 1 << 15
	// treeStates bounds the states of the whole searches that are kept at a time.
	treeStates = 1 << 24
	// searchBytes is what one search of a wide range may take by default.
	searchBytes = 1 << 30
)

// A sharedTree searches from a source when it is first called.
type sharedTree func() (*bfs.Tree, error)

// walks answers pair by pair. Its memory follows the longest path.
func (s *stream) walks(r Reader) pipeline.Source[*batch] {
	size, jobs := walkPairs, pipeline.Jobs(s.Jobs)
	if s.Path {
		size = min(size, max(1, walkStates/s.space.Len()))
	}
	if s.space.Wide() {
		size, jobs = 1, int(min(int64(jobs), max(1, memory.Available()/searchBytes)))
	}
	planned := pipeline.Map(1, s.batches(r, chunkSize), pipeline.Shared(s.shareTrees))
	return pipeline.Map(jobs, s.inPieces(planned, size), pipeline.Shared(s.walk))
}

// shareTrees gives one whole search to the pairs of a live source that has many.
func (s *stream) shareTrees(_ context.Context, b *batch) (*batch, error) {
	states := s.space.Len()
	if s.space.Wide() || s.Budget > 0 && s.Budget < states {
		return b, nil
	}
	left := map[bfs.State]int{}
	for _, p := range b.pairs {
		if !s.table.Has(p.Source) {
			left[p.Source]++
		}
	}
	open := map[bfs.State]sharedTree{}
	for _, p := range b.pairs {
		if open[p.Source] == nil && left[p.Source] > 1+states/statesPerRoute && len(open) <= treeStates/states {
			open[p.Source] = sync.OnceValues(func() (*bfs.Tree, error) { return s.table.From(p.Source) })
		}
		b.trees = append(b.trees, open[p.Source])
		if left[p.Source]--; left[p.Source] == 0 {
			delete(open, p.Source)
		}
	}
	return b, nil
}

// walk makes the text of a batch, up to the first pair that fails.
func (s *stream) walk(ctx context.Context, b *batch) (*batch, error) {
	b.join(s.encoder, func(from, to int) {
		for i := from; i < to && b.err == nil; i++ {
			b.err = s.walkPair(ctx, b, i)
		}
	})
	clear(b.trees)
	return b, nil
}

func (s *stream) walkPair(ctx context.Context, b *batch, i int) error {
	a := answer{Pair: b.pairs[i], row: b.row(i)}
	var tree sharedTree
	if len(b.trees) > 0 {
		tree = b.trees[i]
	}
	switch err := s.find(ctx, &a, tree); {
	case err == nil:
		if b.text = s.encoder.append(b.text, &a); !s.table.Has(a.Source) {
			b.live++
		}
		return nil
	case s.BadLine == nil || !GaveUp(err):
		return err
	default:
		f := fault{i, &records.Error{File: "no answer", Reason: err.Error()}, a.row} // the reason names the pair
		b.text, b.failed = s.encoder.appendPlaceholder(b.text, f), append(b.failed, f)
		return nil
	}
}

// GaveUp reports whether an error is about one pair, so that others can be answered.
func GaveUp(err error) bool { return errors.Is(err, bfs.ErrBudget) || errors.Is(err, bfs.ErrTooFar) }

// find fills in the answer to a pair. The tree may be nil.
func (s *stream) find(ctx context.Context, a *answer, tree sharedTree) (err error) {
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case s.Path || s.Count || tree != nil:
	case s.Next:
		a.next, a.distance, err = s.table.Next(ctx, a.Source, a.Target)
		return err
	default:
		var out [1]bfs.Distance
		_, err = s.table.Lookup(ctx, []table.Pair{a.Pair}, out[:])
		a.distance = out[0]
		return err
	}
	route, err := s.route(ctx, a.Pair, tree)
	if err != nil {
		return err
	}
	if a.distance = route.Distance(); s.Count {
		a.count, err = route.Count()
	}
	if err == nil && s.Next {
		a.next, err = route.Next()
	}
	if err == nil && s.Path {
		a.path, err = route.Path()
	}
	return err
}

func (s *stream) route(ctx context.Context, p table.Pair, shared sharedTree) (*bfs.Route, error) {
	if shared != nil {
		// A whole search can fail, as on a far state, where this pair need not.
		if tree, err := shared(); err == nil {
			return tree.Route(p.Target)
		}
	}
	return s.table.Route(ctx, p.Source, p.Target)
}
