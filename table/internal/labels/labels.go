// Package labels is the layout of hub labels (Cohen, Halperin, Kaplan and Zwick, 2003). The
// label of a node is its distances to a few dozen hubs. Any two nodes share a hub on a
// shortest path, so their distance is the least sum over the hubs that they share. A
// directed graph has a label of distances from each node, and one of distances to it.
//
// Given an order of the nodes, the hub of a pair is the highest on any of its shortest
// paths. A build finds a good order in two parts. A contraction hierarchy (package
// hierarchy) puts lowest the nodes that few paths need. Its core is ordered by sampling
// shortest paths (forest.go) and labelled by pruned searches (core.go). Each contracted
// node then derives its label from those at the heads of its upward arcs (derive.go).
//
// In a full table every node has such a label, and a pair is one pass over two (batch.go).
//
// A partial table is several times smaller. It has three tiers, as in transit node routing
// (Bast, Funke, Sanders and Schultes, 2007):
//
//   - The top nodes, one in some hundreds, have full labels. Their hubs are all top nodes.
//   - About a tenth have a local label (local.go). That is their hubs below the top, and
//     their access nodes: the few top nodes by which they reach all the others.
//   - The rest have only their upward arcs.
//
// A question searches upward from each place to the local labels (upward.go). Two places meet
// in the labels of their access nodes, or if they are close, at a local hub (meeting.go).
// A batch of pairs shares that work among neighbours (sweep.go), and a path is unpacked from
// the hierarchy's shortcuts (path.go).
package labels

import (
	"cmp"

	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/simd"
)

// A side is one of the two labels of a node. An undirected graph has only the first.
type side uint8

const (
	from side = iota // the distances from the node to its hubs, along the edges
	to               // the distances from its hubs to the node
)

func (s side) direction() graph.Direction { return graph.Direction(s) }

// sides returns the sides that a graph has.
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

// An entry is one hub of a label during a build.
type entry[D distance] struct {
	hub      uint32
	distance D
}

func byDistance[D distance](a, b entry[D]) int { return cmp.Compare(a.distance, b.distance) }

// far is above every distance, and stands for no path at all. The sum of two does not wrap around.
func far[D distance]() D { return ^D(0) >> 1 }

// extend returns the length of one path after another, which is at most far.
func extend[D distance](a, b D) D { return min(a+b, ^D(0)>>1) }
