package search

import (
	"math/bits"
	"slices"

	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/memory"
)

// A seenSet numbers nodes in the order that a search meets them. It is a hash
// table of its own because a map takes twice the memory, and cannot be emptied
// in time that follows its content.
type seenSet struct {
	entries []seenNode
	slots   []int32 // a number plus 1; at most half are taken
}

type seenNode struct {
	node    graph.Node
	weights [2]graph.Weight // from the source, and to the target
}

const minSlots = 1 << 8

func (s *seenSet) reset() {
	s.entries, s.slots = s.entries[:0], memory.Resize(s.slots, minSlots)
	clear(s.slots)
}

// slot returns where v is or would go. A few consecutive nodes share a cache
// line, since most moves are short.
func (s *seenSet) slot(v graph.Node) *int32 {
	mask := uint64(len(s.slots) - 1)
	at := (v>>2)*0x9e3779b97f4a7c15>>bits.LeadingZeros64(mask) + v&3
	for ; ; at++ {
		if slot := &s.slots[at&mask]; *slot == 0 || s.entries[*slot-1].node == v {
			return slot
		}
	}
}

// find returns nil if v has not been seen.
func (s *seenSet) find(v graph.Node) *seenNode {
	if number := *s.slot(v); number > 0 {
		return &s.entries[number-1]
	}
	return nil
}

// number adds v if it is new.
func (s *seenSet) number(v graph.Node) int32 {
	slot := s.slot(v)
	if *slot > 0 {
		return *slot - 1
	}
	s.entries = append(s.entries, seenNode{v, [2]graph.Weight{graph.Unreachable, graph.Unreachable}})
	*slot = int32(len(s.entries))
	if 2*len(s.entries) > len(s.slots) {
		n := 2 * len(s.slots)
		s.slots = memory.Resize(s.slots, n)
		clear(s.slots)
		s.entries = slices.Grow(s.entries, len(s.entries)) // in few steps, to leave little garbage
		for i, e := range s.entries {
			*s.slot(e.node) = int32(i + 1)
		}
	}
	return int32(len(s.entries) - 1)
}
