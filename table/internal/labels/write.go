package labels

import (
	"context"
	"math/bits"

	"example.com/hoptable/internal/pipeline"
	"example.com/hoptable/table/internal/container"
)

// pagesPerTask is how many pages in a row a job encodes.
const pagesPerTask = 16

// writePages streams the frames of some pages in order. A job gets its encoder from newEncoder.
func (b *build) writePages(ctx context.Context, pages int, newEncoder func() func(page int) []container.Frame) error {
	done, tasks := 0, container.CeilDiv(pages, pagesPerTask)
	return pipeline.Map(b.job.Jobs, pipeline.Count(tasks), func() pipeline.Worker[int, []container.Frame] {
		encode := newEncoder()
		return func(_ context.Context, task int) (frames []container.Frame, _ error) {
			for page := task * pagesPerTask; page < min((task+1)*pagesPerTask, pages); page++ {
				frames = append(frames, encode(page)...)
			}
			return frames, nil
		}
	})(ctx, func(frames []container.Frame) error {
		done++
		b.progress.report(float64(done) / float64(tasks))
		return b.out.Add(frames)
	})
}

// A pageSource returns the content of the page that has the nodes first to end-1.
type pageSource[D distance] func(s side, first, end int) *pageContent[D]

// writeVolume cuts a volume with that many entries into pages, and writes them.
func (b builder[D]) writeVolume(ctx context.Context, v *volume, entries int64, content pageSource[D]) error {
	const pageEntries = 4096 // at most, on average, so that a page decodes in some tens of microseconds
	nodes := int64(pageEntries*len(b.sides)) * int64(v.nodes) / max(entries, 1)
	v.pageBits = min(max(bits.Len64(uint64(nodes))-1, 0), maxPageBits)
	for _, s := range b.sides {
		v.sizes[s] = make([]int, v.pages())
	}
	b.entries += entries
	defer v.addUp()
	return b.writePages(ctx, v.pages(), func() func(int) []container.Frame {
		e, c := &encoder[D]{volume: v}, container.NewCompressor()
		compress := c.Strong
		if v.partial { // its pages are mostly weights, which hardly repeat
			compress = c.Medium
		}
		return func(page int) (frames []container.Frame) {
			first, end := v.span(page)
			for _, s := range b.sides {
				p := content(s, first, end)
				v.sizes[s][page] = p.size(v.partial)
				frames = append(frames, container.Frame{Section: v.sections[s], Data: compress(e.encode(p))})
			}
			return frames
		}
	})
}

// size returns the entries of the page once it is decoded, with their padding.
func (p *pageContent[D]) size(partial bool) (entries int) {
	for _, label := range p.labels {
		entries += len(label)
		if !partial {
			entries = padded(entries)
		}
	}
	for _, arcs := range p.arcs {
		entries += len(arcs)
	}
	return padded(entries)
}
