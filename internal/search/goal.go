package search

import (
	"context"

	"example.com/hoptable/internal/graph"
)

// Seek returns the shortest paths from a place to all of the nearest nodes that meet a
// goal. Those are the route's To.
func (f *Finder) Seek(ctx context.Context, from []graph.End, goal func(graph.Node) bool) (*Route, error) {
	r := &Route{Moves: f.moves, From: from, Weight: graph.Unreachable}
	err := f.Near(ctx, from, graph.TooFar, func(v graph.Node, w graph.Weight) graph.Weight {
		if goal(v) {
			r.To, r.Weight = append(r.To, graph.End{Node: v}), w
		}
		return graph.Least(r.Weight, graph.TooFar)
	})
	if err != nil {
		return nil, err
	}
	f.handOver(r)
	return r, nil
}
