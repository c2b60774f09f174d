// Package heap has the priority queues of every search with costs. They are written
// out because container/heap calls through an interface for each comparison,
// and comparing is most of what Dijkstra's algorithm does.
package heap

// A Heap holds items by key. The order of equal keys depends only on the calls made
// since it was last empty. The zero Heap is empty.
type Heap struct{ entries []entry }

type entry struct {
	key  uint64
	item int32
}

// Len returns the number of items.
func (h *Heap) Len() int { return len(h.entries) }

// Clear removes all items.
func (h *Heap) Clear() { h.entries = h.entries[:0] }

// Min returns the least key of a heap that is not empty.
func (h *Heap) Min() uint64 { return h.entries[0].key }

// Push adds an item.
func (h *Heap) Push(key uint64, item int32) {
	h.entries = append(h.entries, entry{})
	rise(h.entries, len(h.entries)-1, entry{key, item})
}

// Pop removes the item with the least key.
func (h *Heap) Pop() (key uint64, item int32) {
	all, n := h.entries, len(h.entries)-1
	top, hole := all[0], 0
	// The last entry is likely to belong at the bottom, so the hole sinks all the
	// way first. That needs no branch that the processor could mispredict.
	for child := 1; child < n; child = 2*hole + 1 {
		pair, second := (*[2]entry)(all[child:child+2:child+2]), 0
		if pair[1].key < pair[0].key {
			second = 1
		}
		all[hole], hole = pair[second&1], child+second
	}
	h.entries = all[:n]
	if hole < n {
		rise(all, hole, all[n])
	}
	return top.key, top.item
}

func rise(all []entry, hole int, e entry) {
	for hole > 0 {
		parent := (hole - 1) >> 1
		if all[parent].key <= e.key {
			break
		}
		all[hole], hole = all[parent], parent
	}
	all[hole] = e
}
