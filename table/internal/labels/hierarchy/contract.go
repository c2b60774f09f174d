package hierarchy

import (
	"context"
	"slices"

	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/pipeline"
)

// Options say how far to contract, and what to keep.
type Options struct {
	Core     int  // the contraction stops once no more nodes than this are left
	Middles  bool // keep what it takes to unpack a path: middle nodes, and the core's arcs
	Jobs     int
	Progress func(left int) // is told the nodes that are left after each round
}

// A contraction works in rounds. Nothing changes while the jobs search the overlays, so
// the result does not depend on their number.
type contraction struct {
	*Hierarchy
	outline  *graph.Outline
	overlays []*overlay // by direction; a symmetric graph has only the first
	left     []remnant  // by node of the overlays
	bar      int16      // the highest priority that the last round took

	searches []*witnessSearch // one for each job, made when first needed
}

// A remnant is a node that is not yet contracted.
type remnant struct {
	node     int32 // in the whole graph
	priority int16 // the lowest goes first
	level    uint8 // the most arcs in a row that lead up to it
	rated    bool  // its arcs are as they were when its priority was found
	chosen   bool  // for this round
}

// A shortcut is an arc with its tail.
type shortcut struct {
	tail int32
	Arc
}

// Contract contracts the nodes of a graph until few enough are left, or the rest are too costly.
func Contract(ctx context.Context, g *graph.Graph, outline *graph.Outline, opts Options) (*Hierarchy, error) {
	const thinRound = 50 // a round that takes less than one node in this many is not worth it
	c := newContraction(g, outline, opts)
	for len(c.left) > opts.Core {
		if err := c.rate(ctx); err != nil {
			return nil, err
		}
		round := c.choose()
		if int64(len(round))*thinRound < int64(len(c.left)) {
			break
		}
		if err := c.contract(ctx, round); err != nil {
			return nil, err
		}
		opts.Progress(len(c.left))
	}
	return c.Hierarchy, c.finish(ctx)
}

func newContraction(g *graph.Graph, outline *graph.Outline, opts Options) *contraction {
	c := &contraction{
		Hierarchy: &Hierarchy{alongBits: outline.AlongBits, middles: opts.Middles},
		outline:   outline,
		overlays:  []*overlay{overlayOf(g, graph.Forward, outline.Longest)},
		left:      make([]remnant, g.Nodes()),
		searches:  make([]*witnessSearch, pipeline.Jobs(opts.Jobs)),
	}
	c.addresses = make([]address, g.Nodes())
	if !outline.Symmetric {
		c.overlays = append(c.overlays, overlayOf(g, graph.Backward, outline.Longest))
	}
	for v := range c.left {
		c.left[v].node = int32(v)
	}
	return c
}

// opposite returns the overlay whose arcs run against those of another.
func (c *contraction) opposite(dir int) *overlay { return c.overlays[len(c.overlays)-1-dir] }

// chunkSize is how many nodes in a row go to one job.
const chunkSize = 128

func chunks(nodes int) int { return (nodes + chunkSize - 1) / chunkSize }

// inChunks divides 0..n-1 among the jobs.
func (c *contraction) inChunks(ctx context.Context, n int, work func(w *witnessSearch, first, end int)) error {
	return pipeline.For(ctx, len(c.searches), chunks(n), func(job, chunk int) error {
		if w := c.searches[job]; w == nil || len(w.tentative) > 2*len(c.left) {
			c.searches[job] = &witnessSearch{contraction: c, tentative: make([]uint64, len(c.left))}
		}
		work(c.searches[job], chunk*chunkSize, min((chunk+1)*chunkSize, n))
		return nil
	})
}

// contract takes the nodes of a round out of the overlays.
func (c *contraction) contract(ctx context.Context, round []int32) error {
	shortcuts := make([][]shortcut, chunks(len(round)))
	err := c.inChunks(ctx, len(round), func(w *witnessSearch, first, end int) {
		w.found = w.found[:0]
		for _, v := range round[first:end] {
			w.findShortcuts(v)
		}
		shortcuts[first/chunkSize] = slices.Clone(w.found)
	})
	if err != nil {
		return err
	}
	if err := c.keepArcs(ctx, round); err != nil {
		return err
	}
	c.Rounds = append(c.Rounds, c.describe(round))
	numbers := c.renumber()
	return pipeline.For(ctx, len(c.searches), len(c.overlays), func(_, dir int) error {
		c.overlays[dir].advance(numbers, c.group(shortcuts, len(numbers), graph.Direction(dir)))
		return nil
	})
}

func (c *contraction) describe(nodes []int32) Round {
	r := Round{Nodes: make([]int32, len(nodes))}
	for i, v := range nodes {
		r.Nodes[i] = c.left[v].node
		for _, o := range c.overlays {
			for _, arc := range o.of(v) {
				r.Arcs++
				r.Heaviest = max(r.Heaviest, arc.Weight)
			}
		}
	}
	return r
}

// keepArcs puts the arcs that some nodes have now into the hierarchy.
func (c *contraction) keepArcs(ctx context.Context, nodes []int32) error {
	firstBlock := len(c.blocks)
	c.blocks = append(c.blocks, make([][]byte, chunks(len(nodes)))...)
	return c.inChunks(ctx, len(nodes), func(w *witnessSearch, first, end int) {
		block := firstBlock + first/chunkSize
		w.block = w.block[:0]
		for _, v := range nodes[first:end] {
			node := c.left[v].node
			c.addresses[node] = address{uint32(block), uint32(len(w.block))}
			for _, o := range c.overlays {
				w.arcs = append(w.arcs[:0], o.of(v)...)
				for i, arc := range w.arcs {
					w.arcs[i].Head = c.left[arc.Head].node
				}
				w.block = c.appendArcs(w.block, node, w.arcs)
			}
		}
		c.blocks[block] = slices.Clone(w.block)
	})
}

// renumber forgets the chosen nodes, and returns the new number of each node.
func (c *contraction) renumber() []int32 {
	numbers, kept := make([]int32, len(c.left)), c.left[:0]
	for v, node := range c.left {
		numbers[v] = gone
		if !node.chosen {
			numbers[v], kept = int32(len(kept)), append(kept, node)
		}
	}
	c.left = kept
	return numbers
}

// group returns some shortcuts as arcs in one direction.
func (c *contraction) group(shortcuts [][]shortcut, nodes int, dir graph.Direction) *overlay {
	return newOverlay(nodes, func(add func(int32, Arc)) {
		for _, chunk := range shortcuts {
			for _, s := range chunk {
				if s.Weight > c.outline.Longest {
					continue
				}
				if dir == graph.Forward {
					add(s.tail, s.Arc)
				}
				if dir == graph.Backward || c.outline.Symmetric {
					add(s.Head, Arc{s.tail, s.Middle, s.Weight})
				}
			}
		}
	})
}

// finish makes the core of the nodes that are left.
func (c *contraction) finish(ctx context.Context) error {
	all := make([]int32, len(c.left))
	for v, node := range c.left {
		all[v], c.Core = int32(v), append(c.Core, node.node)
	}
	for dir, o := range c.overlays {
		c.CoreGraphs[dir] = o.graph()
	}
	if !c.middles {
		return nil
	}
	return c.keepArcs(ctx, all)
}
