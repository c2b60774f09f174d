package bfs

import (
	"math"
	"slices"
)

const maxArcs = math.MaxInt32

// An Arc is one move out of a state.
type Arc uint32

func newArc(to int32, cost Distance) Arc { return Arc(to)<<1 | Arc(cost) }

// To returns the index of the state that the arc leads to.
func (a Arc) To() int32 { return int32(a >> 1) }

// Cost returns 0 or 1.
func (a Arc) Cost() Distance { return Distance(a & 1) }

// An Adjacency lists the arcs out of every state, by index. Moves that stay in
// place are left out. It is immutable and safe for concurrent use.
type Adjacency struct {
	start []int32 // the arcs of state i are arcs[start[i]:start[i+1]]
	arcs  []Arc
}

// Len returns the number of states.
func (a *Adjacency) Len() int { return len(a.start) - 1 }

// Size returns the number of arcs.
func (a *Adjacency) Size() int { return len(a.arcs) }

// From returns the arcs out of state i. The caller must not change them.
func (a *Adjacency) From(i int32) []Arc { return a.arcs[a.start[i]:a.start[i+1]] }

// reverse turns every arc around. Each state's arcs come out in rising order.
func (a *Adjacency) reverse() *Adjacency {
	return collect(a.Len(), func(add func(int32, Arc)) {
		for i := range int32(a.Len()) {
			for _, arc := range a.From(i) {
				add(arc.To(), newArc(i, arc.Cost()))
			}
		}
	})
}

// collect groups arcs by the state that they leave, keeping their order. It
// calls list twice: to count them, then to place them.
func collect(n int, list func(add func(from int32, arc Arc))) *Adjacency {
	start := make([]int32, n+1)
	list(func(from int32, _ Arc) { start[from+1]++ })
	for i := range n {
		start[i+1] += start[i]
	}
	arcs, next := make([]Arc, start[n]), slices.Clone(start)
	list(func(from int32, arc Arc) {
		arcs[next[from]] = arc
		next[from]++
	})
	return &Adjacency{start, arcs}
}
