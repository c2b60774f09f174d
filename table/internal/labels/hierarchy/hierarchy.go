// Package hierarchy builds a contraction hierarchy (Geisberger, Sanders, Schultes and
// Delling, 2008).
//
// To contract a node is to take it out of the graph, and to join its neighbours by a
// shortcut wherever the path through it may have been the only shortest. The edges and
// shortcuts that the node had then are its upward arcs: they lead to nodes that are
// contracted later, or never. Those that never are make the core. Every distance is then
// that of a path which goes up, perhaps through the core, and down again.
package hierarchy

import (
	"encoding/binary"
	"slices"

	"example.com/hoptable/internal/graph"
)

// A Hierarchy is the outcome of [Contract].
type Hierarchy struct {
	Rounds []Round // the first comes first
	// Core is the nodes that are left, in rising order.
	Core []int32
	// CoreGraphs has their arcs in each direction, and knows a node by its index in Core.
	CoreGraphs [2]*graph.Graph

	// Arcs are the most of a hierarchy, so they are kept as varints, in a third of the memory.
	blocks    [][]byte
	addresses []address // by node
	alongBits int
	middles   bool
}

// A Round is nodes that were contracted together. No arc joins two of them.
type Round struct {
	Nodes    []int32 // in rising order
	Arcs     int64   // of those nodes, in all directions
	Heaviest graph.Weight
}

// An address is where the arcs of a node begin.
type address struct{ block, offset uint32 }

// An Arc is an edge or a shortcut, seen from one of its nodes.
type Arc struct {
	Head   int32 // the other node
	Middle int32 // the node whose contraction made the shortcut, or NoMiddle
	Weight graph.Weight
}

// NoMiddle marks an arc that is an edge of the graph, or whose middle node was not kept.
const NoMiddle = -1

// Arcs appends the upward arcs of a node in one direction, in the order of their heads.
// A symmetric graph has only the forward ones. A node of the core has its arcs within the
// core, and may be asked only if the hierarchy has [Options.Middles].
func (h *Hierarchy) Arcs(arcs []Arc, v int32, dir graph.Direction) []Arc {
	rest := h.blocks[h.addresses[v].block][h.addresses[v].offset:]
	number := func() uint64 {
		n, size := binary.Uvarint(rest)
		rest = rest[size:]
		return n
	}
	node := func() int32 {
		zigzag := uint32(number())
		return v + int32(zigzag>>1^-(zigzag&1))
	}
	if dir == graph.Backward {
		forward := number()
		rest = rest[forward:]
	}
	size := number()
	for rest = rest[:size]; len(rest) > 0; {
		arc := Arc{Head: node(), Middle: NoMiddle, Weight: graph.Weight(number())}
		if h.alongBits > 0 {
			arc.Weight = arc.Weight<<h.alongBits + graph.Weight(number())
		}
		if h.middles {
			if middle := node(); middle != v {
				arc.Middle = middle
			}
		}
		arcs = append(arcs, arc)
	}
	return arcs
}

// appendArcs appends what Arcs reads for one direction. It sorts the arcs.
func (h *Hierarchy) appendArcs(b []byte, v int32, arcs []Arc) []byte {
	slices.SortFunc(arcs, func(x, y Arc) int { return int(x.Head - y.Head) })
	start := len(b)
	for _, arc := range arcs {
		b = binary.AppendVarint(b, int64(arc.Head-v))
		b = binary.AppendUvarint(b, uint64(arc.Weight>>h.alongBits))
		if h.alongBits > 0 {
			b = binary.AppendUvarint(b, uint64(arc.Weight)%(1<<h.alongBits))
		}
		switch {
		case !h.middles:
		case arc.Middle == NoMiddle:
			b = append(b, 0)
		default:
			b = binary.AppendVarint(b, int64(arc.Middle-v))
		}
	}
	var size [binary.MaxVarintLen64]byte
	return slices.Insert(b, start, binary.AppendUvarint(size[:0], uint64(len(b)-start))...)
}
