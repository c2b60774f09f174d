// Package answer streams answers to pairs: in input order, in bounded memory,
// and without delay for someone who asks one at a time.
package answer

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"sync"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/pipeline"
	"example.com/hoptable/internal/records"
	"example.com/hoptable/table"
)

// Options adjust [Stream].
type Options struct {
	Format      Format
	Path, Count bool
	Jobs        int
	CacheBytes  int64 // of the table
	// BadLine, if set, is told of each bad line, which then gets a placeholder.
	// Otherwise the first one ends the stream.
	BadLine func(*records.Error)
}

// A Reader gives pairs, as pairs.Reader does.
type Reader interface {
	Read(dst []table.Pair) (int, error)
}

// Totals counts what [Stream] wrote.
type Totals struct{ Stored, Live, Bad int64 }

// A batch is pairs on their way from input to output.
type batch struct {
	pairs     []table.Pair
	faults    []fault
	distances []bfs.Distance
	text      []byte
	live      int
}

// A fault is a bad line that stood before pairs[at].
type fault struct {
	at  int
	err *records.Error
}

type stream struct {
	Options
	table   *table.Table
	encoder *encoder
	spare   sync.Pool
}

// Stream answers all pairs. Answers before an error are written.
func Stream(ctx context.Context, w io.Writer, t *table.Table, r Reader, opts Options) (Totals, error) {
	var totals Totals
	if opts.Count && t.Space().HasFreeMoves() {
		return totals, bfs.ErrFreeMoves
	}
	s := &stream{Options: opts, table: t, encoder: newEncoder(t.Space(), opts)}
	write := func(text []byte) error {
		if len(text) == 0 {
			return nil
		}
		if _, err := w.Write(text); err != nil {
			return fmt.Errorf("cannot write the answers: %w", err)
		}
		return nil
	}
	if err := write(s.encoder.header()); err != nil {
		return totals, err
	}
	err := s.texts(r)(ctx, func(b *batch) error {
		if err := write(b.text); err != nil {
			return err
		}
		totals.Stored += int64(len(b.pairs) - b.live)
		totals.Live += int64(b.live)
		totals.Bad += int64(len(b.faults))
		for _, f := range b.faults {
			opts.BadLine(f.err)
		}
		s.spare.Put(b)
		return nil
	})
	return totals, err
}

// One returns the answer to one pair as Stream writes it, without a header.
func One(ctx context.Context, t *table.Table, p table.Pair, opts Options) ([]byte, error) {
	s := &stream{Options: opts, table: t, encoder: newEncoder(t.Space(), opts)}
	work := s.lookUpAndEncode
	if opts.Path || opts.Count {
		work = s.walk
	}
	b, err := work(ctx, &batch{pairs: []table.Pair{p}})
	if err != nil {
		return nil, err
	}
	return b.text, nil
}

// texts returns the source of batches with their text. How it gets there
// depends on what an answer costs.
func (s *stream) texts(r Reader) pipeline.Source[*batch] {
	info := s.table.Info()
	stage := func(source pipeline.Source[*batch], work pipeline.Worker[*batch, *batch]) pipeline.Source[*batch] {
		return pipeline.Map(s.Jobs, source, pipeline.Shared(work))
	}
	// Searches and page decoding are shared by all the pairs of a batch, so
	// those get one large batch at a time, which the table spreads over the jobs.
	size := chunkSize
	switch {
	case s.Path:
		return stage(s.batches(r, pathBatch), s.walk)
	case s.Count:
		return stage(s.batches(r, chunkSize), s.walk)
	case info.DecodedBytes > s.CacheBytes:
		size = int(min(max(s.CacheBytes/cacheBytesPerPair, searchBatch), maxBatch))
	case info.Sources < info.States:
		size = searchBatch
	default:
		return stage(s.batches(r, size), s.lookUpAndEncode)
	}
	return stage(s.inPieces(pipeline.Map(1, s.batches(r, size), pipeline.Shared(s.lookUp))), s.encode)
}

func (s *stream) lookUp(ctx context.Context, b *batch) (_ *batch, err error) {
	b.distances = slices.Grow(b.distances[:0], len(b.pairs))[:len(b.pairs)]
	b.live, err = s.table.Lookup(ctx, b.pairs, b.distances)
	return b, err
}

func (s *stream) encode(_ context.Context, b *batch) (*batch, error) {
	b.join(s.encoder, func(from, to int) { b.text = s.encoder.appendDistances(b.text, b.pairs[from:to], b.distances[from:to]) })
	return b, nil
}

func (s *stream) lookUpAndEncode(ctx context.Context, b *batch) (*batch, error) {
	if _, err := s.lookUp(ctx, b); err != nil {
		return nil, err
	}
	return s.encode(ctx, b)
}

// walk answers with paths or counts, taking the pairs of each source together.
func (s *stream) walk(ctx context.Context, b *batch) (*batch, error) {
	places := map[bfs.State][]int{}
	for i, p := range b.pairs {
		places[p.Source] = append(places[p.Source], i)
	}
	texts := make([][]byte, len(b.pairs))
	for source, indexes := range places {
		tree, err := s.table.From(source)
		if !s.table.Has(source) {
			b.live += len(indexes)
		}
		for _, i := range indexes {
			if err = cmp.Or(err, ctx.Err()); err == nil {
				texts[i], err = s.encoder.appendWalk(nil, tree, b.pairs[i])
			}
		}
		if err != nil {
			return nil, err
		}
	}
	b.join(s.encoder, func(from, to int) {
		for _, text := range texts[from:to] {
			b.text = append(b.text, text...)
		}
	})
	return b, nil
}

// join builds the text from the answers to stretches of pairs, which add
// appends, and the placeholders between them.
func (b *batch) join(e *encoder, add func(from, to int)) {
	done := 0
	for _, f := range b.faults {
		add(done, f.at)
		b.text, done = e.appendPlaceholder(b.text, f.err), f.at
	}
	add(done, len(b.pairs))
}
