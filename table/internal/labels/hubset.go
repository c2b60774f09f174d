package labels

import "slices"

// A hubSet is a label in no order, with a hash table to find a hub in it. The zero value is
// empty once it is cleared.
type hubSet struct {
	hubs      []uint32
	distances []uint64
	slots     []hubSlot // open addressing, probed linearly; at most half are in use
}

type hubSlot struct {
	key   uint32 // 1 more than a hub, or 0
	index uint32 // of that hub
}

func (h *hubSet) clear() {
	h.hubs, h.distances = h.hubs[:0], h.distances[:0]
	if h.slots == nil {
		h.slots = make([]hubSlot, 512)
	}
	clear(h.slots)
}

// slotOf returns the slot of a hub, or the empty one where it belongs.
func slotOf(slots []hubSlot, hub uint32) *hubSlot {
	const golden = 0x9e3779b97f4a7c15 // for Fibonacci hashing
	for i := int(uint64(hub) * golden >> 40); ; i++ {
		if s := &slots[i&(len(slots)-1)]; s.key == hub+1 || s.key == 0 {
			return s
		}
	}
}

// merge adds a label that lies at an offset.
func (h *hubSet) merge(hubs []uint32, distances []uint64, offset uint64) {
	n := len(h.hubs)
	h.makeRoom(len(hubs))
	slots, all, least := h.slots, h.hubs[:n+len(hubs)], h.distances[:n+len(hubs)]
	for i, hub := range hubs {
		slot, d := slotOf(slots, hub), extend(offset, distances[i])
		if slot.key != 0 {
			least[slot.index] = min(least[slot.index], d)
			continue
		}
		*slot, all[n], least[n] = hubSlot{hub + 1, uint32(n)}, hub, d
		n++
	}
	h.hubs, h.distances = all[:n], least[:n]
}

func (h *hubSet) makeRoom(more int) {
	h.hubs, h.distances = slices.Grow(h.hubs, more), slices.Grow(h.distances, more)
	for 2*(len(h.hubs)+more) > len(h.slots) {
		h.slots = make([]hubSlot, 2*len(h.slots))
		for i, hub := range h.hubs {
			*slotOf(h.slots, hub) = hubSlot{hub + 1, uint32(i)}
		}
	}
}

// distance returns that of a hub, or far.
func (h *hubSet) distance(hub uint32) uint64 {
	if slot := slotOf(h.slots, hub); slot.key != 0 {
		return h.distances[slot.index]
	}
	return far[uint64]()
}

// probe returns the least sum of distances over the hubs that it shares with a label, at most far.
func (h *hubSet) probe(hubs []uint32, distances []uint64) uint64 {
	best := far[uint64]()
	for i, hub := range hubs {
		best = min(best, h.distance(hub)+distances[i])
	}
	return best
}
