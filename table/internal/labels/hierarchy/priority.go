package hierarchy

import (
	"context"

	"example.com/hoptable/internal/counting"
)

// A node stays if it has more than maxDegree arcs in one direction, or a neighbour has more
// than crowded. Social graphs have such nodes, and need no contraction.
const (
	maxDegree = 32
	crowded   = 64
)

// The terms of a priority.
const (
	perShortcut = 100       // for each shortcut, over the arcs that go
	perLevel    = 15        // for each level
	stays       = 1<<10 - 1 // the priority of a node that must not be contracted
)

// rate finds the priority of the nodes whose arcs have changed.
func (c *contraction) rate(ctx context.Context) error {
	return c.inChunks(ctx, len(c.left), func(w *witnessSearch, first, end int) {
		for v := first; v < end; v++ {
			node := &c.left[v]
			// A node that missed the bar by far is looked at only in every third round.
			waits := node.priority > c.bar+perShortcut/4 && (v+len(c.Rounds))%3 != 0
			if !node.rated && !waits {
				node.rated, node.priority = true, c.priority(w, int32(v))
			}
		}
	})
}

// priority is mostly the edge quotient: the shortcuts that a node would add for each arc
// that it takes away. That keeps the nodes of through roads, and the graph sparse. Its level
// counts too, which spreads the rounds evenly and keeps labels short.
func (c *contraction) priority(w *witnessSearch, v int32) int16 {
	arcs := 0
	for dir, o := range c.overlays {
		if len(o.of(v)) > maxDegree {
			return stays
		}
		for _, arc := range o.of(v) {
			if len(c.opposite(dir).of(arc.Head)) > crowded {
				return stays
			}
		}
		arcs += len(o.of(v))
	}
	w.found = w.found[:0]
	w.findShortcuts(v)
	quotient := perShortcut * len(w.found) / (arcs + 1)
	return int16(min(quotient+perLevel*int(c.left[v].level), stays-1))
}

// choose returns the next round, in rising order: an independent set among the nodes of
// lowest priority.
func (c *contraction) choose() (round []int32) {
	last := len(c.left) / 4  // of the candidates
	if !c.outline.Weighted { // many have the same priority, and fewer rounds do as well
		last *= 2
	}
	order := counting.Order(len(c.left), stays+1, func(v int) int { return int(c.left[v].priority) })
	c.bar = c.left[order[last]].priority
	size := 0
	for _, v := range order[:last+1] {
		node := &c.left[v]
		if !node.rated || node.priority == stays { // the neighbours of a chosen node are not rated
			continue
		}
		node.chosen = true
		size++
		for _, o := range c.overlays {
			for _, arc := range o.of(v) {
				neighbour := &c.left[arc.Head]
				neighbour.rated = false
				neighbour.level = max(neighbour.level, min(node.level, 254)+1)
			}
		}
	}
	round = make([]int32, 0, size)
	for v, node := range c.left {
		if node.chosen {
			round = append(round, int32(v))
		}
	}
	return round
}
