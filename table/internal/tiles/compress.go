package tiles

import (
	"context"

	"example.com/hoptable/internal/pipeline"
	"example.com/hoptable/table/internal/container"
)

// A compressor spends effort only where it pays. In pages that hardly repeat,
// matches save little and make both writing and reading several times slower.
// Those get Huffman coding alone, and the tiny pages of refs among such leaves get none.
type compressor struct {
	*header
	*container.Compressor
	refs []byte

	// By array, within a batch: any more would make the bytes depend on the jobs.
	pages [arrays]int
	noisy [arrays]bool
}

// sampleEvery is how often a page that follows repetitive ones is tried both ways.
const sampleEvery = 8

func (h *header) newCompressor() pipeline.Worker[batch, batch] {
	c := &compressor{header: h, Compressor: container.NewCompressor()}
	return func(_ context.Context, b batch) (batch, error) {
		c.pages, c.noisy = [arrays]int{}, [arrays]bool{}
		for _, p := range b.pages {
			plain := []byte(p.page)
			if p.array != leaves {
				c.refs = p.page.appendRefs(c.refs[:0], h.packing)
				plain = c.refs
			}
			frame := container.Frame{Section: sectionNames[p.array], Data: c.compress(p.array, plain)}
			b.frames = append(b.frames, frame)
			c.pages[p.array]++
		}
		return b, nil
	}
}

func (c *compressor) compress(a array, plain []byte) []byte {
	if c.noisy[leaves] && len(plain) < container.MinHuffman {
		return container.Raw(plain)
	}
	var coded []byte
	if c.noisy[a] || c.pages[a]%sampleEvery == 0 {
		if coded = c.WithoutMatches(plain); coded != nil && c.noisy[a] {
			return coded
		}
	}
	matched := c.Fast(plain)
	if c.noisy[a] = coded != nil && 3*len(matched) > 2*len(coded); c.noisy[a] {
		return coded
	}
	// The strong level is cheap on a page that repeats itself, but gains only on a large one.
	if len(matched) < len(plain)/8 && c.pageBits[a] == maxPageBits {
		if other := c.Strong(plain); len(other) < len(matched) {
			return other
		}
	}
	return matched
}
