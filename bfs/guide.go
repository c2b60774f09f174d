package bfs

import (
	"context"
	"math"

	"example.com/hoptable/internal/simd"
)

// Next is [Searcher.FromContext] for a source that may lie near the one before.
// It then searches only the states that are nearer than by way of that one, and
// takes the rest from its result, which the caller must have left unchanged.
func (s *Searcher) Next(ctx context.Context, source State) ([]Distance, error) {
	if s.source == none || s.space.longest == math.MaxInt32 { // a state left unsearched could be too far
		return s.FromContext(ctx, source)
	}
	s.dist, s.guide.dist = s.guide.dist, s.dist
	return s.search(ctx, source, s.source)
}

// A guide is the distances from an earlier source. Once a search has reached that
// source, they bound its own, and it passes over every state that it cannot improve.
type guide struct {
	source int32 // none, once applied
	dist   []Distance
}

func (g *guide) apply(dist []Distance) {
	simd.Bound(dist, g.dist, dist[g.source])
	g.source = none
}

// look applies the guide to a breadth-first search as soon as it can. It returns
// how many states that may take before the next look.
func (g *guide) look(dist []Distance) (states int) {
	if g.source != none {
		if dist[g.source] == Unreachable {
			return 512
		}
		g.apply(dist)
	}
	return checkEvery
}
