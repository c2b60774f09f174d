package labels

import (
	"context"
	"slices"

	"example.com/hoptable/bfs"
)

// A link joins two nodes, and is listed at both.
type link struct {
	node int32
	cost [2]uint32 // from the node that lists it, and to that node; or none
}

const (
	// Nodes of up to this many links are taken out. Beyond that their shortcuts
	// multiply, and their place in the order begins to matter.
	maxDegree = 6
	// The next degree is allowed once a round takes fewer than one node in this many.
	thinRound = 20
)

// crowded is a degree above which a node's list is too long to keep changing, so
// its neighbours stay. Social graphs have such nodes, and need no contraction.
const crowded = 64

// A contraction takes nodes out of a graph and keeps the distances among the
// rest, by linking a node's neighbours wherever the way through it was the only
// shortest (Geisberger et al., 2008).
type contraction struct {
	links  [][]link  // of a node that is out: as they were when it went
	rounds [][]int32 // the nodes that are out; none is linked to one of its own round
	core   []int32   // the rest, in rising order

	around [][2]uint32 // by node: scratch for the ways around the one that is going
}

func contract(ctx context.Context, graph *bfs.Space) (*contraction, error) {
	n := graph.Len()
	c := &contraction{links: linksOf(graph), core: make([]int32, n), around: make([][2]uint32, n)}
	for i := range c.core {
		c.core[i] = int32(i)
	}
	// Taking no two neighbours in a round halves a chain each time, which keeps
	// its labels short.
	waits := make([]int32, n) // the last round, from 1, in which a neighbour went
	for degree := 1; degree <= maxDegree && ctx.Err() == nil; {
		var round []int32
		number := int32(len(c.rounds) + 1)
		c.core = slices.DeleteFunc(c.core, func(v int32) bool {
			if len(c.links[v]) > degree || waits[v] == number || slices.ContainsFunc(c.links[v], c.isCrowded) {
				return false
			}
			for _, l := range c.links[v] {
				waits[l.node] = number
			}
			c.takeOut(v)
			round = append(round, v)
			return true
		})
		if c.rounds = append(c.rounds, round); len(round)*thinRound <= len(c.core) {
			degree++
		}
	}
	c.around = nil
	return c, ctx.Err()
}

func (c *contraction) isCrowded(l link) bool { return len(c.links[l.node]) > crowded }

func linksOf(graph *bfs.Space) [][]link {
	out, in := graph.Adjacency(), graph.Reverse()
	links, all := make([][]link, graph.Len()), make([]link, 0, out.Size()*len(sides(graph)))
	for v := range int32(len(links)) {
		start, ahead, behind := len(all), out.From(v), in.From(v)
		for i, j := 0, 0; i < len(ahead) || j < len(behind); {
			l := link{bfs.MaxStates, [2]uint32{none, none}}
			if j < len(behind) {
				l.node = behind[j].To()
			}
			if i < len(ahead) && ahead[i].To() <= l.node {
				l.node, l.cost[from] = ahead[i].To(), uint32(out.Cost(v, i))
				i++
			}
			if j < len(behind) && behind[j].To() == l.node {
				l.cost[to] = uint32(in.Cost(v, j))
				j++
			}
			all = append(all, l)
		}
		links[v] = slices.Clip(all[start:])
	}
	return links
}

func (c *contraction) takeOut(v int32) {
	near := c.links[v]
	for _, l := range near {
		c.links[l.node] = slices.DeleteFunc(c.links[l.node], func(back link) bool { return back.node == v })
	}
	for i, a := range near {
		if i+1 < len(near) {
			c.lookAround(a.node, near[i+1:])
		}
		for _, b := range near[i+1:] {
			cost := [2]uint32{from: extend(a.cost[to], b.cost[from]), to: extend(b.cost[to], a.cost[from])}
			if around := c.around[b.node]; cost[from] < around[from] || cost[to] < around[to] {
				c.join(a.node, b.node, cost)
				c.join(b.node, a.node, [2]uint32{cost[to], cost[from]})
			}
		}
	}
}

// lookAround finds the shortest ways of one or two links between v and some others.
func (c *contraction) lookAround(v int32, others []link) {
	for _, l := range others {
		c.around[l.node] = [2]uint32{none, none}
	}
	offer := func(node int32, ahead, behind uint32) {
		best := &c.around[node]
		best[from], best[to] = min(best[from], ahead), min(best[to], behind)
	}
	for _, first := range c.links[v] {
		if offer(first.node, first.cost[from], first.cost[to]); c.isCrowded(first) {
			continue
		}
		for _, second := range c.links[first.node] {
			offer(second.node, extend(first.cost[from], second.cost[from]), extend(second.cost[to], first.cost[to]))
		}
	}
}

// join links v to w, or lowers the costs of their link.
func (c *contraction) join(v, w int32, cost [2]uint32) {
	for i := range c.links[v] {
		if l := &c.links[v][i]; l.node == w {
			l.cost = [2]uint32{min(l.cost[from], cost[from]), min(l.cost[to], cost[to])}
			return
		}
	}
	c.links[v] = append(c.links[v], link{w, cost})
}
