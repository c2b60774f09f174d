package labels

import (
	"cmp"
	"context"
	"slices"

	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/pipeline"
	"example.com/hoptable/table/internal/labels/hierarchy"
)

// A core is the graph that a contraction leaves, with nodes numbered from 0. It is
// labelled by pruned landmark labelling (Akiba, Iwata and Yoshida, 2013).
//
// Searches run in parallel only in batches that do not depend on the number of
// jobs, and see only the labels of earlier batches. So the labels do not either.
type core[D distance] struct {
	nodes  []int32         // in the whole graph
	graphs [2]*graph.Graph // by side
	sides  []side

	hubs      []int32         // the nodes that have been searched from, by rank
	labels    [2][][]entry[D] // by side and node; a hub is a rank
	entries   int64
	searchers []*searcher[D] // one for each job, made when first needed
}

func newCore[D distance](h *hierarchy.Hierarchy, sides []side, jobs int) *core[D] {
	c := &core[D]{nodes: h.Core, graphs: h.CoreGraphs, sides: sides}
	c.searchers = make([]*searcher[D], pipeline.Jobs(jobs))
	for _, s := range c.sides {
		c.labels[s] = make([][]entry[D], len(c.nodes))
	}
	return c
}

// searchAll returns the tree of each root.
func (c *core[D]) searchAll(ctx context.Context, roots []root) ([][]visit[D], error) {
	trees := make([][]visit[D], len(roots))
	return trees, pipeline.For(ctx, len(c.searchers), len(roots), func(job, i int) (err error) {
		if c.searchers[job] == nil {
			c.searchers[job] = c.newSearcher()
		}
		trees[i], err = c.searchers[job].search(ctx, roots[i])
		return err
	})
}

// label orders the nodes and labels them. After each batch it tells watch the hubs
// and entries so far, and the entries that a hub of that batch added, on average.
func (c *core[D]) label(ctx context.Context, watch func(hubs int, entries int64, gain float64) error) error {
	for f := newForest(c); len(c.hubs) < len(c.nodes); {
		next, err := f.nextHubs(ctx)
		if err != nil {
			return err
		}
		for len(next) > 0 {
			// The hubs of a batch cannot prune each other's searches, so it stays
			// small beside the hubs that can.
			n, before := min(len(next), 2+len(c.hubs)/16, 1024), c.entries
			if err := c.addHubs(ctx, next[:n]); err != nil {
				return err
			}
			if err := watch(len(c.hubs), c.entries, float64(c.entries-before)/float64(n)); err != nil {
				return err
			}
			next = next[n:]
		}
	}
	return nil
}

// addHubs searches from some nodes at once. It then adds each to the labels, but
// not where an earlier one of them turns out to cover the pair.
func (c *core[D]) addHubs(ctx context.Context, nodes []int32) error {
	var roots []root
	for _, v := range nodes {
		for _, s := range c.sides {
			roots = append(roots, root{v, s})
		}
	}
	trees, err := c.searchAll(ctx, roots)
	if err != nil {
		return err
	}
	first := uint32(len(c.hubs))
	spread := newSpread[D](len(nodes))
	for i, r := range roots {
		rank, others := first+uint32(i/len(c.sides)), c.labels[r.side.opposite(c.sides)]
		own := ofBatch(c.labels[r.side][r.node], first, rank)
		for _, e := range own {
			spread[e.hub-first] = e.distance
		}
		for _, v := range trees[i] {
			covers := func(e entry[D]) bool { return spread[e.hub-first]+e.distance <= v.distance }
			if len(own) == 0 || !slices.ContainsFunc(ofBatch(others[v.node], first, rank), covers) {
				others[v.node] = append(others[v.node], entry[D]{rank, v.distance})
				c.entries++
			}
		}
		for _, e := range own {
			spread[e.hub-first] = far[D]()
		}
	}
	c.hubs = append(c.hubs, nodes...)
	return nil
}

// ofBatch returns the hubs of a label whose ranks are first to end-1. None is above end.
func ofBatch[D distance](label []entry[D], first, end uint32) []entry[D] {
	if n := len(label); n > 0 && label[n-1].hub == end {
		label = label[:n-1]
	}
	i := len(label)
	for i > 0 && label[i-1].hub >= first {
		i--
	}
	return label[i:]
}

// finish turns each hub from a rank into an id, and gives each label its own node.
func (c *core[D]) finish(ctx context.Context, ids numbering) error {
	return pipeline.For(ctx, len(c.searchers), len(c.nodes), func(_, i int) error {
		for _, s := range c.sides {
			label, self := c.labels[s][i], entry[D]{ids.of(c.nodes[i]), 0}
			for j, e := range label {
				label[j].hub = ids.of(c.nodes[c.hubs[e.hub]])
			}
			if !slices.Contains(label, self) { // a free cycle through an earlier hub covered it
				label = append(label, self)
			}
			slices.SortFunc(label, func(a, b entry[D]) int { return cmp.Compare(a.hub, b.hub) })
			c.labels[s][i] = label
		}
		return nil
	})
}
