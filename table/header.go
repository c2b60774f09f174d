package table

import (
	"crypto/sha256"
	"encoding/binary"
	"math"
	"slices"
	"strings"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/band"
)

// A header says what a table holds and how it is laid out.
type header struct {
	pageBits [arrays]uint8
	numbering
	stripes []stripe
	shard   Shard
	whole   [sha256.Size]byte // of a shard: identifies the stripes of the whole set
}

// Kinds of space.
const (
	kindRange = iota
	kindUndirected
	kindDirected
)

// across returns the number of blocks in a stripe.
func (h *header) across() int { return ceilDiv(h.space.Len(), blockWords) }

// topEntry returns the word of the top grid for a source and a target's position.
func (h *header) topEntry(s slot, column uint64) uint64 {
	return uint64(s.stripe())*uint64(h.across()) + column/blockWords
}

func (h *header) encode() []byte {
	b := slices.Clone(h.pageBits[:])
	if h.space.IsGraph() {
		b = appendGraph(b, h.space)
		for _, index := range h.order {
			b = appendNumber(b, int(index))
		}
	} else {
		b = binary.AppendUvarint(appendNumber(b, kindRange), uint64(h.lo))
		b = appendText(appendNumber(b, h.space.Len()), strings.Join(h.space.Moves(), ", "))
	}
	b = appendStripes(b, h.stripes)
	if b = appendNumber(b, h.shard.Count); h.shard.Count > 0 {
		b = append(appendNumber(b, h.shard.Index), h.whole[:]...)
	}
	return b
}

func decodeHeader(payload []byte) (*header, error) {
	c := &cursor{rest: payload}
	h := &header{pageBits: [arrays]uint8(c.bytes(int(arrays)))}
	var space *bfs.Space
	var order []int32
	var err error
	if kind := c.upTo(kindDirected); kind == kindRange {
		lo, n := bfs.State(c.number(math.MaxUint64)), c.upTo(bfs.MaxStates)
		space, err = bfs.NewRange(lo, lo+bfs.State(n)-1, c.text())
	} else if space, err = readGraph(c, kind == kindDirected); err == nil {
		order = readOrder(c, space.Len())
	}
	if err != nil || c.bad {
		return nil, damaged("the header does not describe a valid space")
	}
	h.numbering = newNumbering(space, order)
	h.stripes = readStripes(c, space.Len())
	if h.shard.Count = c.upTo(maxShards); h.shard.Count > 0 {
		h.shard.Index = c.upTo(h.shard.Count)
		copy(h.whole[:], c.bytes(len(h.whole)))
	}
	if c.bad || len(c.rest) > 0 || slices.Min(h.pageBits[:]) < minPageBits || slices.Max(h.pageBits[:]) > maxPageBits || h.shard.check() != nil {
		return nil, damaged("the header is malformed")
	}
	return h, nil
}

func appendGraph(b []byte, space *bfs.Space) []byte {
	kind := kindUndirected
	if space.Directed() {
		kind = kindDirected
	}
	b = appendNumber(appendNumber(b, kind), space.Len())
	for i := range space.Len() {
		b = appendText(b, space.Name(bfs.State(i)))
	}
	for i := range int32(space.Len()) {
		arcs := edgesFrom(space, i)
		b = appendNumber(b, len(arcs))
		previous := int32(0)
		for _, arc := range arcs {
			b, previous = appendNumber(b, int(arc.To()-previous)), arc.To()
		}
	}
	return b
}

// edgesFrom returns the arcs of a node in rising order. An undirected edge is
// listed at its lower end only.
func edgesFrom(graph *bfs.Space, node int32) []bfs.Arc {
	arcs := graph.Adjacency().From(node)
	for !graph.Directed() && len(arcs) > 0 && arcs[0].To() < node {
		arcs = arcs[1:]
	}
	return arcs
}

func readGraph(c *cursor, directed bool) (*bfs.Space, error) {
	names := make([]string, c.count())
	for i := range names {
		names[i] = c.text()
	}
	var edges []bfs.Edge
	for from := range names {
		to := 0
		for range c.count() {
			to += c.upTo(len(names) - 1 - to)
			edges = append(edges, bfs.Edge{From: bfs.State(from), To: bfs.State(to)})
		}
	}
	return bfs.NewGraph(names, edges, directed)
}

// readOrder reads a permutation of n indexes.
func readOrder(c *cursor, n int) []int32 {
	order, seen := make([]int32, n), make([]bool, n)
	for i := range order {
		index := c.upTo(n - 1)
		if seen[index] {
			c.fail()
		}
		order[i], seen[index] = int32(index), true
	}
	return order
}

func appendStripes(b []byte, stripes []stripe) []byte {
	b = appendNumber(b, len(stripes))
	end := int32(0)
	for _, s := range stripes {
		b = appendNumber(b, len(s))
		for _, r := range s {
			b, end = appendNumber(appendNumber(b, int(r.first-end)), int(r.count)), r.end()
		}
	}
	return b
}

func readStripes(c *cursor, states int) []stripe {
	var stripes []stripe
	end := 0
	for n := c.count(); n > 0 && !c.bad; n-- {
		s := make(stripe, c.upTo(band.Lanes))
		for i := range s {
			first := end + c.upTo(states-end)
			count := c.upTo(min(states-first, band.Lanes))
			if count == 0 {
				c.fail()
			}
			s[i], end = run{int32(first), int32(count)}, first+count
		}
		if len(s) == 0 || s.height() > band.Lanes {
			c.fail()
		}
		stripes = append(stripes, s)
	}
	return stripes
}
