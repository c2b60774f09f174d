// Package labels is the layout that stores, for each node, its distances to a few
// dozen hubs. Any two nodes share a hub on a shortest path, so their distance is
// the least sum over the hubs that they share. A directed graph has a label of
// distances from each node, and one of distances to it.
//
// Given an order of the nodes, the hub of a pair is the first on any of its
// shortest paths. A build finds a good order in two parts. Nodes that few paths
// need go last, and are taken out of the graph (contract.go). The core that is left is
// ordered by sampling shortest paths (forest.go) and labelled by pruned searches
// (core.go). The nodes that were taken out then derive their labels from their
// neighbours' (derive.go).
//
// Where that would take much memory, the table is partial: only the top nodes have
// labels. Any other stores its ways, which are the edges that it had when it went, and all
// lead towards the top. A question follows them, and merges the few labels that it
// comes to (merge.go).
package labels

import (
	"slices"

	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/simd"
)

// A side is one of the two labels of a node. An undirected graph has only the first.
type side uint8

const (
	from side = iota // the node to its hubs
	to               // the node from its hubs
)

// sectionNames are those of each side's pages.
var sectionNames = [...]string{from: "label", to: "reverse label"}

// sides returns those that a graph has.
func sides(outline *graph.Outline) []side {
	if outline.Symmetric {
		return []side{from}
	}
	return []side{from, to}
}

// opposite returns the one of a graph's sides that a label of side s is held against.
func (s side) opposite(sides []side) side { return sides[len(sides)-1-int(s)] }

// A distance is narrow, of 32 bits, if all of a table's fit. Otherwise it is wide.
type distance = simd.Distance

// An entry is one hub of a label, or one neighbour of a node, during a build.
type entry[D distance] struct {
	hub      uint32
	distance D
}

// far is above every distance of a build, and stands for no way at all. The sum of
// two does not wrap around.
func far[D distance]() D { return ^D(0) >> 1 }

// extend returns the length of one way after another.
func extend[D distance](a, b D) D { return min(a+b, ^D(0)>>1) }

// A spread is one label laid out by hub, with far elsewhere, so that any other
// can be held against it in one pass.
type spread[D distance] []D

func newSpread[D distance](hubs int) spread[D] { return slices.Repeat(spread[D]{far[D]()}, hubs) }

func (s spread[D]) set(label []entry[D]) {
	for _, e := range label {
		s[e.hub] = e.distance
	}
}

func (s spread[D]) unset(label []entry[D]) {
	for _, e := range label {
		s[e.hub] = far[D]()
	}
}

// covers reports whether a hub shared with label gives a way of at most d, which
// is below far.
func (s spread[D]) covers(label []entry[D], d D) bool {
	for _, e := range label {
		if s[e.hub]+e.distance <= d {
			return true
		}
	}
	return false
}
