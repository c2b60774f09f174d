package labels

import (
	"encoding/binary"
	"math"
	"math/bits"

	"example.com/hoptable/internal/simd"
	"example.com/hoptable/internal/wire"
)

// A pageReader is the inverse of an encoder.
type pageReader[D distance] struct {
	*header
	all     simd.Label[D]
	at      int // the entries so far
	edits   []byte
	ways    wire.Cursor
	numbers wire.Cursor
}

func readPage[D distance](h *header, p *page, first int, plain []byte) bool {
	var list [512]entry[D]
	r := pageReader[D]{header: h, all: entries[D](p), numbers: wire.Cursor{Rest: plain}}
	c, hubs, hub := &r.numbers, list[:0], 0
	for range c.Count() {
		hub += c.UpTo(h.outline.Nodes - 1 - hub)
		hubs = append(hubs, entry[D]{hub: uint32(hub)})
	}
	r.edits = c.Bytes(c.Count())
	if h.partial {
		r.ways.Rest = c.Bytes(c.Count())
	}
	var lengths [1 << maxPageBits]int32 // of the labels
	for i := range len(p.starts) - 1 {
		start := r.at
		p.starts[i] = uint32(start)
		if h.partial && r.readWays(first+i) {
			p.starts[i] |= hasWays
			continue
		}
		model := i - c.UpTo(i)
		if !r.readLabel(first+i, int(p.starts[model]&^hasWays), int(lengths[model]), hubs) || r.at == start {
			return false
		}
		lengths[i] = int32(r.at - start)
		for ; !h.partial && r.at%simd.LabelAlign != 0; r.at++ {
			r.all.Hubs[r.at] = simd.NoHub
		}
	}
	p.starts[len(p.starts)-1] = uint32(r.at)
	return c.Done() && r.ways.Done() && len(r.edits) == 0 && padded(r.at) == p.size
}

// readWays reads those of node v, and reports false if it has a label instead.
func (r *pageReader[D]) readWays(v int) bool {
	count := r.ways.UpTo(len(r.all.Hubs)-r.at+1) - 1
	head := int64(v)
	for range count {
		head += readSigned(&r.ways)
		weight := D(r.readChange(&r.ways))
		if weight >= far[D]() || head < 0 || head >= int64(r.outline.Nodes) {
			r.ways.Require(false)
			break
		}
		r.all.Hubs[r.at], r.all.Distances[r.at] = uint32(head), weight
		r.at++
	}
	return count >= 0
}

// readLabel makes that of node v from a model, whose entries start at next.
func (r *pageReader[D]) readLabel(v, next, length int, list []entry[D]) bool {
	c, edits, hubs, distances := &r.numbers, r.edits, r.all.Hubs, r.all.Distances
	at, end, listed := r.at, next+length, 0
	var step D
	if r.outline.AlongBits == 0 {
		step = D(c.Number(uint64(far[D]())))
	} else {
		step = D(r.readChange(c))
	}
	changes := [4]D{editFarther: step, editNearer: -step}
	for ; len(edits) > 0 && edits[0]>>runBits != editEnd; edits = edits[1:] {
		kind, n := edits[0]>>runBits, int(edits[0]%maxRun)+1
		if kind <= editDrop && next+n > end || kind != editDrop && at+n > len(hubs) {
			return false
		}
		switch kind {
		case editDrop:
			next += n
		case editSelf:
			hubs[at], distances[at], at = uint32(v), 0, at+1
		case editInsert:
			for range n {
				listed += c.UpTo(len(list) - 1 - listed)
				if c.Bad {
					return false
				}
				e := &list[listed]
				e.distance += D(r.readChange(c))
				hubs[at], distances[at], at = e.hub, e.distance, at+1
			}
		case editShift:
			changes[editShift] = D(r.readChange(c))
			fallthrough
		default:
			r.all.CopyWithin(at, next, n, changes[kind%4])
			at, next = at+n, next+n
		}
	}
	if len(edits) == 0 {
		return false
	}
	r.at, r.edits = at, edits[1:]
	return true
}

// readChange is the inverse of appendChange.
func (h *header) readChange(c *wire.Cursor) int64 {
	change := readSigned(c)
	if h.outline.AlongBits > 0 {
		change = change<<h.outline.AlongBits + readSigned(c)
	}
	return change
}

// readSigned reads a signed varint. Its length is hard to foresee, so one of up to four
// bytes is read without a branch.
func readSigned(c *wire.Cursor) int64 {
	var zigzag uint64
	if len(c.Rest) > 4 && ^binary.LittleEndian.Uint32(c.Rest)&0x80808080 != 0 {
		word := binary.LittleEndian.Uint32(c.Rest)
		lasts := ^word & 0x80808080
		word &= lasts ^ (lasts - 1)
		zigzag = uint64(word&0x7f | word>>1&(0x7f<<7) | word>>2&(0x7f<<14) | word>>3&(0x7f<<21))
		c.Rest = c.Rest[bits.TrailingZeros32(lasts)/8+1:]
	} else {
		zigzag = c.Number(math.MaxUint64)
	}
	return int64(zigzag>>1 ^ -(zigzag & 1))
}
