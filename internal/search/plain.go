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
	queue          heap.Heap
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
	return p.weights, p.dijkstra(ctx, g, g.Weights, place, p.weights, nil)
}

// Along returns the second measure of a graph that keeps it apart, for the same place
// as the last call of From. It searches again, over the edges of shortest paths alone.
func (p *Plain) Along(ctx context.Context, place []graph.End) ([]graph.Weight, error) {
	g, err := graph.Load(ctx, p.moves)
	if err != nil {
		return nil, err
	}
	p.along = memory.Resize(p.along, g.Nodes())
	return p.along, p.dijkstra(ctx, g, g.Along, place, p.along, p.weights)
}

// dijkstra sets least to the least sums of a column, where nil is all ones. If the
// weights of the shortest paths are given, it stays on those.
func (p *Plain) dijkstra(ctx context.Context, g *graph.Graph, column []graph.Weight, place []graph.End, least, shortest []graph.Weight) error {
	fill(ctx, least, graph.Unreachable)
	p.queue.Clear()
	for _, e := range place {
		least[e.Node] = graph.Least(least[e.Node], e.Offset)
		p.queue.Push(uint64(e.Offset), int32(e.Node))
	}
	for n := 0; p.queue.Len() > 0 && (n%checkEvery != 0 || ctx.Err() == nil); n++ {
		key, from := p.queue.Pop()
		if graph.Weight(key) != least[from] {
			continue // a shorter way came later
		}
		for id, end := g.First[from], g.First[from+1]; id < end; id++ {
			to, through := g.Heads[id], graph.Weight(key+1)
			if column != nil {
				through = graph.Least(graph.Weight(key)+column[id], graph.TooFar)
			}
			if graph.Less(through, least[to]) && (shortest == nil || shortest[from]+g.Weight(id) == shortest[to]) {
				least[to] = through
				p.queue.Push(uint64(through), to)
			}
		}
	}
	return ctx.Err()
}
