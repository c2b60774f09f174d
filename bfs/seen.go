package bfs

import (
	"math"
	"math/bits"
	"slices"

	"example.com/hoptable/internal/memory"
)

// unseen is the unsigned distance of a state that a search has not reached.
const unseen = math.MaxUint32

// A seenSet numbers states in the order that a search meets them. It is a hash
// table of its own because a map takes twice the memory, and cannot be emptied
// in time that follows its content.
type seenSet struct {
	entries []seenState
	slots   []int32 // a number plus 1; at most half are taken
}

type seenState struct {
	state State
	dist  [2]uint32 // from the source, and to the target
}

const minSlots = 1 << 8

func (s *seenSet) reset() {
	s.entries, s.slots = s.entries[:0], memory.Resize(s.slots, minSlots)
	clear(s.slots)
}

// slot returns where x is or would go. A few consecutive states share a cache
// line, since most moves are short.
func (s *seenSet) slot(x State) *int32 {
	mask := uint64(len(s.slots) - 1)
	at := uint64(x>>2)*0x9e3779b97f4a7c15>>bits.LeadingZeros64(mask) + uint64(x&3)
	for ; ; at++ {
		if slot := &s.slots[at&mask]; *slot == 0 || s.entries[*slot-1].state == x {
			return slot
		}
	}
}

// find returns nil if x has not been seen.
func (s *seenSet) find(x State) *seenState {
	if number := *s.slot(x); number > 0 {
		return &s.entries[number-1]
	}
	return nil
}

// number adds x if it is new.
func (s *seenSet) number(x State) int32 {
	slot := s.slot(x)
	if *slot > 0 {
		return *slot - 1
	}
	s.entries = append(s.entries, seenState{x, [2]uint32{unseen, unseen}})
	if *slot = int32(len(s.entries)); 2*len(s.entries) > len(s.slots) {
		n := 2 * len(s.slots)
		s.slots = memory.Resize(s.slots, n)
		clear(s.slots)
		s.entries = slices.Grow(s.entries, len(s.entries)) // in few steps, to leave little garbage
		for i, e := range s.entries {
			*s.slot(e.state) = int32(i + 1)
		}
	}
	return int32(len(s.entries) - 1)
}
