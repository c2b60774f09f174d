package labels

import (
	"cmp"
	"slices"

	"example.com/hoptable/internal/graph"
)

// A shortcut is an edge that stands for two, by way of a node that is taken out.
type shortcut[D distance] struct {
	tail, head uint32
	distance   D
}

// effort is how many edges a search for witnesses may follow, for each degree that
// the contraction has come to. Giving up costs only a needless shortcut.
const effort = 5

// A witness looks for ways around a node, which make shortcuts needless. It is the
// scratch space of one job.
type witness[D distance] struct {
	*contraction[D]
	search *graph.Dijkstra
	heads  []entry[D]
	found  []shortcut[D]
	_      [64]byte // keeps jobs off each other's cache lines
}

// shortcuts returns those that some nodes of the round need.
func (w *witness[D]) shortcuts(nodes []int32) []shortcut[D] {
	w.found = w.found[:0]
	for _, v := range nodes {
		w.heads = append(w.heads[:0], w.edges[from][v]...)
		slices.SortFunc(w.heads, func(a, b entry[D]) int { return cmp.Compare(b.distance, a.distance) })
		if len(w.sides) == 1 { // each pair counts once
			for i, tail := range w.heads {
				w.around(v, tail, w.heads[i+1:])
			}
			continue
		}
		for _, tail := range w.edges[to][v] {
			w.around(v, tail, w.heads)
		}
	}
	return slices.Clone(w.found)
}

// around finds the shortcuts from one neighbour of v to others, given farthest first.
func (w *witness[D]) around(v int32, tail entry[D], heads []entry[D]) {
	search := w.search
	through := func(head entry[D]) graph.Weight { return graph.Weight(extend(tail.distance, head.distance)) }
	needed := func(head entry[D]) bool { return graph.Less(through(head), search.Weights[head.hub]) }
	search.Clear()
	search.Offer(int32(tail.hub), 0)
	for left := effort * w.degree; left > 0; {
		for len(heads) > 0 && !needed(heads[0]) {
			heads = heads[1:]
		}
		u, ok := search.Settle()
		if !ok || len(heads) == 0 || search.Weights[u] > through(heads[0]) {
			break
		}
		at, limit := search.Weights[u], through(heads[0])
		// Two nodes of one round must not each count on the other. So a way through
		// one is a witness only if it is shorter.
		if w.going[u] {
			at++
		}
		edges := w.edges[from][u]
		for _, e := range edges[:min(len(edges), left)] {
			if next := at + graph.Weight(e.distance); !graph.Less(limit, next) && e.hub != uint32(v) {
				search.Offer(int32(e.hub), next)
			}
		}
		left -= len(edges)
	}
	for _, head := range heads {
		if needed(head) && D(through(head)) < far[D]() {
			w.found = append(w.found, shortcut[D]{tail.hub, head.hub, D(through(head))})
		}
	}
}
