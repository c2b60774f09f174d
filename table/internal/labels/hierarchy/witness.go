package hierarchy

import (
	"math"

	"example.com/hoptable/internal/graph"
)

// A witness is a path around a node that is no longer than the path through it, and so
// makes a shortcut needless. A witnessSearch tries those of up to three arcs: two out of one
// neighbour, and one into another. That needs no queue. Dijkstra's algorithm finds few more,
// and takes twice as long.
//
// It is the scratch space of one job.
type witnessSearch struct {
	*contraction
	tentative []uint64 // by node: the distance from the tail; right only for the nodes of lastArcs
	lastArcs  []lastArc
	ends      [maxDegree + 1]int // those to head i are lastArcs[ends[i]:ends[i+1]]
	lastNodes []int32            // the nodes of lastArcs, each once
	found     []shortcut

	arcs  []Arc // these two are for keepArcs
	block []byte
	_     [64]byte // keeps jobs off each other's cache lines
}

// A lastArc is how a witness may end: by an arc into its head, or at the head itself.
type lastArc struct {
	node   int32
	weight uint64
}

// findShortcuts adds to found those that v needs, from the tails of its arcs in to the heads
// of its arcs out.
func (w *witnessSearch) findShortcuts(v int32) {
	in, out := w.opposite(0).of(v), w.overlays[graph.Forward].of(v)
	farthest := w.listLastArcs(v, out)
	for k := range in {
		tail, first := in[k].Head, 0
		if w.outline.Symmetric { // each pair counts once
			first = k + 1
		}
		if first >= len(out) {
			break
		}
		w.searchAround(v, tail, uint64(in[k].Weight+farthest))
		for i := first; i < len(out); i++ {
			through := graph.Least(in[k].Weight+out[i].Weight, graph.TooFar)
			if !w.hasWitness(i, uint64(through)) {
				w.found = append(w.found, shortcut{tail, Arc{out[i].Head, w.left[v].node, through}})
			}
		}
		w.forget()
	}
}

// listLastArcs takes the arcs out of v, and returns the largest of their weights.
func (w *witnessSearch) listLastArcs(v int32, out []Arc) (farthest graph.Weight) {
	in, list := w.opposite(0), w.lastArcs[:0]
	for i, arc := range out {
		farthest = max(farthest, arc.Weight)
		list = append(list, lastArc{arc.Head, 0})
		for _, last := range in.of(arc.Head) {
			if last.Head != v {
				list = append(list, lastArc{last.Head, uint64(last.Weight) + w.penalty(last.Head)})
			}
		}
		w.ends[i+1] = len(list)
	}
	w.lastArcs = list
	w.listLastNodes()
	return farthest
}

func (w *witnessSearch) listLastNodes() {
	const listed = math.MaxUint64 // which no search leaves
	tentative, nodes := w.tentative, w.lastNodes[:0]
	for _, last := range w.lastArcs {
		if tentative[last.node] != listed {
			tentative[last.node], nodes = listed, append(nodes, last.node)
		}
	}
	w.lastNodes = nodes
	w.forget()
}

func (w *witnessSearch) forget() {
	tentative := w.tentative
	for _, node := range w.lastNodes {
		tentative[node] = uint64(graph.TooFar)
	}
}

// penalty is added to a path through u. The nodes of one round must not count on each
// other, so a path through one is a witness only if it is shorter.
func (w *witnessSearch) penalty(u int32) uint64 {
	if w.left[u].chosen {
		return 1
	}
	return 0
}

// searchAround follows up to two arcs from a tail, the first within a limit and not to v.
func (w *witnessSearch) searchAround(v, tail int32, limit uint64) {
	out, tentative := w.overlays[graph.Forward], w.tentative
	tentative[tail] = 0
	for _, first := range out.of(tail) {
		u, d := first.Head, uint64(first.Weight)
		if u == v || d > limit {
			continue
		}
		tentative[u] = min(tentative[u], d)
		d += w.penalty(u)
		arcs := out.of(u)
		for _, second := range arcs[:min(len(arcs), crowded)] {
			tentative[second.Head] = min(tentative[second.Head], d+uint64(second.Weight))
		}
	}
}

// hasWitness reports whether the last search came to head i within a weight.
func (w *witnessSearch) hasWitness(i int, weight uint64) bool {
	tentative := w.tentative
	for _, last := range w.lastArcs[w.ends[i]:w.ends[i+1]] {
		if tentative[last.node]+last.weight <= weight {
			return true
		}
	}
	return false
}
