package labels

import (
	"encoding/binary"
	"math"

	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/simd"
	"example.com/hoptable/internal/wire"
	"example.com/hoptable/table/internal/container"
)

const maxPageBits = 10

// A header says what form the labels have, and how they are cut into pages.
type header struct {
	outline  *graph.Outline
	sides    []side
	wide     bool     // distances have 64 bits
	partial  bool     // some nodes have ways in place of labels
	pageBits int      // a page has 1<<pageBits nodes
	sizes    [2][]int // by side and page: its entries, with padding
	hubs     int64    // the entries of all pages, without
}

// The bits of a header's form.
const (
	formWide = 1 << iota
	formPartial
)

func padded(entries int) int { return container.CeilDiv(entries, simd.LabelAlign) * simd.LabelAlign }

// pages returns their number on one side.
func (h *header) pages() int { return container.CeilDiv(h.outline.Nodes, 1<<h.pageBits) }

// nodes returns the positions first..end-1 of a page.
func (h *header) nodes(page int) (first, end int) {
	return page << h.pageBits, min((page+1)<<h.pageBits, h.outline.Nodes)
}

// words returns how many a decoded page takes.
func (h *header) words(s side, page int) int {
	perEntry := 2
	if h.wide {
		perEntry = 3
	}
	return perEntry*h.sizes[s][page] + padded(1<<h.pageBits+1)
}

func (h *header) summary(bytes int64) container.Summary {
	s := container.Summary{Sources: h.outline.Nodes, Hubs: h.hubs, Bytes: bytes}
	for _, side := range h.sides {
		for page := range h.sizes[side] {
			s.DecodedBytes += 4 * int64(h.words(side, page))
		}
	}
	return s
}

func (h *header) encode() []byte {
	b := wire.AppendNumber(nil, h.pageBits)
	for _, sizes := range h.sizes {
		for _, size := range sizes {
			b = wire.AppendNumber(b, size/simd.LabelAlign)
		}
	}
	form := 0
	if h.wide {
		form |= formWide
	}
	if h.partial {
		form |= formPartial
	}
	return wire.AppendNumber(binary.AppendUvarint(b, uint64(h.hubs)), form)
}

func decodeHeader(fields []byte, outline *graph.Outline) (*header, error) {
	c, h := &wire.Cursor{Rest: fields}, &header{outline: outline, sides: sides(outline)}
	h.pageBits = c.UpTo(maxPageBits)
	most := min(int64(padded(outline.Nodes))<<h.pageBits, math.MaxInt32/64) / simd.LabelAlign
	for _, s := range h.sides {
		h.sizes[s] = make([]int, min(h.pages(), len(c.Rest)))
		for i := range h.sizes[s] {
			h.sizes[s][i] = c.UpTo(int(most)) * simd.LabelAlign
		}
		c.Require(len(h.sizes[s]) == h.pages())
	}
	h.hubs = int64(c.Number(math.MaxInt64))
	form := c.UpTo(formWide | formPartial)
	h.wide, h.partial = form&formWide != 0, form&formPartial != 0
	if !c.Done() {
		return nil, container.Damaged("the header is malformed")
	}
	return h, nil
}
