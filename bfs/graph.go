package bfs

import (
	"fmt"
	"slices"
)

// An Edge joins two nodes of a graph, given by their numbers.
type Edge struct{ From, To State }

// NewGraph returns the space of a graph. State i is the node names[i], and
// every edge is a move that costs 1. Repeated edges and self-loops are dropped.
// Errors wrap [ErrSpace].
func NewGraph(names []string, edges []Edge, directed bool) (*Space, error) {
	n := len(names)
	if n == 0 || n > MaxStates || len(edges) > maxArcs/2 {
		return nil, fmt.Errorf("%w: a graph has 1 to %d nodes and at most %d edges, not %d and %d",
			ErrSpace, MaxStates, maxArcs/2, n, len(edges))
	}
	s := &Space{hi: State(n - 1), names: slices.Clone(names), directed: directed, states: make(map[string]State, n)}
	for i, name := range names {
		if s.states[name] = State(i); len(s.states) <= i {
			return nil, fmt.Errorf("%w: two nodes are named %q", ErrSpace, name)
		}
	}
	for _, e := range edges {
		if min(e.From, e.To) < 0 || max(e.From, e.To) > s.hi {
			return nil, fmt.Errorf("%w: the edge %d-%d is outside the nodes 0..%d", ErrSpace, e.From, e.To, s.hi)
		}
	}
	a := collect(n, func(add func(int32, Arc)) {
		for _, e := range edges {
			if e.From == e.To {
				continue
			}
			add(int32(e.From), newArc(int32(e.To), 1))
			if !directed {
				add(int32(e.To), newArc(int32(e.From), 1))
			}
		}
	})
	a.dropRepeats()
	s.setAdjacency(func() *Adjacency { return a })
	return s, nil
}

// dropRepeats sorts the arcs of each state and keeps one of each.
func (a *Adjacency) dropRepeats() {
	kept := a.arcs[:0]
	for i := range int32(a.Len()) {
		arcs := a.From(i)
		slices.Sort(arcs)
		a.start[i] = int32(len(kept))
		kept = append(kept, slices.Compact(arcs)...)
	}
	a.start[a.Len()], a.arcs = int32(len(kept)), kept
}

// IsGraph reports whether s is a graph and not a range.
func (s *Space) IsGraph() bool { return s.names != nil }

// Directed reports whether s is a directed graph.
func (s *Space) Directed() bool { return s.directed }

// Edges returns the number of edges of a graph, or 0 for a range.
func (s *Space) Edges() int {
	switch {
	case !s.IsGraph():
		return 0
	case s.directed:
		return s.forward().Size()
	default:
		return s.forward().Size() / 2
	}
}
