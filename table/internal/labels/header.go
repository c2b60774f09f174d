package labels

import (
	"encoding/binary"
	"math"

	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/wire"
	"example.com/hoptable/table/internal/container"
)

// A header is the layout's fields in the directory.
type header struct {
	form
	outline *graph.Outline
	sides   []side
	entries int64        // the hubs and upward arcs in all labels' pages
	longest graph.Weight // no distance is above it

	main     *volume // by position
	top      *volume // by index in topNodes
	topNodes []int32 // their positions, in rising order; a partial table of version 3 has none
}

// A form is what a reader must know to decode a page.
type form struct {
	wide      bool // distances may need more than 31 bits
	partial   bool // some nodes have upward arcs in place of labels
	hasTop    bool // a partial table has top nodes, and each arc's weight as a change from the last
	alongBits int  // as in the outline
}

// The bits of a stored form.
const (
	formWide = 1 << iota
	formPartial
	formTop
)

func newHeader(outline *graph.Outline) *header {
	h := &header{outline: outline, sides: sides(outline), longest: outline.Longest}
	h.alongBits = outline.AlongBits
	h.top = h.newVolume(topSections, 0, 0)
	return h
}

func (h *header) summary(bytes int64) container.Summary {
	return container.Summary{
		Sources:      h.outline.Nodes,
		Hubs:         h.entries,
		HubsPerNode:  float64(h.entries) / float64(len(h.sides)) / float64(h.outline.Nodes),
		Partial:      h.partial,
		Bytes:        bytes,
		DecodedBytes: h.main.bytes + h.top.bytes,
	}
}

func (h *header) encode() []byte {
	b := binary.AppendUvarint(h.main.appendSizes(nil), uint64(h.entries))
	bits := 0
	if h.wide {
		bits = formWide
	}
	if !h.partial {
		return wire.AppendNumber(b, bits)
	}
	b = wire.AppendNumber(b, bits|formPartial|formTop)
	b = binary.AppendUvarint(b, uint64(h.longest))
	b = wire.AppendNumber(b, len(h.topNodes))
	next := int32(0)
	for _, v := range h.topNodes {
		b, next = wire.AppendNumber(b, int(v-next)), v+1
	}
	return h.top.appendSizes(b)
}

func decodeHeader(fields []byte, outline *graph.Outline) (*header, error) {
	c, h := &wire.Cursor{Rest: fields}, newHeader(outline)
	h.main = h.newVolume(mainSections, outline.Nodes, outline.Nodes)
	h.main.readSizes(c, h.sides)
	h.entries = int64(c.Number(math.MaxInt64))
	bits := c.UpTo(formWide | formPartial | formTop)
	h.wide, h.partial, h.hasTop = bits&formWide != 0, bits&formPartial != 0, bits&formTop != 0
	if h.hasTop {
		c.Require(h.partial)
		h.readTop(c)
	}
	if !c.Done() {
		return nil, container.Damaged("the header is malformed")
	}
	h.main.addUp()
	h.top.addUp()
	return h, nil
}

func (h *header) readTop(c *wire.Cursor) {
	h.longest = graph.Weight(c.Number(uint64(h.outline.Longest)))
	h.topNodes = make([]int32, c.Count())
	next := 0
	for i := range h.topNodes {
		v := next + c.UpTo(h.outline.Nodes-1-next)
		h.topNodes[i], next = int32(v), v+1
	}
	h.main.hubs += len(h.topNodes)
	h.top = h.newVolume(topSections, len(h.topNodes), len(h.topNodes))
	h.top.readSizes(c, h.sides)
}
