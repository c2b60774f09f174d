package bfs

import (
	"math"

	"example.com/hoptable/internal/heap"
)

// measure returns the longest distance that a bounded amount of searching finds
// in a weighted graph, or the first above MaxInt32, and whether it has proved
// that all fit.
//
// A search from p and one to p prove it for every state x that lies on a cycle
// with p and is close enough, since nothing is farther from x than by way of p.
// Searches start at the states left over, and at the far ends of their own paths.
func measure(out, in *Adjacency) (longest uint32, proved bool) {
	n := out.Len()
	from, to, safe := newProbe(out), newProbe(in), make([]bool, n)
	budget := 24*int64(n+out.Size()) + 1<<25
	try := func(p int32) (farthest int32) {
		reach := from.run(p)
		if in != out {
			to.run(p)
		} else {
			to = from
		}
		longest = max(longest, reach, to.dist[to.farthest])
		for _, x := range from.reached {
			safe[x] = safe[x] || uint64(to.dist[x])+uint64(reach) <= math.MaxInt32
		}
		budget -= from.work + to.work
		return to.farthest
	}
	const stride = 1<<31 - 1 // a prime above n, which spreads the starts
	for i := range int64(n) {
		for p := int32(i * stride % int64(n)); !safe[p]; p = try(p) {
			if longest > math.MaxInt32 || budget < 0 {
				return longest, false
			}
		}
	}
	return longest, true
}

// A probe is Dijkstra's algorithm at the cost of the states that it reaches.
type probe struct {
	arcs     *Adjacency
	dist     []uint32 // by index
	reached  []int32
	farthest int32
	work     int64
	queue    heap.Heap
}

func newProbe(arcs *Adjacency) *probe {
	p := &probe{arcs: arcs, dist: make([]uint32, arcs.Len())}
	for i := range p.dist {
		p.dist[i] = unseen
	}
	return p
}

// run returns the longest distance from source, or the first above MaxInt32.
func (p *probe) run(source int32) uint32 {
	for _, x := range p.reached {
		p.dist[x] = unseen
	}
	p.reached, p.dist[source], p.work = append(p.reached[:0], source), 0, 0
	p.queue.Clear()
	for p.queue.Push(0, source); p.queue.Len() > 0; {
		d, x := p.queue.Pop()
		if d != p.dist[x] {
			continue
		}
		if p.farthest = x; d > math.MaxInt32 {
			break
		}
		p.work += 1 + int64(len(p.arcs.From(x)))
		for k, arc := range p.arcs.From(x) {
			if y, through := arc.To(), d+uint32(p.arcs.Cost(x, k)); through < p.dist[y] {
				if p.dist[y] == unseen {
					p.reached = append(p.reached, y)
				}
				p.dist[y] = through
				p.queue.Push(through, y)
			}
		}
	}
	return p.dist[p.farthest]
}
