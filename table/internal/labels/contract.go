package labels

import (
	"context"
	"slices"

	"example.com/hoptable/internal/counting"
	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/pipeline"
	"example.com/hoptable/table/internal/container"
)

const (
	// A node stays if it has more than maxDegree edges on one side, or a neighbour is
	// crowded. Social graphs have such nodes, and need no contraction.
	maxDegree = 32
	crowded   = 64
	// The contraction ends once a round takes fewer than one node in this many.
	thinRound = 50
)

// What taking out a node costs.
const (
	shortcutCost = 100       // for each shortcut, over the edges that go
	levelCost    = 15        // for each level
	stays        = 1<<10 - 1 // of a node that must not go
)

// A contraction takes nodes out of a graph in rounds, and keeps the distances among
// the rest by a shortcut wherever the way through a node may have been the only
// shortest (Geisberger et al., 2008).
//
// Each round makes a new graph, whose nodes are numbered from 0 again. Nothing changes
// while the jobs search it, so the result does not depend on their number.
type contraction struct {
	outline *graph.Outline
	sides   []side
	graphs  [2]*graph.Graph // of the nodes that are left, by side
	left    []remnant       // by node of those
	rounds  []removal
	bar     int16 // the highest cost that the last round allowed

	witnesses []*witness // one for each job, made when first needed
}

// A remnant is a node that is not yet out.
type remnant struct {
	position int32
	cost     int16 // of taking it out
	level    uint8 // the most ways in a row that lead up to it
	known    bool  // its edges are as they were when its cost was found
	going    bool  // it is of this round
}

func newContraction(g *graph.Graph, outline *graph.Outline, jobs int) *contraction {
	c := &contraction{outline: outline, sides: sides(outline), left: make([]remnant, g.Nodes())}
	c.witnesses = make([]*witness, pipeline.Jobs(jobs))
	for v := range c.left {
		c.left[v].position = int32(v)
	}
	c.graphs[from] = g
	c.rebuild(nil) // without loops, and with weights
	return c
}

// run takes out nodes until no more than goal are left, or the rest are too costly.
func (c *contraction) run(ctx context.Context, goal int, report func()) error {
	for len(c.left) > goal {
		if err := c.price(ctx); err != nil {
			return err
		}
		going := c.choose()
		if len(going)*thinRound < len(c.left) {
			break
		}
		shortcuts := make([][]graph.Edge, container.CeilDiv(len(going), witnessChunk))
		err := c.share(ctx, len(going), func(w *witness, i int) {
			shortcuts[i/witnessChunk] = append(shortcuts[i/witnessChunk], w.shortcuts(going[i])...)
		})
		if err != nil {
			return err
		}
		c.record(going)
		c.rebuild(shortcuts)
		report()
	}
	c.witnesses = nil
	return nil
}

// witnessChunk is how many items in a row go to one job.
const witnessChunk = 128

func (c *contraction) share(ctx context.Context, n int, work func(w *witness, i int)) error {
	return pipeline.For(ctx, len(c.witnesses), container.CeilDiv(n, witnessChunk), func(job, chunk int) error {
		if c.witnesses[job] == nil {
			c.witnesses[job] = &witness{contraction: c, best: make([]uint64, len(c.left))}
		}
		for i := chunk * witnessChunk; i < min((chunk+1)*witnessChunk, n); i++ {
			work(c.witnesses[job], i)
		}
		return nil
	})
}

// price finds what each node costs: mostly the shortcuts that it would add for each
// edge that it takes away. That keeps the nodes of through roads, and the graph
// sparse. Its level counts too, which spreads the rounds evenly and keeps labels short.
func (c *contraction) price(ctx context.Context) error {
	return c.share(ctx, len(c.left), func(w *witness, i int) {
		v, node := int32(i), &c.left[i]
		// A node that cost far too much is looked at only in every third round.
		if node.known || node.cost > c.bar+shortcutCost/4 && (i+len(c.rounds))%3 != 0 {
			return
		}
		node.known, node.cost = true, stays
		edges := 0
		for _, s := range c.sides {
			neighbours, opposite := c.graphs[s].From(v), c.graphs[s.opposite(c.sides)]
			isCrowded := func(u int32) bool { return len(opposite.From(u)) > crowded }
			if len(neighbours) > maxDegree || slices.ContainsFunc(neighbours, isCrowded) {
				return
			}
			edges += len(neighbours)
		}
		node.cost = int16(min(shortcutCost*len(w.shortcuts(v))/(edges+1)+levelCost*int(node.level), stays-1))
	})
}

// choose returns the nodes of the next round, in rising order.
func (c *contraction) choose() (going []int32) {
	cheap := len(c.left) / 4 // the nodes that are chosen among
	if !c.outline.Weighted { // many cost the same, and fewer rounds do as well
		cheap *= 2
	}
	order := counting.Order(len(c.left), stays+1, func(v int) int { return int(c.left[v].cost) })
	c.bar = c.left[order[cheap]].cost
	for _, v := range order[:cheap+1] {
		if c.left[v].cost == stays {
			break
		}
		if !c.left[v].known { // a neighbour is going, or its cost is out of date
			continue
		}
		c.left[v].going = true
		for _, s := range c.sides {
			for _, u := range c.graphs[s].From(v) {
				c.left[u].known = false
				c.left[u].level = max(c.left[u].level, min(c.left[v].level, 254)+1)
			}
		}
	}
	for v, node := range c.left {
		if node.going {
			going = append(going, int32(v))
		}
	}
	return going
}
