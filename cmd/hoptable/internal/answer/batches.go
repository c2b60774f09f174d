package answer

import (
	"context"
	"errors"
	"io"
	"slices"
	"time"

	"example.com/hoptable/internal/pipeline"
	"example.com/hoptable/internal/records"
)

// Sizes of batches, in pairs.
const (
	chunkSize   = 1 << 13 // stays in a processor's cache from lookup to text
	pathBatch   = 1 << 6  // one path may be megabytes of text
	searchBatch = 1 << 20

	// For a table larger than its cache, the batch grows with the cache.
	cacheBytesPerPair = 24
	maxBatch          = 1 << 25
)

const (
	// A chunk of at least bulk pairs came from a program with a full buffer,
	// so more is likely within patience. A smaller one is answered at once.
	bulk     = 100
	patience = 50 * time.Millisecond
)

func (s *stream) newBatch() *batch {
	b, ok := s.spare.Get().(*batch)
	if !ok {
		return new(batch)
	}
	*b = batch{pairs: b.pairs[:0], distances: b.distances[:0], text: b.text[:0]}
	return b
}

// batches returns the source of batches of up to about size pairs. It reads on a
// goroutine of its own, which it leaves behind if that is blocked on the input.
func (s *stream) batches(r Reader, size int) pipeline.Source[*batch] {
	return func(ctx context.Context, emit func(*batch) error) error {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		chunks := make(chan *batch, 4)
		var readErr error
		go func() {
			defer close(chunks)
			readErr = s.read(ctx, r, min(size, chunkSize), chunks)
		}()
		var large batch // reused, since emit is done with it on return
		for {
			select {
			case <-ctx.Done():
				return ctx.Err()
			case b, ok := <-chunks:
				if !ok {
					return readErr
				}
				if size > chunkSize {
					b = s.gather(ctx, &large, b, chunks, size)
				}
				if err := emit(b); err != nil {
					return err
				}
			}
		}
	}
}

func (s *stream) read(ctx context.Context, r Reader, size int, chunks chan<- *batch) error {
	for {
		b := s.newBatch()
		b.pairs = slices.Grow(b.pairs, size)[:size]
		n, err := r.Read(b.pairs)
		b.pairs = b.pairs[:n]
		if bad := (*records.Error)(nil); s.BadLine != nil && errors.As(err, &bad) && !bad.Fatal {
			b.faults, err = []fault{{n, bad}}, nil
		}
		if n > 0 || b.faults != nil {
			select {
			case chunks <- b:
			case <-ctx.Done():
				return ctx.Err()
			}
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

// gather fills large with a chunk and those that follow it without a pause.
func (s *stream) gather(ctx context.Context, large, chunk *batch, chunks <-chan *batch, size int) *batch {
	large.pairs, large.faults = large.pairs[:0], large.faults[:0]
	for chunk != nil {
		for _, f := range chunk.faults {
			large.faults = append(large.faults, fault{len(large.pairs) + f.at, f.err})
		}
		if len(large.pairs) >= 4*chunkSize {
			large.pairs = slices.Grow(large.pairs, size+chunkSize-len(large.pairs)) // once, not by doubling
		}
		large.pairs = append(large.pairs, chunk.pairs...)
		s.spare.Put(chunk)
		if len(large.pairs) >= size || len(large.faults) >= chunkSize || len(chunks) == 0 && len(large.pairs) < bulk {
			break
		}
		select {
		case chunk = <-chunks:
		case <-time.After(patience):
			chunk = nil
		case <-ctx.Done():
			chunk = nil
		}
	}
	return large
}

// inPieces copies answered batches out into small ones, so that their text is
// made in parallel and never all held at once.
func (s *stream) inPieces(source pipeline.Source[*batch]) pipeline.Source[*batch] {
	return func(ctx context.Context, emit func(*batch) error) error {
		return source(ctx, func(large *batch) error {
			faults, live := large.faults, large.live
			for from := 0; from == 0 || from < len(large.pairs); from += chunkSize {
				to := min(from+chunkSize, len(large.pairs))
				b := s.newBatch()
				b.pairs = append(b.pairs, large.pairs[from:to]...)
				b.distances = append(b.distances, large.distances[from:to]...)
				b.live = min(live, to-from) // only the total matters
				live -= b.live
				for ; len(faults) > 0 && faults[0].at <= to; faults = faults[1:] {
					b.faults = append(b.faults, fault{faults[0].at - from, faults[0].err})
				}
				if err := emit(b); err != nil {
					return err
				}
			}
			return nil
		})
	}
}
