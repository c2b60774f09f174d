// Package answer writes answers as text, in the order of the questions and in
// bounded memory. Someone who sends one pair at a time gets no delay.
package answer

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"sync"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/pairs"
	"example.com/hoptable/internal/memory"
	"example.com/hoptable/internal/pipeline"
	"example.com/hoptable/internal/records"
	"example.com/hoptable/internal/space"
	"example.com/hoptable/table"
)

// Options adjust [Stream].
type Options struct {
	table.Options     // that the table was opened with
	Format            Format
	Count, Next, Path bool
	// Goal, if set, replaces each target with the nearest state that meets it.
	Goal func(bfs.State) bool
	// Sheet, if set, says how the reader keeps its rows. Answers are added to
	// those, whatever the format.
	Sheet *pairs.Sheet
	// BadLine, if set, is told of each bad line and each search that gave up,
	// which then get a placeholder. Otherwise the first one ends the stream.
	BadLine func(*records.Error)
}

// A Reader gives pairs, as pairs.Reader does.
type Reader interface {
	Read(dst []table.Pair) (int, error)
	Rows() []string
}

// Totals counts what [Stream] wrote.
type Totals struct{ Stored, Live, Bad int64 }

type stream struct {
	Options
	table   *table.Table
	space   *bfs.Space
	encoder *encoder
	spare   sync.Pool
}

func newStream(t *table.Table, opts Options) (*stream, error) {
	if opts.Count && t.Space().HasFreeMoves() {
		return nil, bfs.ErrFreeMoves
	}
	opts.Path = opts.Path || opts.Format == GeoJSON // it is the shape
	return &stream{Options: opts, table: t, space: t.Space(), encoder: newEncoder(t.Space(), opts)}, nil
}

// Stream answers all pairs. Answers before an error are written.
func Stream(ctx context.Context, w io.Writer, t *table.Table, r Reader, opts Options) (Totals, error) {
	var totals Totals
	s, err := newStream(t, opts)
	if err != nil {
		return totals, err
	}
	if err := write(w, s.encoder.header()); err != nil {
		return totals, err
	}
	err = s.encoder.enclose(w, func(w io.Writer) error { return s.writeAll(ctx, w, r, &totals) })
	return totals, err
}

func (s *stream) writeAll(ctx context.Context, w io.Writer, r Reader, totals *Totals) error {
	return s.texts(r)(ctx, func(b *batch) error {
		if err := cmp.Or(write(w, b.text), b.err); err != nil {
			return err
		}
		totals.Stored += int64(len(b.pairs) - len(b.failed) - b.live)
		totals.Live += int64(b.live)
		for _, f := range append(b.failed, b.faults...) {
			totals.Bad++
			s.BadLine(f.err)
		}
		s.spare.Put(b)
		return nil
	})
}

// One returns the answer to one pair as Stream writes it, without a header.
func One(ctx context.Context, t *table.Table, p table.Pair, opts Options) ([]byte, error) {
	s, err := newStream(t, opts)
	if err != nil {
		return nil, err
	}
	a := answer{Pair: p}
	if err := s.find(ctx, &a, func() (*bfs.Route, error) { return t.Route(ctx, p.Source, p.Target) }); err != nil {
		return nil, err
	}
	return s.encoder.append(nil, &a), nil
}

func write(w io.Writer, text []byte) error {
	if len(text) == 0 {
		return nil
	}
	_, err := w.Write(text)
	return writeError(err)
}

func writeError(err error) error {
	if err != nil {
		return fmt.Errorf("cannot write the answers: %w", err)
	}
	return nil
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
	case s.Count || s.Next || s.Path || s.Goal != nil || s.space.Wide():
		return s.walks(r)
	case space.Open(s.space).Sites != nil:
		size = tripBatch
	case info.DecodedBytes > s.CacheBytes:
		size = int(min(max(s.CacheBytes/cacheBytesPerPair, searchBatch), maxBatch))
	case info.Sources < info.States:
		size = searchBatch
	default:
		return stage(s.batches(r, size), s.lookUpAndEncode)
	}
	return stage(s.inPieces(pipeline.Map(1, s.batches(r, size), pipeline.Shared(s.lookUp)), chunkSize), s.encode)
}

// lookUp leaves a batch without distances if a search gave up on one of its pairs.
func (s *stream) lookUp(ctx context.Context, b *batch) (_ *batch, err error) {
	b.distances = memory.Resize(b.distances, len(b.pairs))
	if len(s.encoder.measures) > 1 {
		b.along = memory.Resize(b.along, len(b.pairs))
	}
	b.live, err = s.table.LookupAlong(ctx, b.pairs, b.distances, b.along)
	if GaveUp(err) {
		b.distances, b.along, b.live, err = b.distances[:0], b.along[:0], 0, nil
	}
	return b, err
}

func (s *stream) encode(ctx context.Context, b *batch) (*batch, error) {
	if len(b.distances) < len(b.pairs) {
		return s.walk(ctx, b)
	}
	b.join(s.encoder, func(from, to int) { b.text = s.encoder.appendDistances(b.text, b, from, to) })
	return b, nil
}

func (s *stream) lookUpAndEncode(ctx context.Context, b *batch) (*batch, error) {
	if _, err := s.lookUp(ctx, b); err != nil {
		return nil, err
	}
	return s.encode(ctx, b)
}
