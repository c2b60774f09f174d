package labels

import (
	"math"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/simd"
	"example.com/hoptable/table/internal/container"
)

const maxPageBits = 10

// A header says how the labels are cut into pages.
type header struct {
	space    *bfs.Space
	pageBits int      // a page has the labels of 1<<pageBits nodes
	sizes    [2][]int // by side and page: the entries of its labels, each padded
}

func padded(entries int) int { return container.CeilDiv(entries, simd.LabelAlign) * simd.LabelAlign }

// pages returns their number on one side.
func (h *header) pages() int { return container.CeilDiv(h.space.Len(), 1<<h.pageBits) }

// nodes returns the positions first..end-1 of a page.
func (h *header) nodes(page int) (first, end int) {
	return page << h.pageBits, min((page+1)<<h.pageBits, h.space.Len())
}

// words returns how many a decoded page takes.
func (h *header) words(s side, page int) int { return 2*h.sizes[s][page] + padded(1<<h.pageBits+1) }

func (h *header) summarize(s container.Summary, hubs int64) container.Summary {
	s.Sources, s.Hubs = h.space.Len(), hubs
	for _, side := range sides(h.space) {
		for page := range h.sizes[side] {
			s.DecodedBytes += 4 * int64(h.words(side, page))
		}
	}
	return s
}

func (h *header) encode() []byte {
	b := container.AppendNumber(nil, h.pageBits)
	for _, sizes := range h.sizes {
		for _, size := range sizes {
			b = container.AppendNumber(b, size/simd.LabelAlign)
		}
	}
	return b
}

func decodeHeader(f *container.File) (*header, error) {
	c, h := &container.Cursor{Rest: f.Fields}, &header{space: f.Numbering.Space}
	h.pageBits = c.UpTo(maxPageBits)
	most := min(int64(padded(h.space.Len()))<<h.pageBits, math.MaxInt32/32) / simd.LabelAlign
	for _, s := range sides(h.space) {
		h.sizes[s] = make([]int, min(h.pages(), len(c.Rest)))
		for i := range h.sizes[s] {
			h.sizes[s][i] = c.UpTo(int(most)) * simd.LabelAlign
		}
		c.Require(len(h.sizes[s]) == h.pages())
	}
	if !c.Done() {
		return nil, container.Damaged("the header is malformed")
	}
	for a, pages := range [container.LayoutArrays]int{len(h.sizes[from]), len(h.sizes[to]), 0} {
		if f.Pages(container.Array(a)) != pages {
			return nil, container.ErrDirectory
		}
	}
	return h, nil
}
