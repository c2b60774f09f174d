package graph

import "slices"

// LongestWalk bounds the sum of a column over every shortest path, since one leaves
// each node at most once.
func (g *Graph) LongestWalk(column []Weight) Weight {
	if column == nil {
		return Weight(g.Nodes() - 1)
	}
	sum := Weight(0)
	for v := range g.Nodes() {
		if out := column[g.First[v]:g.First[v+1]]; len(out) > 0 {
			sum = Add(sum, slices.Max(out))
		}
	}
	return sum
}

// Longest bounds the weight of every shortest path. Where the quick bound is not
// narrow, it takes the close one.
func (g *Graph) Longest() Weight {
	if walk := g.LongestWalk(g.Weights); walk < MaxNarrow {
		return walk
	}
	return g.CloseBound()
}

// CloseBound spends two searches on a bound of every shortest path. Where all nodes
// reach each other, it is at most twice the longest.
func (g *Graph) CloseBound() Weight {
	component, count := g.Components()
	inner := Collect(g.Nodes(), Columns{Weights: true}, func(add func(Edge)) {
		g.Each(func(e Edge) {
			if component[e.From] == component[e.To] {
				add(e)
			}
		})
	})
	between := Collect(count, Columns{Weights: true}, func(add func(Edge)) {
		g.Each(func(e Edge) {
			if component[e.From] != component[e.To] {
				add(Edge{From: component[e.From], To: component[e.To], Weight: e.Weight})
			}
		})
	})
	// Within a component, no path is longer than by way of one chosen node. After
	// that, a path goes on into a lower component.
	longest := make([]Weight, count)
	out, in := radii(inner, component, count), radii(inner.Reverse(), component, count)
	for c := range int32(count) {
		for id := between.First[c]; id < between.First[c+1]; id++ {
			longest[c] = max(longest[c], Add(between.Weights[id], longest[between.Heads[id]]))
		}
		longest[c] = Add(longest[c], Add(out[c], in[c]))
	}
	return min(g.LongestWalk(g.Weights), slices.Max(longest))
}

// radii returns how far each component reaches from its first node, in a graph with
// no edges between components.
func radii(g *Graph, component []int32, count int) []Weight {
	radius := slices.Repeat([]Weight{Unreachable}, count)
	d := NewDijkstra(g.Nodes())
	for v, c := range component {
		if radius[c] == Unreachable {
			radius[c] = 0
			d.Offer(int32(v), 0)
		}
	}
	for v, ok := d.Settle(); ok; v, ok = d.Settle() {
		radius[component[v]] = d.Weights[v]
		d.Relax(g, v)
	}
	return radius
}
