package heap

import "math/bits"

// A Radix heap is a [Heap] for keys that are never below the last one removed, as those
// of Dijkstra's algorithm are not. It keeps an item in the bucket of the highest bit in which its key
// differs from that one, and so compares far less. The zero Radix is empty.
type Radix struct {
	last    uint64
	buckets [64][]entry // the first has the keys that equal last
	filled  uint64      // a bit for each bucket that is not empty
}

// Empty reports whether there are no items.
func (h *Radix) Empty() bool { return h.filled == 0 }

// Clear removes all items, after which any key may come.
func (h *Radix) Clear() {
	for ; h.filled != 0; h.filled &= h.filled - 1 {
		b := bits.TrailingZeros64(h.filled) % 64
		h.buckets[b] = h.buckets[b][:0]
	}
	h.last = 0
}

// Push adds an item, whose key is below 2⁶³.
func (h *Radix) Push(key uint64, item int32) {
	b := uint(bits.Len64(key^h.last)) % 64
	h.buckets[b] = append(h.buckets[b], entry{key, item})
	h.filled |= 1 << b
}

// Pop removes an item with the least key.
func (h *Radix) Pop() (key uint64, item int32) {
	b := uint(bits.TrailingZeros64(h.filled)) % 64
	if b > 0 && len(h.buckets[b]) > 1 {
		h.spread(b)
		b = 0
	}
	rest := len(h.buckets[b]) - 1
	e := h.buckets[b][rest]
	h.buckets[b], h.last = h.buckets[b][:rest], e.key
	if rest == 0 {
		h.filled &^= 1 << b
	}
	return e.key, e.item
}

// spread takes the least key of the lowest bucket for the last, which sends all of that
// bucket to lower ones.
func (h *Radix) spread(b uint) {
	all := h.buckets[b]
	least := all[0].key
	for _, e := range all[1:] {
		least = min(least, e.key)
	}
	h.buckets[b], h.last = all[:0], least
	h.filled &^= 1 << b
	for _, e := range all {
		h.Push(e.key, e.item)
	}
}
