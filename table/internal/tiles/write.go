package tiles

import (
	"context"
	"crypto/sha256"
	"slices"

	"example.com/hoptable/internal/band"
	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/memory"
	"example.com/hoptable/internal/pipeline"
	"example.com/hoptable/table/internal/container"
)

// A Job says how to write a table.
type Job struct {
	Jobs int
	// Progress is told how many sources are written, and the bytes so far.
	Progress func(done, total int, bytes int64)
}

// Sources says which rows to store: a shard of some positions, where nil means all.
type Sources struct {
	Positions []int32
	Shard     container.Shard
}

// Write searches moves whose nodes are positions, and streams the table to w.
func Write(
	ctx context.Context, w *container.Writer, moves graph.Moves, sources Sources, job Job,
) (container.Summary, error) {
	planes := band.Planes(moves.Outline().Longest)
	if planes > 1 && moves.Outline().Regular { // a rule's bound is a rough one
		g, err := graph.Load(ctx, moves)
		if err != nil {
			return container.Summary{}, err
		}
		planes = band.Planes(g.CloseBound())
	}
	h := newHeader(moves.Outline(), planes)
	h.plan(sources)
	if err := h.checkMemory(job.Jobs); err != nil {
		return container.Summary{}, err
	}
	return h.write(ctx, w, job, h.search(moves, job.Jobs))
}

// plan sets the stripes and the shard.
func (h *header) plan(sources Sources) {
	positions := slotIndex{{run: run{0, int32(h.outline.Nodes)}}}.positions()
	if sources.Positions != nil {
		slices.Sort(sources.Positions)
		positions = slices.Values(slices.Compact(sources.Positions))
	}
	h.stripes = planStripes(h.outline, positions)
	if shard := sources.Shard; shard.Count > 1 {
		h.shard, h.whole = shard, sha256.Sum256(appendStripes(nil, h.stripes))
		total := int64(totalHeight(h.stripes))
		cut := func(i int) int { return int(total * int64(i) / int64(shard.Count)) }
		h.stripes = sliceStripes(h.stripes, cut(shard.Index-1), cut(shard.Index))
	}
}

// search returns the source of the stripes' sheets.
func (h *header) search(moves graph.Moves, jobs int) pipeline.Source[*sheet] {
	return pipeline.Map(jobs, pipeline.From(slices.Values(h.stripes)), func() pipeline.Worker[stripe, *sheet] {
		sweeper := band.NewSweeper(moves, h.planes)
		var c cutter
		return func(ctx context.Context, s stripe) (*sheet, error) {
			if s.height() == 1 {
				row, err := sweeper.Row(ctx, s[0].first)
				if err != nil {
					return nil, err
				}
				return c.ofRow(row), nil
			}
			b, err := sweeper.Sweep(ctx, s.positions())
			if err != nil {
				return nil, err
			}
			return c.ofBand(b), nil
		}
	})
}

// checkMemory counts only what the leanest search of the stripes would need.
func (h *header) checkMemory(jobs int) error {
	perColumn := int64(24)
	if slices.ContainsFunc(h.stripes, func(s stripe) bool { return s.height() > 1 }) {
		perColumn = 96
	}
	return memory.Check(perColumn*int64(h.columns)*int64(min(pipeline.Jobs(jobs), len(h.stripes))), "the build")
}

// A batch is pages on their way to the file.
type batch struct {
	pages  []arrayPage
	frames []container.Frame
	done   int // the sources that are written with it; 0 within a stripe
}

type arrayPage struct {
	array array
	page  page
}

// pagesPerBatch makes a batch long enough to be worth handing to a goroutine.
const pagesPerBatch = 64

// write streams a table, given one sheet for each stripe.
func (h *header) write(
	ctx context.Context, w *container.Writer, job Job, sheets pipeline.Source[*sheet],
) (container.Summary, error) {
	tiler, total := newTiler(h), totalHeight(h.stripes)
	err := pipeline.Map(job.Jobs, tiler.batches(sheets), h.newCompressor)(ctx, func(b batch) error {
		err := w.Add(b.frames)
		if b.done > 0 {
			job.Progress(b.done, total, w.Size())
		}
		return err
	})
	if err != nil {
		return container.Summary{}, err
	}
	err = w.Finish(h.encode(tiler.words))
	return h.summary(tiler.words, w.Size()), err
}

// batches returns the source of the pages that the sheets make, a few at a time.
func (t *tiler) batches(sheets pipeline.Source[*sheet]) pipeline.Source[batch] {
	return func(ctx context.Context, emit func(batch) error) error {
		done := 0
		err := sheets(ctx, func(s *sheet) error {
			full, err := t.add(s)
			for ; err == nil && len(full) > pagesPerBatch; full = full[pagesPerBatch:] {
				err = emit(batch{pages: full[:pagesPerBatch]})
			}
			if done += s.height; err != nil {
				return err
			}
			return emit(batch{pages: full, done: done})
		})
		if err != nil {
			return err
		}
		return emit(batch{pages: t.finish()})
	}
}
