package answer

import (
	"context"
	"fmt"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/input/pairs"
	"example.com/hoptable/internal/pipeline"
	"example.com/hoptable/internal/records"
	"example.com/hoptable/table"
)

// located gives each batch the places of its pairs. Only now does a point turn out to be too
// far from a road, which makes its line a bad one.
func (s *stream) located(r Reader, batches pipeline.Source[*batch]) pipeline.Source[*batch] {
	return func(ctx context.Context, emit func(*batch) error) error {
		return batches(ctx, func(b *batch) error {
			far := map[int]error{} // by pair
			opts := s.Locate
			opts.Skip = func(e *table.PlaceError) {
				if i := e.Index % len(b.pairs); far[i] == nil {
					far[i] = s.namedError(b, i, e.Index/len(b.pairs), e.Err)
				}
			}
			if err := s.locate(ctx, b, opts); err != nil {
				return err
			}
			var refusal error
			if len(far) > 0 {
				refusal = s.leaveOut(r, b, far)
			}
			s.noteDistant(b)
			if err := emit(b); err != nil {
				return err
			}
			return refusal
		})
	}
}

func (s *stream) locate(ctx context.Context, b *batch, opts table.LocateOptions) error {
	n := len(b.pairs)
	states := make([]bfs.State, 2*n)
	for i, p := range b.pairs {
		states[i], states[n+i] = p.Source, p.Target
	}
	places, err := s.table.Locate(ctx, states, opts)
	if err == nil {
		b.sources, b.targets = places[:n], places[n:]
	}
	return err
}

// pointName returns the user's name for one side of a pair, or "".
func (s *stream) pointName(b *batch, i, side int) string {
	var names [2]string
	if s.Sheet == nil {
		names[0], names[1] = pairs.Names(b.row(i))
	}
	return names[side]
}

func (s *stream) namedError(b *batch, i, side int, err error) error {
	if name := s.pointName(b, i, side); name != "" {
		return fmt.Errorf("%s: %w", records.Quote(name), err)
	}
	return err
}

// leaveOut turns some pairs of a batch into faults. Unless bad lines are allowed, it ends
// the batch before the first instead, and returns that one's error.
func (s *stream) leaveOut(r Reader, b *batch, errs map[int]error) (refusal error) {
	earlier, kept := b.faults, 0
	b.faults = nil
	for i := 0; i <= len(b.pairs) && refusal == nil; i++ {
		for ; len(earlier) > 0 && earlier[0].at == i; earlier = earlier[1:] {
			b.faults = append(b.faults, fault{kept, earlier[0].err, earlier[0].row})
		}
		switch err := errs[i]; {
		case i == len(b.pairs):
		case err == nil:
			b.move(kept, i)
			kept++
		case len(b.lines) == 0: // the pair is no line of a file
			refusal = err
		case s.BadLine == nil:
			refusal = r.LineError(b.lines[i], err)
		default:
			b.faults = append(b.faults, fault{kept, r.LineError(b.lines[i], err), b.row(i)})
		}
	}
	b.pairs, b.sources, b.targets = b.pairs[:kept], b.sources[:kept], b.targets[:kept]
	b.rows = part(b.rows, 0, kept)
	return refusal
}

// move gives a pair an earlier index in its batch.
func (b *batch) move(to, from int) {
	b.pairs[to], b.sources[to], b.targets[to] = b.pairs[from], b.sources[from], b.targets[from]
	if len(b.rows) > 0 {
		b.rows[to] = b.rows[from]
	}
}

// noteDistant counts the points of a batch that lie far from their road.
func (s *stream) noteDistant(b *batch) {
	for side, places := range [][]table.Place{b.sources, b.targets} {
		for i := range places {
			if places[i].Metres() > distantMetres {
				s.distant.add(places[i], s.pointName(b, i, side))
			}
		}
	}
}
