// Package search finds shortest paths between the nodes of a graph, from one source
// at a time.
//
// [Plain] searches the whole graph, as simply as it can. [HopSeries] and [WeightSeries]
// do so for one source after another, and take what they can from the one before. A
// [Finder] searches only as far as one answer needs. A [Route] walks paths out of
// distances, wherever those came from.
package search

import (
	"context"

	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/heap"
	"example.com/hoptable/internal/memory"
)

// Plain is the reference that faster searches and tables are held against:
// breadth-first, or Dijkstra's algorithm where edges differ in weight. It reuses its
// memory, and is not safe for concurrent use.
type Plain struct {
	moves          graph.Moves
	breadth        breadth[graph.Weight]
	weights, along []graph.Weight
	queue          heap.Radix
}

// NewPlain returns a plain search of the moves.
func NewPlain(moves graph.Moves) *Plain {
	return &Plain{moves: moves, breadth: breadth[graph.Weight]{moves: moves}}
}

// From returns the weight from a place to every node. The next call overwrites it.
func (p *Plain) From(ctx context.Context, place []graph.End) ([]graph.Weight, error) {
	if !p.moves.Outline().Weighted && len(place) == 1 && place[0].Offset == 0 {
		err := p.breadth.start(ctx, int32(place[0].Node))
		for err == nil && !p.breadth.done() {
			p.breadth.advance(checkEvery)
			err = ctx.Err()
		}
		return p.breadth.dist, err
	}
	g, err := graph.Load(ctx, p.moves)
	if err != nil {
		return nil, err
	}
	p.weights = memory.Resize(p.weights, g.Nodes())
	return p.weights, p.dijkstra(ctx, g, place, p.weights)
}

// Along returns the second measure of a graph that keeps it apart, for the same place
// as the last call of From. It searches again, over the edges of shortest paths alone.
func (p *Plain) Along(ctx context.Context, place []graph.End) ([]graph.Weight, error) {
	g, err := graph.Load(ctx, p.moves)
	if err != nil {
		return nil, err
	}
	shortest := graph.Collect(g.Nodes(), graph.Columns{Weights: true}, func(add func(graph.Edge)) {
		g.Each(func(e graph.Edge) {
			if from := p.weights[e.From]; from != graph.Unreachable && from+e.Weight == p.weights[e.To] {
				add(graph.Edge{From: e.From, To: e.To, Weight: e.Along})
			}
		})
	})
	p.along = memory.Resize(p.along, g.Nodes())
	return p.along, p.dijkstra(ctx, shortest, place, p.along)
}

// dijkstra sets least to the weights from a place.
func (p *Plain) dijkstra(ctx context.Context, g *graph.Graph, place []graph.End, least []graph.Weight) error {
	fill(ctx, least, graph.Unreachable)
	p.queue.Clear()
	for _, e := range place {
		least[e.Node] = graph.Least(least[e.Node], e.Offset)
		p.queue.Push(uint64(e.Offset), int32(e.Node))
	}
	for n := uint(0); !p.queue.Empty() && (n%checkEvery != 0 || ctx.Err() == nil); n++ {
		key, from := p.queue.Pop()
		if graph.Weight(key) != least[from] {
			continue // a shorter way came later
		}
		heads, weights := g.Out(from)
		for k, to := range heads {
			through := graph.Weight(key + 1)
			if weights != nil {
				through = graph.Weight(key) + weights[k]
			}
			if graph.Less(through, least[to]) {
				least[to] = graph.Least(through, graph.TooFar)
				p.queue.Push(uint64(least[to]), to)
			}
		}
	}
	return ctx.Err()
}
