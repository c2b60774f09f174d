package labels

import (
	"context"
	"slices"

	"example.com/hoptable/internal/heap"
)

// A root is where a search starts, and which of its labels would give the
// distances that the search finds.
type root struct {
	node int32
	side side
}

// A visit is a node that a search reached, and that the labels so far do not cover.
type visit struct {
	node     int32
	parent   int32 // an earlier visit, or -1
	distance uint32
}

// A searcher is Dijkstra's algorithm on the core, pruned wherever the labels
// already give the distance (Akiba, Iwata and Yoshida, 2013).
type searcher struct {
	*core
	spread  spread
	marks   []mark // by node
	touched []int32
	queue   heap.Heap
	visits  []visit
}

type mark struct {
	distance uint32
	parent   int32
}

func (c *core) newSearcher() *searcher {
	return &searcher{core: c, spread: newSpread(len(c.nodes)), marks: slices.Repeat([]mark{{distance: none}}, len(c.nodes))}
}

// search returns the tree of uncovered shortest paths from r, nearest first.
func (s *searcher) search(ctx context.Context, r root) ([]visit, error) {
	own, others := s.labels[r.side][r.node], s.labels[r.side.opposite(s.sides)]
	s.spread.set(own)
	defer s.reset(own)
	s.offer(r.node, mark{0, -1})
	for s.queue.Len() > 0 {
		d, v := s.queue.Pop()
		if d != s.marks[v].distance || s.spread.covers(others[v], d) {
			continue
		}
		if d == far {
			return nil, errTooFar
		}
		if len(s.visits)%(1<<14) == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		for _, l := range s.links[v] {
			if through := extend(d, l.cost[r.side]); through < s.marks[l.node].distance {
				s.offer(l.node, mark{through, int32(len(s.visits))})
			}
		}
		s.visits = append(s.visits, visit{v, s.marks[v].parent, d})
	}
	return slices.Clone(s.visits), nil
}

func (s *searcher) offer(v int32, m mark) {
	if s.marks[v].distance == none {
		s.touched = append(s.touched, v)
	}
	s.marks[v] = m
	s.queue.Push(m.distance, v)
}

func (s *searcher) reset(own []entry) {
	for _, v := range s.touched {
		s.marks[v].distance = none
	}
	s.spread.unset(own)
	s.queue.Clear()
	s.touched, s.visits = s.touched[:0], s.visits[:0]
}
