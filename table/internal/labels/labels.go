// Package labels is the layout that stores, for each node, its distances to a few
// dozen hubs. Any two nodes share a hub on a shortest path, so their distance is
// the least sum over the hubs that they share. A directed graph has a label of
// distances from each node, and one of distances to it.
//
// Given an order of the nodes, the hub of a pair is the first on any of its
// shortest paths. A build finds a good order in two parts. Nodes of small degree
// go last, and are taken out of the graph (contract.go). The core that is left is
// ordered by sampling shortest paths (forest.go) and labelled by pruned searches
// (core.go). The nodes that were taken out then derive their labels from their
// neighbours' (derive.go).
package labels

import (
	"fmt"
	"math"
	"slices"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/simd"
)

// A side is one of the two labels of a node, and the array that holds them. An
// undirected graph has only the first.
type side uint8

const (
	from side = iota // the node to its hubs
	to               // the node from its hubs
)

// sides returns those that a space has.
func sides(space *bfs.Space) []side {
	if space.Directed() {
		return []side{from, to}
	}
	return []side{from}
}

// opposite returns the one of a space's sides that a label of side s is held against.
func (s side) opposite(sides []side) side { return sides[len(sides)-1-int(s)] }

// An entry is one hub of a label, while it is built.
type entry struct{ hub, distance uint32 }

const (
	// far stands for every length too long for a bfs.Distance. Adding a distance
	// to it cannot wrap around.
	far = simd.Far
	// none is the length of no way at all.
	none = math.MaxUint32
)

// extend returns the length of one way after another.
func extend(a, b uint32) uint32 {
	if a == none || b == none {
		return none
	}
	return uint32(min(uint64(a)+uint64(b), far))
}

var errTooFar = fmt.Errorf("%w units: use smaller costs, or fewer decimals", bfs.ErrTooFar)

// A spread is one label laid out by hub, with far elsewhere, so that any other
// can be held against it in one pass.
type spread []uint32

func newSpread(hubs int) spread { return slices.Repeat(spread{far}, hubs) }

func (s spread) set(label []entry) {
	for _, e := range label {
		s[e.hub] = e.distance
	}
}

func (s spread) unset(label []entry) {
	for _, e := range label {
		s[e.hub] = far
	}
}

// covers reports whether a hub shared with label gives a way of at most d.
func (s spread) covers(label []entry, d uint32) bool {
	d = min(d, far-1)
	for _, e := range label {
		if s[e.hub]+e.distance <= d {
			return true
		}
	}
	return false
}
