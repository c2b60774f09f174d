package bfs

import (
	"fmt"
	"math"
	"slices"
)

// An Edge joins two nodes of a graph, given by their numbers.
type Edge struct{ From, To State }

// A Graph is what [FromGraph] makes a space of.
type Graph struct {
	Nodes    Nodes
	Edges    []Edge
	Directed bool
	// Costs is nil, to count hops, or has a finite cost of 0 or more for each
	// edge. A cost stands for its shortest decimal, so 0.1 is exactly a tenth.
	Costs []float64
	// Decimals is how many decimals of the costs to keep. Nil keeps all, or as
	// many as leave the longest distance room in a [Distance].
	Decimals *int
}

// NewGraph returns the space of a graph. State i is the node names[i], and
// every edge is a move that costs 1. Repeated edges and self-loops are dropped.
// Errors wrap [ErrSpace].
func NewGraph(names []string, edges []Edge, directed bool) (*Space, error) {
	s, _, err := FromGraph(Graph{Nodes: Named(slices.Clone(names)), Edges: edges, Directed: directed})
	return s, err
}

// FromGraph returns the space of a graph, and what it had to round. Self-loops
// are dropped, and of parallel edges the cheapest stays. Errors wrap [ErrSpace],
// and also [ErrTooFar] if a distance would not fit.
func FromGraph(g Graph) (*Space, Rounding, error) {
	var rounding Rounding
	s, err := newGraph(g.Nodes, len(g.Edges), g.Directed)
	if err == nil {
		err = g.check(s)
	}
	var costs []Distance
	if err == nil && g.Costs != nil {
		costs, s.decimals, rounding, err = g.fitCosts()
	}
	if err != nil {
		return nil, Rounding{}, err
	}
	a := adjacencyOf(s.Len(), 0, g.Edges, costs, g.Directed, forward)
	if s.decimals == 0 && !slices.ContainsFunc(a.costs, func(cost Distance) bool { return cost != 1 }) {
		a.costs = nil
	}
	if s.edges = a.Size(); !g.Directed {
		s.edges /= 2
	}
	if s.weighted = a.costs != nil; s.weighted {
		s.free, s.longest = slices.Contains(a.costs, 0), a.longestWalk()
	}
	s.setAdjacency(func() (*Adjacency, error) { return a, nil })
	return s, rounding, nil
}

// newGraph returns a graph that has yet to get its moves.
func newGraph(nodes Nodes, edges int, directed bool) (*Space, error) {
	n := nodes.len
	if n <= 0 || n > MaxStates || edges > maxArcs/2 {
		return nil, fmt.Errorf("%w: a graph has 1 to %d nodes and at most %d edges, not %d and %d",
			ErrSpace, MaxStates, maxArcs/2, n, edges)
	}
	if nodes.err != nil {
		return nil, nodes.err
	}
	return &Space{hi: State(n - 1), scale: scale{longest: Distance(n - 1)}, names: nodes.naming, edges: edges, directed: directed}, nil
}

func (g *Graph) check(s *Space) error {
	for _, e := range g.Edges {
		if !s.Contains(e.From) || !s.Contains(e.To) {
			return fmt.Errorf("%w: the edge %d-%d is outside the nodes 0..%d", ErrSpace, e.From, e.To, s.hi)
		}
	}
	if g.Costs != nil && len(g.Costs) != len(g.Edges) {
		return fmt.Errorf("%w: there are %d costs for %d edges", ErrSpace, len(g.Costs), len(g.Edges))
	}
	for i, cost := range g.Costs {
		if e := g.Edges[i]; !(cost >= 0 && cost <= math.MaxFloat64) {
			return fmt.Errorf("%w: the edge from %s to %s costs %v, and a cost is a finite number of 0 or more",
				ErrSpace, s.Name(e.From), s.Name(e.To), cost)
		}
	}
	if g.Decimals != nil && (*g.Decimals < 0 || *g.Decimals > MaxDecimals) {
		return fmt.Errorf("%w: a graph keeps 0 to %d decimals, not %d", ErrSpace, MaxDecimals, *g.Decimals)
	}
	return nil
}

// adjacencyOf lists the edges at the n nodes from first, in one direction.
func adjacencyOf(n int, first State, edges []Edge, costs []Distance, directed bool, dir direction) *Adjacency {
	a := collect(n, costs != nil, func(add adder) {
		for i, e := range edges {
			cost := Distance(1)
			if costs != nil {
				cost = costs[i]
			}
			if cost == leftOut {
				continue
			}
			if (!directed || dir == forward) && e.From != e.To && uint64(e.From-first) < uint64(n) {
				add(int32(e.From-first), int32(e.To), cost)
			}
			if (!directed || dir == backward) && e.From != e.To && uint64(e.To-first) < uint64(n) {
				add(int32(e.To-first), int32(e.From), cost)
			}
		}
	})
	a.dropRepeats()
	return a
}

// longestWalk bounds every distance: a shortest path leaves each state at most once.
func (a *Adjacency) longestWalk() Distance {
	sum := int64(0)
	for i := range a.Len() {
		if costs := a.costs[a.start[i]:a.start[i+1]]; len(costs) > 0 {
			sum += int64(slices.Max(costs))
		}
	}
	return Distance(min(sum, math.MaxInt32))
}

// IsGraph reports whether s is a graph, such as a map, and not a range.
func (s *Space) IsGraph() bool { return s.names != nil }

// Directed reports whether s is a directed graph.
func (s *Space) Directed() bool { return s.directed }

// Edges returns the number of edges of a graph, or 0 for a range.
func (s *Space) Edges() int { return s.edges }

// Reordered returns a graph with the same moves, whose node i is node order[i] of
// s and is named i. Searches are faster where neighbours have close numbers.
func (s *Space) Reordered(order []int32) (*Space, error) {
	a, err := s.forward()
	if err != nil {
		return nil, err
	}
	place := slices.Repeat([]int32{-1}, a.Len())
	for i, node := range order {
		if node >= 0 && int(node) < len(place) {
			place[node] = int32(i)
		}
	}
	if !s.IsGraph() || len(order) != len(place) || slices.Contains(place, -1) {
		return nil, fmt.Errorf("%w: the order does not list each node of a graph once", ErrSpace)
	}
	moved := collect(a.Len(), s.weighted, func(add adder) {
		for i, node := range order {
			for k, arc := range a.From(node) {
				add(int32(i), place[arc.To()], a.Cost(node, k))
			}
		}
	})
	moved.dropRepeats()
	t := &Space{hi: s.hi, scale: s.scale, names: numbers{0, a.Len()}, edges: s.edges, directed: s.directed}
	t.setAdjacency(func() (*Adjacency, error) { return moved, nil })
	return t, nil
}
