package graph

import (
	"slices"

	"example.com/hoptable/internal/heap"
)

// Dijkstra is Dijkstra's algorithm, one node at a time, so that its caller can prune
// it or stop it:
//
//	d.Clear()
//	d.Offer(source, 0)
//	for v, ok := d.Settle(); ok; v, ok = d.Settle() {
//		d.Relax(g, v)
//	}
//
// A search costs only as much as it reaches. It is not safe for concurrent use.
type Dijkstra struct {
	Weights []Weight // by node: the best path so far, which is final once it is settled
	Reached []int32  // the nodes whose weight is not Unreachable
	queue   heap.Radix
}

// NewDijkstra returns a search of that many nodes that has reached none.
func NewDijkstra(nodes int) *Dijkstra {
	return &Dijkstra{Weights: slices.Repeat([]Weight{Unreachable}, nodes)}
}

// Clear forgets the last search.
func (d *Dijkstra) Clear() {
	for _, v := range d.Reached {
		d.Weights[v] = Unreachable
	}
	d.Reached = d.Reached[:0]
	d.queue.Clear()
}

// Offer records a path to v, if it is the best so far. It must not weigh less than the
// node that was settled last.
func (d *Dijkstra) Offer(v int32, w Weight) {
	if Less(w, d.Weights[v]) {
		d.improve(v, w)
	}
}

func (d *Dijkstra) improve(v int32, w Weight) {
	if d.Weights[v] == Unreachable {
		d.Reached = append(d.Reached, v)
	}
	w = Least(w, TooFar)
	d.Weights[v] = w
	d.queue.Push(uint64(w), v)
}

// Settle returns the nearest node that is not yet settled, if there is one.
func (d *Dijkstra) Settle() (v int32, ok bool) {
	for !d.queue.Empty() {
		key, v := d.queue.Pop()
		if Weight(key) == d.Weights[v] { // otherwise a better path came later
			return v, true
		}
	}
	return 0, false
}

// Relax offers the edges out of a settled node.
func (d *Dijkstra) Relax(g *Graph, v int32) {
	best, w := d.Weights, d.Weights[v]
	heads, weights := g.Out(v)
	for k, to := range heads {
		through := w + 1
		if weights != nil {
			through = w + weights[k]
		}
		if Less(through, best[to]) {
			d.improve(to, through)
		}
	}
}
