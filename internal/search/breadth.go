package search

import (
	"context"

	"example.com/hoptable/internal/graph"
)

// checkEvery is how many nodes a search takes between looks at its context.
const checkEvery = 1 << 16

// A hops is a number of moves, or -1 for no way. The narrow kind is quicker to
// store, and the wide one needs no copying to become a distance.
type hops interface{ ~int32 | ~int64 }

// nearer compares as unsigned numbers, which makes -1 the largest.
func nearer[T hops](d, than T) bool { return uint32(d) < uint32(than) }

// A breadth is breadth-first search, for edges that weigh 0 or 1.
type breadth[T hops] struct {
	moves      graph.Moves
	graph      *graph.Graph // nil if the moves are lines
	dist       []T
	queue      []int32
	head, tail int
}

// start makes a search from source ready.
func (b *breadth[T]) start(ctx context.Context, source int32) (err error) {
	outline := b.moves.Outline()
	if outline.Lines == nil {
		if b.graph, err = graph.Load(ctx, b.moves); err != nil {
			return err
		}
	}
	if b.dist == nil {
		b.dist = make([]T, outline.Nodes)
	}
	if b.queue == nil {
		b.queue = make([]int32, outline.Nodes)
	}
	fill(ctx, b.dist, -1)
	b.dist[source], b.queue[0] = 0, source
	b.head, b.tail = 0, 1
	return ctx.Err()
}

// fill sets all of a slice that is not empty, unless ctx ends first.
func fill[T any](ctx context.Context, all []T, value T) {
	all[0] = value
	for n := 1; n < len(all) && ctx.Err() == nil; {
		n += copy(all[n:], all[:min(n, 16*checkEvery)])
	}
}

func (b *breadth[T]) done() bool { return b.head == b.tail }

// advance goes on for about that many nodes. The distances of those in the queue are
// final, and the others are upper bounds.
func (b *breadth[T]) advance(nodes int) {
	stop := b.head + nodes
	switch outline := b.moves.Outline(); {
	case outline.Lines != nil:
		b.advanceLines(outline.Lines, stop)
	case outline.Free:
		b.advanceLevels(stop)
	default:
		b.advanceEdges(stop)
	}
}

// advanceEdges is breadth-first search as the textbooks have it.
func (b *breadth[T]) advanceEdges(stop int) {
	g, dist, queue, head := b.graph, b.dist, b.queue[:b.tail], b.head
	for ; head < len(queue) && head != stop; head++ {
		d := dist[queue[head]] + 1
		for _, to := range g.From(queue[head]) {
			if nearer(d, dist[to]) {
				dist[to] = d
				queue = append(queue, to)
			}
		}
	}
	b.head, b.tail = head, len(queue)
}

// advanceLevels is 0-1 BFS. It finishes each level along free edges before it takes
// any that weigh 1, so a node's first distance is final. It stops between levels.
func (b *breadth[T]) advanceLevels(stop int) {
	g, dist, queue := b.graph, b.dist, b.queue[:b.tail]
	follow := func(from int32, weight graph.Weight) {
		d := dist[from] + T(weight)
		for id := g.First[from]; id < g.First[from+1]; id++ {
			if to := g.Heads[id]; g.Weight(id) == weight && nearer(d, dist[to]) {
				dist[to] = d
				queue = append(queue, to)
			}
		}
	}
	for b.head < min(len(queue), stop) {
		for i := b.head; i < len(queue); i++ {
			follow(queue[i], 0)
		}
		for end := len(queue); b.head < end; b.head++ {
			follow(queue[b.head], 1)
		}
	}
	b.tail = len(queue)
}
