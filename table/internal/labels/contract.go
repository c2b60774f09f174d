package labels

import (
	"context"
	"slices"

	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/pipeline"
)

const (
	// Nodes of up to this degree are always taken out. Beyond that their shortcuts
	// multiply, and their place in the order begins to matter.
	easyDegree = 6
	// Nodes of a higher degree than this are never taken out.
	maxDegree = 16
	// The next degree is allowed once a round takes fewer than one node in this many.
	thinRound = 20
	// A node with more edges than this has a list too long to keep changing, so its
	// neighbours stay. Social graphs have such nodes, and need no contraction.
	crowded = 64
)

// A contraction takes nodes out of a graph and keeps the distances among the
// rest, by a shortcut between a node's neighbours wherever the way through it may
// have been the only shortest (Geisberger et al., 2008).
type contraction[D distance] struct {
	sides  []side
	edges  [2][][]entry[D] // by side and node; of a node that is out, as they were when it went
	rounds [][]int32       // the nodes that are out; none has an edge to one of its own round
	core   []int32         // the rest, in rising order

	degree    int     // the highest that may go
	going     []bool  // by node: it is of this round, or an earlier one
	waits     []int32 // by node: the last round, from 1, in which a neighbour went
	witnesses []*witness[D]
}

// newContraction takes the graph as each side sees it.
func newContraction[D distance](graphs []*graph.Graph, sides []side, jobs int) *contraction[D] {
	n := graphs[from].Nodes()
	c := &contraction[D]{sides: sides, degree: 1, core: make([]int32, n), going: make([]bool, n), waits: make([]int32, n)}
	c.witnesses = make([]*witness[D], pipeline.Jobs(jobs))
	for v := range c.core {
		c.core[v] = int32(v)
	}
	for s, g := range graphs {
		c.edges[s] = make([][]entry[D], n)
		all := make([]entry[D], 0, g.Edges())
		for v := range int32(n) {
			start := len(all)
			for id := g.First[v]; id < g.First[v+1]; id++ {
				if g.Heads[id] != v && uint64(g.Weight(id)) < uint64(far[D]()) {
					all = append(all, entry[D]{uint32(g.Heads[id]), D(g.Weight(id))})
				}
			}
			c.edges[s][v] = slices.Clip(all[start:])
		}
	}
	return c
}

// run takes out nodes of up to a degree, until the core is no larger than goal.
func (c *contraction[D]) run(ctx context.Context, degree, goal int, report func()) error {
	for c.degree <= degree && len(c.core) > goal {
		round := c.choose()
		if err := c.takeOut(ctx, round); err != nil {
			return err
		}
		if len(round)*thinRound <= len(c.core) {
			c.degree++
		}
		report()
	}
	return ctx.Err()
}

// choose moves the nodes of the next round out of the core. Taking no two
// neighbours halves a chain each time, which keeps its labels short.
func (c *contraction[D]) choose() (round []int32) {
	number := int32(len(c.rounds) + 1)
	c.core = slices.DeleteFunc(c.core, func(v int32) bool {
		if c.waits[v] == number || !c.isEasy(v) {
			return false
		}
		for _, s := range c.sides {
			for _, e := range c.edges[s][v] {
				c.waits[e.hub] = number
			}
		}
		c.going[v] = true
		round = append(round, v)
		return true
	})
	c.rounds = append(c.rounds, round)
	return round
}

// isEasy reports whether v may go. In a directed graph, its degree is the geometric
// mean of its edges in and out.
func (c *contraction[D]) isEasy(v int32) bool {
	out, in := len(c.edges[from][v]), len(c.edges[from.opposite(c.sides)][v])
	if max(in, out) > crowded || in*out > c.degree*c.degree {
		return false
	}
	for _, s := range c.sides {
		for _, e := range c.edges[s][v] {
			if len(c.edges[s.opposite(c.sides)][e.hub]) > crowded {
				return false
			}
		}
	}
	return true
}

// takeOut finds all shortcuts before it changes the graph, so they do not depend on
// the number of jobs.
func (c *contraction[D]) takeOut(ctx context.Context, round []int32) error {
	const chunk = 128
	parts := slices.Collect(slices.Chunk(round, chunk))
	shortcuts := make([][]shortcut[D], len(parts))
	err := pipeline.For(ctx, len(c.witnesses), len(parts), func(job, i int) error {
		if c.witnesses[job] == nil {
			c.witnesses[job] = &witness[D]{contraction: c, search: graph.NewDijkstra(len(c.going))}
		}
		shortcuts[i] = c.witnesses[job].shortcuts(parts[i])
		return nil
	})
	if err != nil {
		return err
	}
	return pipeline.For(ctx, len(c.witnesses), len(c.sides), func(_, i int) error {
		c.bypass(c.sides[i], round, shortcuts)
		return nil
	})
}

// bypass changes the edges on one side of the nodes that stay.
func (c *contraction[D]) bypass(s side, round []int32, shortcuts [][]shortcut[D]) {
	edges, opposite := c.edges[s], c.edges[s.opposite(c.sides)]
	for _, v := range round {
		for _, e := range opposite[v] {
			edges[e.hub] = slices.DeleteFunc(edges[e.hub], func(back entry[D]) bool { return back.hub == uint32(v) })
		}
	}
	for _, part := range shortcuts {
		for _, cut := range part {
			if s == from {
				edges[cut.tail] = lowered(edges[cut.tail], entry[D]{cut.head, cut.distance})
			}
			if s == from.opposite(c.sides) {
				edges[cut.head] = lowered(edges[cut.head], entry[D]{cut.tail, cut.distance})
			}
		}
	}
}

// lowered adds an edge, or shortens the one that is there.
func lowered[D distance](edges []entry[D], e entry[D]) []entry[D] {
	for i, old := range edges {
		if old.hub == e.hub {
			edges[i].distance = min(old.distance, e.distance)
			return edges
		}
	}
	return append(edges, e)
}

// A hierarchy is what a contraction leaves.
type hierarchy struct {
	rounds [][]int32
	core   []int32
	ways   [2]*graph.Graph // by side: the edges of the nodes that are out
	inner  [2]*graph.Graph // by side: those of the core, with its nodes numbered from 0
}

func (c *contraction[D]) hierarchy() *hierarchy {
	h := &hierarchy{rounds: c.rounds, core: c.core}
	numbers := c.waits
	for i, v := range c.core {
		numbers[v] = int32(i)
	}
	for _, s := range c.sides {
		h.inner[s] = graph.Collect(len(c.core), graph.Columns{Weights: true}, func(add func(graph.Edge)) {
			for i, v := range c.core {
				for _, e := range c.edges[s][v] {
					add(graph.Edge{From: int32(i), To: numbers[e.hub], Weight: graph.Weight(e.distance)})
				}
			}
		})
		h.ways[s] = graph.Collect(len(c.going), graph.Columns{Weights: true}, func(add func(graph.Edge)) {
			for v, edges := range c.edges[s] {
				for i := 0; c.going[v] && i < len(edges); i++ {
					add(graph.Edge{From: int32(v), To: int32(edges[i].hub), Weight: graph.Weight(edges[i].distance)})
				}
			}
		})
		h.ways[s].DropRepeats() // sorts them
		c.edges[s] = nil
	}
	return h
}
