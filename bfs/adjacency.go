package bfs

import (
	"math"
	"slices"
)

const maxArcs = math.MaxInt32

// An Arc is one move out of a state.
type Arc uint32

func newArc(to int32, cost Distance) Arc { return Arc(to)<<1 | Arc(min(cost, 1)) }

// To returns the index of the state that the arc leads to.
func (a Arc) To() int32 { return int32(a >> 1) }

// Cost returns 0 for a free move, and otherwise 1. That is the whole cost unless
// the space is weighted: see [Adjacency.Cost].
func (a Arc) Cost() Distance { return Distance(a & 1) }

// An Adjacency lists the arcs out of every state, by index. Moves that stay in
// place are left out. It is immutable and safe for concurrent use.
type Adjacency struct {
	start []int32 // the arcs of state i are arcs[start[i]:start[i+1]]
	arcs  []Arc
	costs []Distance // of each arc; nil unless the space is weighted
}

// Len returns the number of states.
func (a *Adjacency) Len() int { return len(a.start) - 1 }

// Size returns the number of arcs.
func (a *Adjacency) Size() int { return len(a.arcs) }

// From returns the arcs out of state i. The caller must not change them.
func (a *Adjacency) From(i int32) []Arc { return a.arcs[a.start[i]:a.start[i+1]] }

// Cost returns the cost of From(i)[k].
func (a *Adjacency) Cost(i int32, k int) Distance {
	if a.costs == nil {
		return a.arcs[int(a.start[i])+k].Cost()
	}
	return a.costs[int(a.start[i])+k]
}

func (a *Adjacency) equal(b *Adjacency) bool {
	return slices.Equal(a.start, b.start) && slices.Equal(a.arcs, b.arcs) && slices.Equal(a.costs, b.costs)
}

// reverse turns every arc around. Each state's arcs come out in rising order.
func (a *Adjacency) reverse() *Adjacency {
	return collect(a.Len(), a.costs != nil, func(add adder) {
		for i := range int32(a.Len()) {
			for k, arc := range a.From(i) {
				add(arc.To(), i, a.Cost(i, k))
			}
		}
	})
}

// An adder is told of one arc.
type adder func(from, to int32, cost Distance)

// collect groups arcs by the state that they leave, keeping their order. It
// calls list twice: to count them, then to place them.
func collect(n int, weighted bool, list func(add adder)) *Adjacency {
	start := make([]int32, n+2) // start[i+1] is the next place of state i, until all are placed
	list(func(from, _ int32, _ Distance) { start[from+2]++ })
	for i := range n {
		start[i+2] += start[i+1]
	}
	a := &Adjacency{start: start[:n+1], arcs: make([]Arc, start[n+1])}
	if weighted {
		a.costs = make([]Distance, len(a.arcs))
	}
	list(func(from, to int32, cost Distance) {
		at := start[from+1]
		if a.arcs[at], start[from+1] = newArc(to, cost), at+1; weighted {
			a.costs[at] = cost
		}
	})
	return a
}

// dropRepeats sorts the arcs of each state, and keeps the cheapest to each other.
func (a *Adjacency) dropRepeats() {
	var keys []uint64
	kept := int32(0)
	for i := range int32(a.Len()) {
		keys = keys[:0]
		for k, arc := range a.From(i) {
			keys = append(keys, uint64(arc.To())<<32|uint64(a.Cost(i, k)))
		}
		slices.Sort(keys)
		a.start[i] = kept
		for _, key := range slices.CompactFunc(keys, func(a, b uint64) bool { return a>>32 == b>>32 }) {
			if a.arcs[kept] = newArc(int32(key>>32), Distance(key)); a.costs != nil {
				a.costs[kept] = Distance(key)
			}
			kept++
		}
	}
	if a.start[a.Len()], a.arcs = kept, a.arcs[:kept]; a.costs != nil {
		a.costs = a.costs[:kept]
	}
}
