package search

import (
	"context"

	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/simd"
)

// A series of searches is cheap where each source lies near the one before. Once a
// search has reached that one, no node is farther than by way of it. The search takes
// those bounds, and passes over every node that it cannot improve.

const noSource = -1

// A HopSeries searches moves that are not weighted. It is not safe for concurrent use.
type HopSeries struct {
	breadth[int32]
	before   int32 // the last source, if its search was complete
	distance []int32
}

// NewHopSeries returns a series that has yet to begin.
func NewHopSeries(moves graph.Moves) *HopSeries {
	return &HopSeries{breadth: breadth[int32]{moves: moves}, before: noSource}
}

// From returns the hops from source to every node, or -1. The caller must not change
// them, and they are valid until the next call.
func (s *HopSeries) From(ctx context.Context, source int32) ([]int32, error) {
	const look = 512 // nodes between looks for the source before
	before := s.before
	s.before, s.dist, s.distance = noSource, s.distance, s.dist
	err := s.start(ctx, source)
	for ; err == nil && !s.done(); err = ctx.Err() {
		switch {
		case before == noSource:
			s.advance(checkEvery)
		case s.dist[before] < 0:
			s.advance(look)
		default:
			simd.Bound(s.dist, s.distance, s.dist[before])
			before = noSource
		}
	}
	if err != nil {
		return nil, err
	}
	s.before = source
	return s.dist, nil
}

// A WeightSeries searches any graph. It is not safe for concurrent use.
type WeightSeries struct {
	graph    *graph.Graph
	dijkstra *graph.Dijkstra
	before   int32 // the last source, if it was a node and its search was complete
	weights  []graph.Weight
}

// NewWeightSeries returns a series that has yet to begin.
func NewWeightSeries(g *graph.Graph) *WeightSeries {
	n := g.Nodes()
	return &WeightSeries{graph: g, dijkstra: graph.NewDijkstra(n), before: noSource, weights: make([]graph.Weight, n)}
}

// From returns the weight from a place to every node. The caller must not change them,
// and they are valid until the next call.
func (s *WeightSeries) From(ctx context.Context, place ...graph.End) ([]graph.Weight, error) {
	d, before := s.dijkstra, s.before
	s.before = noSource
	d.Clear()
	for _, e := range place {
		d.Offer(int32(e.Node), e.Offset)
	}
	// The way to the source before and on from there, or else something above every weight.
	detour, onward := graph.TooFar, s.weights
	settled := uint(0)
	for v, ok := d.Settle(); ok; v, ok = d.Settle() {
		settled++
		if settled%checkEvery == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if v == before {
			detour = d.Weights[v]
		}
		if graph.Less(d.Weights[v], after(detour, onward[v])) {
			d.Relax(s.graph, v)
		}
	}
	if detour == graph.TooFar {
		copy(s.weights, d.Weights)
	} else {
		for v, w := range d.Weights {
			s.weights[v] = graph.Least(w, after(detour, onward[v]))
		}
	}
	if len(place) == 1 && place[0].Offset == 0 {
		s.before = int32(place[0].Node)
	}
	return s.weights, nil
}

// after adds a weight, which may be Unreachable, to one that is not. It has no branch.
func after(first, then graph.Weight) graph.Weight { return (first + then) | then>>63 }
