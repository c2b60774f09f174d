package labels

import (
	"cmp"
	"context"
	"slices"

	"example.com/hoptable/internal/pipeline"
)

// A core is the graph that a contraction leaves, with nodes numbered from 0.
//
// Searches run in parallel only in batches that do not depend on the number of
// jobs, and see only the labels of earlier batches. So the labels do not either.
type core struct {
	nodes []int32 // in the whole graph
	links [][]link
	sides []side

	hubs      []int32      // the nodes that have been searched from, by rank
	labels    [2][][]entry // by side and node; a hub is a rank
	entries   int64
	searchers []*searcher // one for each job, made when first needed
}

func newCore(c *contraction, sides []side, jobs int) *core {
	k := &core{nodes: c.core, links: make([][]link, len(c.core)), sides: sides, searchers: make([]*searcher, pipeline.Jobs(jobs))}
	numbers, size := make([]int32, len(c.links)), 0
	for i, v := range c.core {
		numbers[v], size = int32(i), size+len(c.links[v])
	}
	all := make([]link, 0, size)
	for i, v := range c.core {
		for _, l := range c.links[v] {
			all = append(all, link{numbers[l.node], l.cost})
		}
		k.links[i], c.links[v] = all[len(all)-len(c.links[v]):], nil
	}
	for _, s := range sides {
		k.labels[s] = make([][]entry, len(k.nodes))
	}
	return k
}

// searchAll returns the tree of each root.
func (c *core) searchAll(ctx context.Context, roots []root) ([][]visit, error) {
	trees := make([][]visit, len(roots))
	return trees, pipeline.For(ctx, len(c.searchers), len(roots), func(job, i int) (err error) {
		if c.searchers[job] == nil {
			c.searchers[job] = c.newSearcher()
		}
		trees[i], err = c.searchers[job].search(ctx, roots[i])
		return err
	})
}

// label orders the nodes and labels them. After each batch it tells watch the
// entries that a hub of that batch added, on average.
func (c *core) label(ctx context.Context, watch func(reach float64) error) error {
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
			if err := watch(float64(c.entries-before) / float64(n)); err != nil {
				return err
			}
			next = next[n:]
		}
	}
	return nil
}

// addHubs searches from some nodes at once. It then adds each to the labels, but
// not where an earlier one of them turns out to cover the pair.
func (c *core) addHubs(ctx context.Context, nodes []int32) error {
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
	recent := func(label []entry, end uint32) []entry { // its hubs of rank first..end-1
		if n := len(label); n > 0 && label[n-1].hub == end {
			label = label[:n-1]
		}
		i := len(label)
		for i > 0 && label[i-1].hub >= first {
			i--
		}
		return label[i:]
	}
	spread := newSpread(len(nodes))
	for i, r := range roots {
		rank, others := first+uint32(i/len(c.sides)), c.labels[r.side.opposite(c.sides)]
		own := recent(c.labels[r.side][r.node], rank)
		for _, e := range own {
			spread[e.hub-first] = e.distance
		}
		for _, v := range trees[i] {
			covers := func(e entry) bool { return spread[e.hub-first]+e.distance <= v.distance }
			if len(own) == 0 || !slices.ContainsFunc(recent(others[v.node], rank), covers) {
				others[v.node] = append(others[v.node], entry{rank, v.distance})
				c.entries++
			}
		}
		for _, e := range own {
			spread[e.hub-first] = far
		}
	}
	c.hubs = append(c.hubs, nodes...)
	return nil
}

// export gives the labels to the whole graph, where a hub is a node, and a label
// is sorted and has its own node in it.
func (c *core) export(ctx context.Context, labels [2][][]entry) error {
	return pipeline.For(ctx, len(c.searchers), len(c.nodes), func(_, i int) error {
		for _, s := range c.sides {
			label, self := c.labels[s][i], entry{uint32(c.nodes[i]), 0}
			for j, e := range label {
				label[j].hub = uint32(c.nodes[c.hubs[e.hub]])
			}
			if !slices.Contains(label, self) { // a free cycle through an earlier hub covered it
				label = append(label, self)
			}
			slices.SortFunc(label, func(a, b entry) int { return cmp.Compare(a.hub, b.hub) })
			labels[s][self.hub] = label
		}
		return nil
	})
}
