package labels

import (
	"context"
	"slices"

	"example.com/hoptable/internal/graph"
)

// A root is where a search starts, and which of its labels would give the
// distances that the search finds.
type root struct {
	node int32
	side side
}

// A visit is a node that a search reached, and that the labels so far do not cover.
type visit[D distance] struct {
	node     int32
	parent   int32 // an earlier visit, or -1
	distance D
}

// A searcher is Dijkstra's algorithm on the core, pruned wherever the labels
// already give the distance.
type searcher[D distance] struct {
	*core[D]
	dijkstra *graph.Dijkstra
	spread   spread[D]
	parents  []int32 // by node
	visits   []visit[D]
}

func (c *core[D]) newSearcher() *searcher[D] {
	n := len(c.nodes)
	return &searcher[D]{core: c, dijkstra: graph.NewDijkstra(n), spread: newSpread[D](n), parents: make([]int32, n)}
}

// search returns the tree of uncovered shortest paths from r, nearest first.
func (s *searcher[D]) search(ctx context.Context, r root) ([]visit[D], error) {
	own, others := s.labels[r.side][r.node], s.labels[r.side.opposite(s.sides)]
	s.spread.set(own)
	defer s.spread.unset(own)
	d, g := s.dijkstra, s.graphs[r.side]
	d.Clear()
	d.Offer(r.node, 0)
	s.parents[r.node], s.visits = -1, s.visits[:0]
	for v, ok := d.Settle(); ok && d.Weights[v] < graph.Weight(far[D]()); v, ok = d.Settle() {
		at := d.Weights[v]
		if s.spread.covers(others[v], D(at)) {
			continue
		}
		if len(s.visits)%(1<<14) == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		weights := g.Weights[g.First[v]:]
		for i, head := range g.From(v) {
			if through := at + weights[i]; graph.Less(through, d.Weights[head]) {
				d.Offer(head, through)
				s.parents[head] = int32(len(s.visits))
			}
		}
		s.visits = append(s.visits, visit[D]{v, s.parents[v], D(at)})
	}
	return slices.Clone(s.visits), nil
}
