package labels

import "example.com/hoptable/internal/graph"

// A witness looks for ways around a node, which make shortcuts needless. It tries
// those of up to three edges: two out of one neighbour, and one into another. That
// needs no queue. Dijkstra's algorithm finds few more, and takes twice as long.
//
// It is the scratch space of one job.
type witness struct {
	*contraction
	best   []uint64 // by node: the way from the tail; right only for the nodes of lasts
	lasts  []last
	around [maxDegree]uint64 // by head
	found  []graph.Edge
	_      [64]byte // keeps jobs off each other's cache lines
}

// A last is the end of a way to a head: an edge into it, or the head itself.
type last struct {
	node, head int32
	weight     uint64
}

// shortcuts returns those that v needs, from the tails of its edges in to the heads of
// its edges out. They are valid until the next call.
func (w *witness) shortcuts(v int32) []graph.Edge {
	out, in := w.graphs[from], w.graphs[from.opposite(w.sides)]
	heads, weights := out.From(v), out.Weights[out.First[v]:]
	w.found, w.lasts = w.found[:0], w.lasts[:0]
	farthest := graph.Weight(0)
	for i, head := range heads {
		farthest = max(farthest, weights[i])
		w.lasts = append(w.lasts, last{head, int32(i), 0})
		for id := in.First[head]; id < in.First[head+1]; id++ {
			if u := in.Heads[id]; u != v {
				w.lasts = append(w.lasts, last{u, int32(i), uint64(in.Weights[id]) + w.toll(u)})
			}
		}
	}
	lasts, first := w.lasts, 0
	for k, tail := range in.From(v) {
		if w.outline.Symmetric { // each pair counts once
			first = k + 1
			for len(lasts) > 0 && int(lasts[0].head) < first {
				lasts = lasts[1:]
			}
		}
		if len(lasts) == 0 {
			break
		}
		weight := in.Weights[int(in.First[v])+k]
		w.search(v, tail, uint64(weight+farthest), lasts)
		for i := first; i < len(heads); i++ {
			if through := graph.Least(weight+weights[i], graph.TooFar); uint64(through) < w.around[i] {
				w.found = append(w.found, graph.Edge{From: tail, To: heads[i], Weight: through})
			}
		}
	}
	return w.found
}

// toll is added to a way through u. The nodes of one round must not count on each
// other, so a way through one is a witness only if it is shorter.
func (w *witness) toll(u int32) uint64 {
	if w.left[u].going {
		return 1
	}
	return 0
}

// search finds the ways around v from a tail, at least those within a limit.
func (w *witness) search(v, tail int32, limit uint64, lasts []last) {
	g, best := w.graphs[from], w.best
	for _, l := range lasts {
		best[l.node], w.around[l.head] = uint64(graph.TooFar), uint64(graph.TooFar)
	}
	best[tail] = 0
	for id := g.First[tail]; id < g.First[tail+1]; id++ {
		u, d := g.Heads[id], uint64(g.Weights[id])
		if u == v || d > limit {
			continue
		}
		best[u] = min(best[u], d)
		d += w.toll(u)
		next := g.From(u)
		next = next[:min(len(next), crowded)]
		for i, weight := range g.Weights[g.First[u]:][:len(next)] {
			best[next[i]] = min(best[next[i]], d+uint64(weight))
		}
	}
	for _, l := range lasts {
		w.around[l.head] = min(w.around[l.head], best[l.node]+l.weight)
	}
}
