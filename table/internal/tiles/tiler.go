package tiles

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"example.com/hoptable/internal/band"
	"example.com/hoptable/internal/intern"
)

// The tiler forgets the leaves, or the blocks, that it has seen once they take
// this much memory. It does so between stripes, so the file depends on the
// distances alone.
const (
	leafMemory   = 32 << 20
	leafOverhead = 64 // bytes of map for each leaf
	blockMemory  = 32 << 20
)

// A tiler turns stripes into the three arrays, and those into pages. Its maps
// compare whole leaves and blocks, so a hash collision cannot merge two.
type tiler struct {
	*header
	words lengths        // the length of each array so far, in words
	open  [arrays][]byte // its last page, until that is full
	full  []arrayPage

	leaves    intern.Set[band.Shape]
	pointers  []uint64 // of those
	leafBytes int
	blocks    map[[blockBytes]byte]uint64
}

func newTiler(h *header) *tiler {
	return &tiler{header: h, blocks: map[[blockBytes]byte]uint64{}}
}

// add takes the next stripe and returns the pages that it filled.
func (t *tiler) add(s *sheet) ([]arrayPage, error) {
	if t.leafBytes > leafMemory {
		t.leaves.Reset()
		t.pointers, t.leafBytes = t.pointers[:0], 0
	}
	if len(t.blocks)*blockBytes > blockMemory {
		clear(t.blocks)
	}
	const unknown = math.MaxUint64
	pointers, numbers := slices.Repeat([]uint64{unknown}, len(s.shapes)), make([]uint64, 0, len(s.blocks))
	for _, top := range s.tops {
		if top.block == len(numbers) {
			var block [blockBytes]byte
			for i, c := range s.blocks[top.block] {
				if pointers[c.Shape] == unknown {
					pointers[c.Shape] = t.leaf(s.shapes[c.Shape])
				}
				binary.LittleEndian.PutUint64(block[8*i:], t.packing.pack(ref{pointers[c.Shape], uint64(c.Base)}))
			}
			numbers = append(numbers, t.block(&block))
		}
		var word [8]byte
		binary.LittleEndian.PutUint64(word[:], t.packing.pack(ref{numbers[top.block], uint64(top.base)}))
		t.put(tops, word[:])
	}
	room := t.packing.pointers() >> 2 * leafAlign
	if t.words[leaves] >= room || t.words[blocks]/blockWords >= t.packing.pointers() {
		const format = "the table outgrows its format, which holds %d GiB before compression: build it in shards"
		return nil, fmt.Errorf(format, room>>27)
	}
	full := t.full
	t.full = nil
	return full, nil
}

// finish returns the last page of each array.
func (t *tiler) finish() []arrayPage {
	var last []arrayPage
	for a, words := range t.open {
		if len(words) > 0 {
			last = append(last, arrayPage{a, words})
		}
	}
	return last
}

// leaf returns the pointer to a leaf, which it stores if new.
func (t *tiler) leaf(s band.Shape) uint64 {
	number, isNew := t.leaves.Add(s, func(s band.Shape) band.Shape { return s })
	if isNew {
		t.pointers = append(t.pointers, t.words[leaves]/leafAlign<<2|uint64(bits.TrailingZeros8(s.Bits/4)))
		t.leafBytes += len(s.Cells) + leafOverhead
		for at := 0; at < len(s.Cells); at += 8 * leafAlign {
			var cells [8 * leafAlign]byte
			copy(cells[:], s.Cells[at:])
			t.put(leaves, cells[:])
		}
	}
	return t.pointers[number]
}

// block returns the number of a block, which it stores if new.
func (t *tiler) block(words *[blockBytes]byte) uint64 {
	number, ok := t.blocks[*words]
	if !ok {
		number = t.words[blocks] / blockWords
		t.blocks[*words] = number
		t.put(blocks, words[:])
	}
	return number
}

// put appends to an array. Each array grows in steps that divide a page.
func (t *tiler) put(a array, words []byte) {
	if t.open[a] == nil {
		t.open[a] = make([]byte, 0, 8<<t.pageBits[a])
	}
	t.open[a] = append(t.open[a], words...)
	t.words[a] += uint64(len(words) / 8)
	if len(t.open[a]) == 8<<t.pageBits[a] {
		t.full, t.open[a] = append(t.full, arrayPage{a, t.open[a]}), nil
	}
}
