package answer

import (
	"cmp"
	"context"
	"io"
	"sync"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/input/pairs"
	"example.com/hoptable/cmd/hoptable/internal/output"
	"example.com/hoptable/internal/memory"
	"example.com/hoptable/internal/pipeline"
	"example.com/hoptable/internal/records"
	"example.com/hoptable/internal/space"
	"example.com/hoptable/table"
)

// PairOptions adjust [Stream].
type PairOptions struct {
	Jobs              int
	Locate            table.LocateOptions
	Count, Next, Path bool
	// Explain gives a row for each stretch of a route on roads.
	Explain bool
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
	Lines() []int
	LineError(line int, err error) *records.Error
}

// Totals counts what [Stream] wrote.
type Totals struct {
	Stored, Live, Bad int64
	NoWay             int64  // pairs, but not those of a puzzle
	NoWayText         string // that stood for them
	Distant           Distant
}

type stream struct {
	PairOptions
	table *table.Table
	space *bfs.Space
	rows  *pairRows
	spare sync.Pool

	// distant belongs to the one goroutine that locates batches.
	distant Distant
}

func newStream(out Output, t *table.Table, opts PairOptions) (*stream, error) {
	if opts.Count && t.Space().HasFreeMoves() {
		return nil, bfs.ErrFreeMoves
	}
	s := &stream{PairOptions: opts, table: t, space: t.Space(), rows: newPairRows(out, t, opts)}
	s.Path = s.Path || out.Format.Shapes && !s.Explain
	return s, nil
}

// Stream answers all pairs, in their order and in bounded memory. Someone who sends one
// pair at a time gets no delay. Answers before an error are written.
func Stream(ctx context.Context, out Output, t *table.Table, r Reader, opts PairOptions) (Totals, error) {
	s, err := newStream(out, t, opts)
	if err != nil {
		return Totals{}, err
	}
	totals := Totals{NoWayText: s.rows.writer.NoWay()}
	err = s.rows.writer.Enclose(out, func(w io.Writer) error {
		return s.texts(r)(ctx, func(b *batch) error { return s.write(w, b, &totals) })
	})
	totals.Distant = s.distant
	return totals, err
}

func (s *stream) write(w io.Writer, b *batch, totals *Totals) error {
	_, err := w.Write(b.text)
	if err := cmp.Or(err, b.err); err != nil {
		return err
	}
	totals.Stored += int64(len(b.pairs) - len(b.failed) - b.live)
	totals.Live += int64(b.live)
	totals.NoWay += b.noWay
	for _, f := range append(b.failed, b.faults...) {
		totals.Bad++
		s.BadLine(f.err)
	}
	s.spare.Put(b)
	return nil
}

// A Single answers one pair of places at a time, as Stream would. It is safe for concurrent use.
type Single struct{ *stream }

// NewSingle returns one that writes a format.
func NewSingle(format *output.Format, t *table.Table, opts PairOptions) (Single, error) {
	s, err := newStream(Output{Format: format}, t, opts)
	return Single{s}, err
}

// Answer returns the whole answer to the pair of two places.
func (s Single) Answer(ctx context.Context, ends []table.Place) ([]byte, error) {
	b := &batch{pairs: []table.Pair{{Source: ends[0].State(), Target: ends[1].State()}}}
	b.sources, b.targets, b.text = ends[:1], ends[1:], make([]byte, 0, 128)
	err := s.walkPair(ctx, b, 0)
	return s.rows.writer.Enclosed(b.text), err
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
	var large pipeline.Source[*batch]
	switch {
	case s.needsRoute() || s.space.Wide():
		return s.walks(r)
	case s.needsPlaces():
		large = s.located(r, s.batches(r, s.table.TripBatch()))
	case info.Partial:
		large = s.batches(r, s.table.TripBatch())
	case info.DecodedBytes > s.table.CacheBytes():
		large = s.batches(r, int(min(max(s.table.CacheBytes()/cacheBytesPerPair, searchBatch), maxBatch)))
	case info.Sources < info.States:
		large = s.batches(r, searchBatch)
	default:
		return stage(s.batches(r, chunkSize), s.lookUpAndEncode)
	}
	return stage(s.inPieces(pipeline.Map(1, large, pipeline.Shared(s.lookUp)), chunkSize), s.encode)
}

func (s *stream) needsRoute() bool { return s.Count || s.Next || s.Path || s.Explain || s.Goal != nil }

// needsPlaces is false where the states are simply nodes, which the table takes as they are.
func (s *stream) needsPlaces() bool { return space.Open(s.space).Sites != nil }

// lookUp leaves a batch without distances if a search gave up on one of its pairs.
func (s *stream) lookUp(ctx context.Context, b *batch) (_ *batch, err error) {
	b.distances = memory.Resize(b.distances, len(b.pairs))
	if len(space.Open(s.space).Units.Measures) > 1 {
		b.along = memory.Resize(b.along, len(b.pairs))
	}
	if s.needsPlaces() {
		b.live, err = s.table.Trips(ctx, b.sources, b.targets, b.distances, b.along)
	} else {
		b.live, err = s.table.LookupAlong(ctx, b.pairs, b.distances, b.along)
	}
	if GaveUp(err) {
		b.distances, b.along, b.live = b.distances[:0], b.along[:0], 0
		return b, nil
	}
	b.sources, b.targets = nil, nil // which are most of its memory
	return b, err
}

func (s *stream) encode(ctx context.Context, b *batch) (_ *batch, err error) {
	if len(b.distances) < len(b.pairs) { // so each pair is tried alone
		if !s.needsPlaces() {
			err = s.locate(ctx, b, s.Locate)
		}
		if err != nil {
			return nil, err
		}
		return s.walk(ctx, b)
	}
	if s.space.IsGraph() {
		b.noWay = countNoWay(b.distances)
	}
	b.join(s.rows, func(from, to int) { b.text = s.rows.appendDistances(b.text, b, from, to) })
	return b, nil
}

func (s *stream) lookUpAndEncode(ctx context.Context, b *batch) (*batch, error) {
	if _, err := s.lookUp(ctx, b); err != nil {
		return nil, err
	}
	return s.encode(ctx, b)
}
