// Package heap is the priority queue of every search with costs. It is written
// out because container/heap calls through an interface for each comparison,
// and comparing is most of what Dijkstra's algorithm does.
package heap

// A Heap holds items by key. Of equal keys the lowest item comes first. The
// zero Heap is empty.
type Heap struct{ entries []uint64 }

// Len returns the number of items.
func (h *Heap) Len() int { return len(h.entries) }

// Clear removes all items.
func (h *Heap) Clear() { h.entries = h.entries[:0] }

// Min returns the least key of a heap that is not empty.
func (h *Heap) Min() uint32 { return uint32(h.entries[0] >> 32) }

// Push adds an item, which must not be negative.
func (h *Heap) Push(key uint32, item int32) {
	h.entries = append(h.entries, 0)
	rise(h.entries, len(h.entries)-1, uint64(key)<<32|uint64(item))
}

// Pop removes the item with the least key.
func (h *Heap) Pop() (key uint32, item int32) {
	all, n := h.entries, len(h.entries)-1
	top, hole := all[0], 0
	// The last entry is likely to belong at the bottom, so the hole sinks all the
	// way first. That needs no branch that the processor could mispredict.
	for child := 1; child < n; child = 2*hole + 1 {
		left, right, second := all[child], all[child+1], 0
		if right < left {
			second = 1
		}
		all[hole], hole = min(left, right), child+second
	}
	if h.entries = all[:n]; hole < n {
		rise(all, hole, all[n])
	}
	return uint32(top >> 32), int32(top)
}

func rise(all []uint64, hole int, entry uint64) {
	for hole > 0 && all[(hole-1)/2] > entry {
		all[hole], hole = all[(hole-1)/2], (hole-1)/2
	}
	all[hole] = entry
}
