package answer

import (
	"context"
	"errors"
	"slices"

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

	// searchBytes is what one search of a wide range may take by default.
	searchBytes = 1 << 30
)

// walks answers pair by pair. Its memory follows the longest path.
func (s *stream) walks(r Reader) pipeline.Source[*batch] {
	size, jobs := walkPairs, pipeline.Jobs(s.Jobs)
	if s.Path {
		size = min(size, max(1, walkStates/s.space.Len()))
	}
	if s.space.Wide() {
		size, jobs = 1, int(min(int64(jobs), max(1, memory.Available()/searchBytes)))
	}
	planned := pipeline.Map(1, s.batches(r, chunkSize), pipeline.Shared(s.plan))
	return pipeline.Map(jobs, s.inPieces(planned, size), pipeline.Shared(s.walk))
}

// plan lets the pairs of a batch share searches.
func (s *stream) plan(_ context.Context, b *batch) (*batch, error) {
	b.routes = s.table.Routes(slices.Clone(b.pairs)) // the pieces outlast the batch
	return b, nil
}

// walk makes the text of a batch, up to the first pair that fails.
func (s *stream) walk(ctx context.Context, b *batch) (*batch, error) {
	b.join(s.encoder, func(from, to int) {
		for i := from; i < to && b.err == nil; i++ {
			b.err = s.walkPair(ctx, b, i)
		}
	})
	b.routes = nil
	return b, nil
}

func (s *stream) walkPair(ctx context.Context, b *batch, i int) error {
	a := answer{Pair: b.pairs[i], row: b.row(i)}
	route := func() (*bfs.Route, error) { return s.table.Route(ctx, a.Source, a.Target) }
	if b.routes != nil {
		route = func() (*bfs.Route, error) { return b.routes(ctx, b.first+i) }
	}
	switch err := s.find(ctx, &a, route); {
	case err == nil:
		b.text = s.encoder.append(b.text, &a)
		if !s.table.Has(a.Source) {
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

// find fills in the answer to a pair. It asks for the route only if it needs that.
func (s *stream) find(ctx context.Context, a *answer, findRoute func() (*bfs.Route, error)) (err error) {
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case s.Goal != nil:
		findRoute = func() (route *bfs.Route, err error) {
			a.Target, route, err = s.table.Seek(ctx, a.Source, s.Goal)
			return route, err
		}
	case !s.Path && !s.Count && !s.Next:
		var out, along [1]bfs.Distance
		_, err = s.table.LookupAlong(ctx, []table.Pair{a.Pair}, out[:], along[:])
		a.distance, a.along = out[0], along[0]
		return err
	case !s.Path && !s.Count && len(s.encoder.measures) == 1 && s.table.Info().Sources > 0:
		a.next, a.distance, err = s.table.Next(ctx, a.Source, a.Target)
		return err
	}
	route, err := findRoute()
	if err != nil {
		return err
	}
	a.distance, a.along = route.Distance(), route.Along()
	if s.Count {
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
