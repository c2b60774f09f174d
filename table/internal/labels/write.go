package labels

import (
	"context"
	"io"
	"math/bits"

	"example.com/hoptable/internal/pipeline"
	"example.com/hoptable/table/internal/container"
)

// write sizes the pages so that one decodes in some tens of microseconds.
func (b *builder) write(ctx context.Context, out io.Writer, n *container.Numbering) (container.Summary, error) {
	const pageEntries = 4096 // at most, on average
	h, hubs := &header{space: n.Space}, int64(0)
	for _, s := range b.sides {
		for _, label := range b.labels[s] {
			hubs += int64(len(label))
		}
	}
	nodes := int64(pageEntries*len(b.sides)) * int64(n.Space.Len()) / hubs
	h.pageBits = min(max(bits.Len64(uint64(nodes))-1, 0), maxPageBits)
	for _, s := range b.sides {
		for i := range h.pages() {
			first, end := h.nodes(i)
			size := 0
			for _, label := range b.labels[s][first:end] {
				size += padded(len(label))
			}
			h.sizes[s] = append(h.sizes[s], size)
		}
	}
	w, err := container.NewWriter(ctx, out, container.Header{Layout: container.Labels, Numbering: n, Fields: h.encode()}, b.job.Jobs)
	if err != nil {
		return container.Summary{}, err
	}
	const pagesPerTask = 16
	done, tasks := 0, container.CeilDiv(h.pages(), pagesPerTask)
	err = pipeline.Map(b.job.Jobs, pipeline.Count(tasks), func() pipeline.Worker[int, []container.Frame] {
		e, c := newEncoder(b.graph), container.NewCompressor()
		return func(_ context.Context, task int) (frames []container.Frame, _ error) {
			for i := task * pagesPerTask; i < min((task+1)*pagesPerTask, h.pages()); i++ {
				first, end := h.nodes(i)
				for _, s := range b.sides {
					frames = append(frames, container.Frame{Array: container.Array(s), Data: c.Strong(e.encode(b.labels[s], first, end))})
				}
			}
			return frames, nil
		}
	})(ctx, func(frames []container.Frame) error {
		done++
		b.report(derived, 1, done, tasks)
		return w.Add(frames)
	})
	if err != nil {
		return container.Summary{}, err
	}
	summary, err := w.Finish([2]uint64{uint64(hubs), 0})
	return h.summarize(summary, hubs), err
}
