package tiles

import (
	"crypto/sha256"
	"slices"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/band"
	"example.com/hoptable/table/internal/container"
)

// MaxShards is the most shards that a set can have.
const MaxShards = 1 << 20

// A header says which sources a table holds, and how it is cut up.
type header struct {
	numbering *container.Numbering
	space     *bfs.Space
	packing   packing
	across    uint64 // blocks in a stripe

	pageBits [arrays]uint8
	stripes  []stripe
	shard    container.Shard
	whole    [sha256.Size]byte // of a shard: identifies the stripes of the whole set
}

// newHeader returns a header without stripes. A range gets large pages, which
// compress its repeats better and are mostly decoded once. A graph's table may
// dwarf the cache, so it gets small ones, which are quick to decode.
func newHeader(n *container.Numbering) *header {
	h := &header{
		numbering: n, space: n.Space, packing: packingOf(n.Space), across: uint64(container.CeilDiv(n.Space.Len(), blockWords)),
		pageBits: [arrays]uint8{tops: 14, blocks: 14, leaves: 14},
	}
	if n.Space.IsGraph() {
		h.pageBits = [arrays]uint8{tops: 8, blocks: 8, leaves: 9}
	}
	return h
}

// topEntry returns the word of the top grid for a source and a target's position.
func (h *header) topEntry(s slot, column uint64) uint64 {
	return uint64(s.stripe())*h.across + column/blockWords
}

func (h *header) summarize(s container.Summary, words lengths) container.Summary {
	s.Sources, s.Shard, s.DecodedBytes = totalHeight(h.stripes), h.shard, words.bytes()
	return s
}

func (h *header) encode() container.Header {
	b := appendStripes(slices.Clone(h.pageBits[:]), h.stripes)
	if b = container.AppendNumber(b, h.shard.Count); h.shard.Count > 0 {
		b = append(container.AppendNumber(b, h.shard.Index), h.whole[:]...)
	}
	return container.Header{Layout: container.Tiles, Numbering: h.numbering, Fields: b}
}

func decodeHeader(f *container.File) (*header, error) {
	c, h := &container.Cursor{Rest: f.Fields}, newHeader(f.Numbering)
	h.pageBits = [arrays]uint8(c.Bytes(int(arrays)))
	c.Require(slices.Min(h.pageBits[:]) >= minPageBits && slices.Max(h.pageBits[:]) <= maxPageBits)
	h.stripes = readStripes(c, h.space.Len())
	if h.shard.Count = c.UpTo(MaxShards); h.shard.Count > 0 {
		h.shard.Index = c.UpTo(h.shard.Count)
		c.Require(h.shard.Index > 0)
		copy(h.whole[:], c.Bytes(len(h.whole)))
	}
	if !c.Done() {
		return nil, container.Damaged("the header is malformed")
	}
	return h, nil
}

func appendStripes(b []byte, stripes []stripe) []byte {
	b = container.AppendNumber(b, len(stripes))
	end := int32(0)
	for _, s := range stripes {
		b = container.AppendNumber(b, len(s))
		for _, r := range s {
			b, end = container.AppendNumber(container.AppendNumber(b, int(r.first-end)), int(r.count)), r.end()
		}
	}
	return b
}

func readStripes(c *container.Cursor, states int) []stripe {
	var stripes []stripe
	end := 0
	for n := c.Count(); n > 0 && !c.Bad; n-- {
		s := make(stripe, c.UpTo(band.Lanes))
		for i := range s {
			first := end + c.UpTo(states-end)
			count := c.UpTo(min(states-first, band.Lanes))
			c.Require(count > 0)
			s[i], end = run{int32(first), int32(count)}, first+count
		}
		c.Require(len(s) > 0 && s.height() <= band.Lanes)
		stripes = append(stripes, s)
	}
	return stripes
}
