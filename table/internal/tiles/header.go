package tiles

import (
	"crypto/sha256"
	"encoding/binary"
	"slices"

	"example.com/hoptable/internal/band"
	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/wire"
	"example.com/hoptable/table/internal/container"
)

// MaxShards is the most shards that a set can have.
const MaxShards = 1 << 20

// A header says which sources a table holds, and how it is cut up.
type header struct {
	outline *graph.Outline
	planes  int
	packing packing
	columns int    // the nodes, once for each plane
	across  uint64 // blocks in a stripe
	largest uint64 // that a cell may be

	pageBits [arrays]uint8
	stripes  []stripe
	shard    container.Shard
	whole    [sha256.Size]byte // of a shard: identifies the stripes of the whole set
}

// newHeader returns a header without stripes. Regular moves get large pages, which
// compress their repeats better and are mostly decoded once. Another table may dwarf
// the cache, so it gets small ones, which are quick to decode.
func newHeader(outline *graph.Outline, planes int) *header {
	h := &header{outline: outline, planes: planes, packing: packingOf(outline.Longest), columns: planes * outline.Nodes}
	h.across = uint64(container.CeilDiv(h.columns, blockWords))
	h.largest = uint64(min(outline.Longest, graph.MaxNarrow))
	h.pageBits = [arrays]uint8{tops: 8, blocks: 8, leaves: 9}
	if outline.Regular {
		h.pageBits = [arrays]uint8{tops: 14, blocks: 14, leaves: 14}
	}
	return h
}

// inside reports whether the graph has both nodes.
func (h *header) inside(a, b graph.Node) bool { return max(a, b) < graph.Node(h.outline.Nodes) }

// topEntry returns the word of the top grid for a source and a target's position.
func (h *header) topEntry(s slot, column uint64) uint64 {
	return uint64(s.stripe())*h.across + column/blockWords
}

func (h *header) summary(words lengths, bytes int64) container.Summary {
	return container.Summary{Sources: totalHeight(h.stripes), Shard: h.shard, Bytes: bytes, DecodedBytes: words.bytes()}
}

// encode returns the layout's fields.
func (h *header) encode(words lengths) []byte {
	b := append([]byte{byte(h.planes)}, h.pageBits[:]...)
	b = wire.AppendNumber(appendStripes(b, h.stripes), h.shard.Count)
	if h.shard.Count > 0 {
		b = append(wire.AppendNumber(b, h.shard.Index), h.whole[:]...)
	}
	return binary.AppendUvarint(binary.AppendUvarint(b, words[blocks]), words[leaves])
}

func decodeHeader(f *container.File) (*header, lengths, error) {
	const maxWords = 1 << 48
	c, planes := &wire.Cursor{Rest: f.Fields}, 1
	if f.Version >= container.Sections {
		planes = c.UpTo(band.Planes(f.Outline.Longest))
	}
	h := newHeader(f.Outline, planes)
	h.pageBits = [arrays]uint8(c.Bytes(arrays))
	c.Require(planes > 0 && slices.Min(h.pageBits[:]) >= minPageBits && slices.Max(h.pageBits[:]) <= maxPageBits)
	h.stripes = readStripes(c, h.outline.Nodes)
	h.shard.Count = c.UpTo(MaxShards)
	if h.shard.Count > 0 {
		h.shard.Index = c.UpTo(h.shard.Count)
		c.Require(h.shard.Index > 0)
		copy(h.whole[:], c.Bytes(len(h.whole)))
	}
	words := lengths{tops: uint64(len(h.stripes)) * h.across, blocks: c.Number(maxWords), leaves: c.Number(maxWords)}
	if !c.Done() {
		return nil, words, container.Damaged("the header is malformed")
	}
	return h, words, nil
}

func appendStripes(b []byte, stripes []stripe) []byte {
	b = wire.AppendNumber(b, len(stripes))
	end := int32(0)
	for _, s := range stripes {
		b = wire.AppendNumber(b, len(s))
		for _, r := range s {
			b, end = wire.AppendNumber(wire.AppendNumber(b, int(r.first-end)), int(r.count)), r.end()
		}
	}
	return b
}

func readStripes(c *wire.Cursor, nodes int) []stripe {
	var stripes []stripe
	end := 0
	for n := c.Count(); n > 0 && !c.Bad; n-- {
		s := make(stripe, c.UpTo(band.Lanes))
		for i := range s {
			first := end + c.UpTo(nodes-end)
			count := c.UpTo(min(nodes-first, band.Lanes))
			c.Require(count > 0)
			s[i], end = run{int32(first), int32(count)}, first+count
		}
		c.Require(len(s) > 0 && s.height() <= band.Lanes)
		stripes = append(stripes, s)
	}
	return stripes
}
