package tiles

import (
	"context"
	"crypto/sha256"
	"io"
	"slices"

	"example.com/hoptable/bfs"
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

// Write searches from a shard of the sources, where nil means all, and streams
// the table to w.
func Write(ctx context.Context, w io.Writer, n *container.Numbering, sources []bfs.State, shard container.Shard, job Job) (container.Summary, error) {
	h, err := plan(n, sources, shard)
	if err != nil {
		return container.Summary{}, err
	}
	places, err := n.Places()
	if err != nil {
		return container.Summary{}, err
	}
	renumbered, err := places.Renumbered()
	if err == nil {
		err = h.checkMemory(job.Jobs)
	}
	if err != nil {
		return container.Summary{}, err
	}
	return h.write(ctx, w, job, search(renumbered, h.stripes, job.Jobs))
}

func plan(n *container.Numbering, sources []bfs.State, shard container.Shard) (*header, error) {
	h := newHeader(n)
	positions := slotIndex{{run: run{0, int32(n.Space.Len())}}}.positions()
	if sources != nil {
		chosen := make([]int32, len(sources))
		for i, x := range sources {
			var err error
			if chosen[i], err = n.Position(x); err != nil {
				return nil, err
			}
		}
		slices.Sort(chosen)
		positions = slices.Values(slices.Compact(chosen))
	}
	if h.stripes = planStripes(n.Space, positions); shard.Count > 1 {
		h.shard, h.whole = shard, sha256.Sum256(appendStripes(nil, h.stripes))
		total := int64(totalHeight(h.stripes))
		cut := func(i int) int { return int(total * int64(i) / int64(shard.Count)) }
		h.stripes = sliceStripes(h.stripes, cut(shard.Index-1), cut(shard.Index))
	}
	return h, nil
}

// checkMemory counts only what the leanest search of the stripes would need.
func (h *header) checkMemory(jobs int) error {
	perState := int64(24)
	if slices.ContainsFunc(h.stripes, func(s stripe) bool { return s.height() > 1 }) {
		perState = 96
	}
	return memory.Check(perState*int64(h.space.Len())*int64(min(pipeline.Jobs(jobs), len(h.stripes))), "the build")
}

// A batch is pages on their way to the file.
type batch struct {
	pages  []arrayPage
	frames []container.Frame
	done   int // the sources that are written with it; 0 within a stripe
}

type arrayPage struct {
	array container.Array
	page  page
}

// pagesPerBatch makes a batch long enough to be worth handing to a goroutine.
const pagesPerBatch = 64

// write streams a table, given one sheet for each stripe.
func (h *header) write(ctx context.Context, out io.Writer, job Job, sheets pipeline.Source[*sheet]) (container.Summary, error) {
	w, err := container.NewWriter(ctx, out, h.encode(), job.Jobs)
	if err != nil {
		return container.Summary{}, err
	}
	tiler, total := newTiler(h), totalHeight(h.stripes)
	err = pipeline.Map(job.Jobs, tiler.batches(sheets), h.newCompressor)(ctx, func(b batch) error {
		err := w.Add(b.frames)
		if b.done > 0 {
			job.Progress(b.done, total, w.Size())
		}
		return err
	})
	if err != nil {
		return container.Summary{}, err
	}
	summary, err := w.Finish([2]uint64{tiler.words[blocks], tiler.words[leaves]})
	return h.summarize(summary, tiler.words), err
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
