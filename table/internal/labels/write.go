package labels

import (
	"context"
	"math/bits"

	"example.com/hoptable/internal/pipeline"
	"example.com/hoptable/table/internal/container"
)

// length returns the entries of a node: the hubs of its label, or else its ways.
func (b *builder[D]) length(s side, v int) int {
	if label := b.labels[s][v]; label != nil {
		return len(label)
	}
	return len(b.ways[s].From(int32(v)))
}

// cutPages sizes the pages so that one decodes in some tens of microseconds.
func (b *builder[D]) cutPages() {
	const pageEntries = 4096 // at most, on average
	for _, s := range b.sides {
		for v := range b.outline.Nodes {
			b.hubs += int64(b.length(s, v))
		}
	}
	nodes := int64(pageEntries*len(b.sides)) * int64(b.outline.Nodes) / max(b.hubs, 1)
	b.pageBits = min(max(bits.Len64(uint64(nodes))-1, 0), maxPageBits)
	for _, s := range b.sides {
		for page := range b.pages() {
			first, end := b.nodes(page)
			size := 0
			for v := first; v < end; v++ {
				size += b.length(s, v)
				if !b.partial {
					size = padded(size)
				}
			}
			b.sizes[s] = append(b.sizes[s], padded(size))
		}
	}
}

func (b *builder[D]) write(ctx context.Context, w *container.Writer) (container.Summary, error) {
	const pagesPerTask = 16
	b.cutPages()
	b.progress.begin(1)
	done, tasks := 0, container.CeilDiv(b.pages(), pagesPerTask)
	err := pipeline.Map(b.job.Jobs, pipeline.Count(tasks), func() pipeline.Worker[int, []container.Frame] {
		e, c := &encoder[D]{builder: b}, container.NewCompressor()
		return func(_ context.Context, task int) (frames []container.Frame, _ error) {
			for page := task * pagesPerTask; page < min((task+1)*pagesPerTask, b.pages()); page++ {
				for _, s := range b.sides {
					frames = append(frames, container.Frame{Section: sectionNames[s], Data: c.Strong(e.encode(s, page))})
				}
			}
			return frames, nil
		}
	})(ctx, func(frames []container.Frame) error {
		done++
		b.progress.report(float64(done) / float64(tasks))
		return w.Add(frames)
	})
	if err != nil {
		return container.Summary{}, err
	}
	err = w.Finish(b.encode())
	return b.summary(w.Size()), err
}
