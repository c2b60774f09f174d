package answer

import (
	"context"
	"errors"
	"io"
	"time"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/pipeline"
	"example.com/hoptable/internal/records"
	"example.com/hoptable/table"
)

// Sizes of batches, in pairs.
const (
	chunkSize   = 1 << 13 // stays in a processor's cache from lookup to text
	searchBatch = 1 << 20

	// For a table larger than its cache, the batch grows with the cache.
	cacheBytesPerPair = 24
	maxBatch          = 1 << 25
)

// maxRowBytes ends a batch whose rows take that much, with their string headers.
const maxRowBytes = 64 << 20

const (
	// A chunk of at least bulk pairs came from a program with a full buffer,
	// so more is likely within patience. A smaller one is answered at once.
	bulk     = 100
	patience = 50 * time.Millisecond
)

// A batch is pairs on their way from input to output.
type batch struct {
	pairs  []table.Pair
	faults []fault
	// These are empty, or have one element a pair.
	rows      []string
	lines     []int // of the input
	distances []bfs.Distance
	along     []bfs.Distance // nil unless the space has a second measure

	// These are set where places are needed.
	sources, targets []table.Place
	routes           func(context.Context, int) (*bfs.Route, error) // of the large batch that this is a piece of
	first            int                                            // the index of this one's first pair there

	text   []byte
	live   int
	noWay  int64
	failed []fault // pairs whose search gave up
	err    error   // that follows the text
}

// A fault is a bad line that stood before pairs[at].
type fault struct {
	at  int
	err *records.Error
	row string
}

func (b *batch) row(i int) string {
	if i < len(b.rows) {
		return b.rows[i]
	}
	return ""
}

// join builds the text from the answers to runs of pairs, which add
// appends, and the placeholders between them.
func (b *batch) join(rows *pairRows, add func(from, to int)) {
	done := 0
	for _, f := range b.faults {
		if add(done, f.at); b.err != nil {
			return
		}
		b.text, done = rows.appendPlaceholder(b.text, f), f.at
	}
	add(done, len(b.pairs))
}

func (s *stream) newBatch() *batch {
	b, ok := s.spare.Get().(*batch)
	if !ok {
		return new(batch)
	}
	*b = batch{
		pairs: b.pairs[:0], rows: b.rows[:0], lines: b.lines[:0],
		distances: b.distances[:0], along: b.along[:0], text: b.text[:0],
	}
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
		if cap(b.pairs) < size {
			b.pairs = make([]table.Pair, size) // unlike growing, this touches no fresh memory
		}
		b.pairs = b.pairs[:size]
		n, err := r.Read(b.pairs)
		b.pairs, b.rows, b.lines = b.pairs[:n], append(b.rows, r.Rows()...), append(b.lines, r.Lines()...)
		if bad := (*records.Error)(nil); s.BadLine != nil && errors.As(err, &bad) && !bad.Fatal {
			b.faults, err = []fault{{n, bad, b.row(n)}}, nil
		}
		b.rows = b.rows[:min(n, len(b.rows))]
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
	large.rows, large.lines = large.rows[:0], large.lines[:0]
	for rowBytes := 0; chunk != nil; {
		for _, f := range chunk.faults {
			f.at += len(large.pairs)
			large.faults = append(large.faults, f)
		}
		for _, row := range chunk.rows {
			large.rows, rowBytes = append(large.rows, row), rowBytes+len(row)+16
		}
		if len(large.pairs) >= 4*chunkSize && cap(large.pairs) < size+chunkSize {
			// Once, not by doubling. Unlike growing, this touches only what is used.
			large.pairs = append(make([]table.Pair, 0, size+chunkSize), large.pairs...)
		}
		large.pairs = append(large.pairs, chunk.pairs...)
		large.lines = append(large.lines, chunk.lines...)
		s.spare.Put(chunk)
		full := len(large.pairs) >= size || rowBytes >= maxRowBytes || len(large.faults) >= chunkSize
		if full || len(chunks) == 0 && len(large.pairs) < bulk {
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

// inPieces copies batches out into ones of size pairs, so that their text is
// made in parallel and never all held at once.
func (s *stream) inPieces(source pipeline.Source[*batch], size int) pipeline.Source[*batch] {
	return func(ctx context.Context, emit func(*batch) error) error {
		return source(ctx, func(large *batch) error {
			faults, live := large.faults, large.live
			for from := 0; from == 0 || from < len(large.pairs); from += size {
				to := min(from+size, len(large.pairs))
				b := s.newBatch()
				b.pairs = append(b.pairs, large.pairs[from:to]...)
				b.rows = append(b.rows, part(large.rows, from, to)...)
				b.distances = append(b.distances, part(large.distances, from, to)...)
				b.along = append(b.along, part(large.along, from, to)...)
				b.sources, b.targets = part(large.sources, from, to), part(large.targets, from, to)
				b.routes, b.first = large.routes, from
				b.live = min(live, to-from) // only the total matters
				live -= b.live
				for ; len(faults) > 0 && faults[0].at <= to; faults = faults[1:] {
					b.faults = append(b.faults, fault{faults[0].at - from, faults[0].err, faults[0].row})
				}
				if err := emit(b); err != nil {
					return err
				}
			}
			return nil
		})
	}
}

func part[T any](all []T, from, to int) []T {
	if len(all) == 0 {
		return nil
	}
	return all[from:to]
}
