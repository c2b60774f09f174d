package answer

import (
	"context"
	"errors"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/memory"
	"example.com/hoptable/internal/pipeline"
	"example.com/hoptable/internal/records"
	"example.com/hoptable/internal/space"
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
	if s.Path || s.Explain {
		size = min(size, max(1, walkStates/s.space.Len()))
	}
	if s.space.Wide() {
		size, jobs = 1, int(min(int64(jobs), max(1, memory.Available()/searchBytes)))
	}
	planned := pipeline.Map(1, s.located(r, s.batches(r, chunkSize)), pipeline.Shared(s.plan))
	return pipeline.Map(jobs, s.inPieces(planned, size), pipeline.Shared(s.walk))
}

// plan lets the pairs of a batch share searches.
func (s *stream) plan(_ context.Context, b *batch) (*batch, error) {
	b.routes = s.table.Routes(b.sources, b.targets)
	return b, nil
}

// walk makes the text of a batch, up to the first pair that fails.
func (s *stream) walk(ctx context.Context, b *batch) (*batch, error) {
	b.join(s.rows, func(from, to int) {
		for i := from; i < to && b.err == nil; i++ {
			b.err = s.walkPair(ctx, b, i)
		}
	})
	b.sources, b.targets, b.routes = nil, nil, nil
	return b, nil
}

func (s *stream) walkPair(ctx context.Context, b *batch, i int) error {
	a := pairAnswer{Pair: b.pairs[i], row: b.row(i)}
	switch err := s.find(ctx, &a, b, i); {
	case err == nil:
		b.text = s.rows.append(b.text, &a)
		if !s.table.Has(a.Source) {
			b.live++
		}
		if a.distance == bfs.Unreachable && s.space.IsGraph() {
			b.noWay++
		}
		return nil
	case s.BadLine == nil || !GaveUp(err):
		return err
	default:
		f := fault{i, &records.Error{File: "no answer", Reason: err.Error()}, a.row} // the reason names the pair
		b.text, b.failed = s.rows.appendPlaceholder(b.text, f), append(b.failed, f)
		return nil
	}
}

// GaveUp reports whether an error is about one pair, so that others can be answered.
func GaveUp(err error) bool { return errors.Is(err, bfs.ErrBudget) || errors.Is(err, bfs.ErrTooFar) }

// find fills in the answer to pair i of a batch. It asks for the route only if it needs that.
func (s *stream) find(ctx context.Context, a *pairAnswer, b *batch, i int) (err error) {
	source, target := b.sources[i:i+1], b.targets[i:i+1]
	hasOneMeasure := len(space.Open(s.space).Units.Measures) == 1
	wantsOnlyNext := !s.Path && !s.Count && !s.Explain && hasOneMeasure
	var route *bfs.Route
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case !s.needsRoute() && !s.needsPlaces() && hasOneMeasure && s.table.Has(a.Source): // which allocates nothing
		a.distance, err = s.table.Distance(a.Source, a.Target)
		return err
	case !s.needsRoute():
		var out, along [1]bfs.Distance
		_, err = s.table.Trips(ctx, source, target, out[:], along[:])
		a.distance, a.along = out[0], along[0]
		return err
	case s.Goal != nil:
		a.Target, route, err = s.table.Seek(ctx, a.Source, s.Goal)
	case wantsOnlyNext && s.table.Info().Sources > 0:
		a.next, a.distance, err = s.table.Step(ctx, source[0], target[0])
		return err
	case b.routes != nil:
		route, err = b.routes(ctx, b.first+i)
	default:
		route, err = s.table.Routes(source, target)(ctx, 0)
	}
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
	if err == nil && s.Explain {
		a.stretches, err = route.Stretches()
	}
	return err
}
