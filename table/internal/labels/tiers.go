package labels

import (
	"context"
	"slices"

	"example.com/hoptable/internal/graph"
	"example.com/hoptable/table/internal/labels/hierarchy"
)

// A tierSize says where a tier of a partial table ends. It takes whole rounds of the hierarchy,
// from the last on, until both of these hold.
type tierSize struct {
	oneIn int // it and those above it have one node in so many
	arcs  int // the nodes of the next round have at most so many upward arcs on a side, on average
}

// tiers are the rounds of a hierarchy, by what their nodes get. The core is at the top.
type tiers struct{ bottom, local, top []hierarchy.Round }

func (b *build) cutTiers() tiers {
	rounds := b.hierarchy.Rounds
	cut, taken := len(rounds), len(b.hierarchy.Core)
	take := func(size tierSize) []hierarchy.Round {
		end := cut
		for ; cut > 0; cut-- {
			next := rounds[cut-1]
			sparse := next.Arcs <= int64(size.arcs*len(b.sides))*int64(len(next.Nodes))
			if sparse && taken >= b.outline.Nodes/size.oneIn {
				break
			}
			taken += len(next.Nodes)
		}
		return rounds[cut:end]
	}
	var t tiers
	t.top = take(b.topTier)
	t.local = take(b.localTier)
	t.bottom = rounds[:cut]
	return t
}

// nodesOf returns the nodes of some rounds and some more, in rising order.
func nodesOf(rounds []hierarchy.Round, more []int32) []int32 {
	nodes := slices.Clone(more)
	for _, round := range rounds {
		nodes = append(nodes, round.Nodes...)
	}
	slices.Sort(nodes)
	return nodes
}

func arcsOf(rounds []hierarchy.Round) (arcs int64) {
	for _, round := range rounds {
		arcs += round.Arcs
	}
	return arcs
}

// A numbering gives dense ids to the nodes that have labels, by position. If it is nil,
// every node has a label, and its position for an id.
type numbering []uint32

// noID is the id of a node without a label.
const noID = ^uint32(0)

func (n numbering) of(position int32) uint32 {
	if n == nil {
		return uint32(position)
	}
	return n[position]
}

// assign gives some nodes the ids from first on.
func (n numbering) assign(nodes []int32, first int) {
	for i, v := range nodes {
		n[v] = uint32(first + i)
	}
}

func (b builder[D]) writePartial(ctx context.Context, c *core[D]) error {
	b.hasTop = true
	tiers := b.cutTiers()
	b.topNodes = nodesOf(tiers.top, b.hierarchy.Core)
	ids := slices.Repeat(numbering{noID}, b.outline.Nodes)
	ids.assign(b.topNodes, 0)
	b.progress.begin(0.05)
	top, err := b.derive(ctx, c, tiers.top, ids, len(b.topNodes))
	if err != nil {
		return err
	}
	b.longest = boundDistances(b.build, top)
	if err := b.writeTop(ctx, top); err != nil {
		return err
	}
	b.progress.begin(0.5)
	local, err := b.deriveLocal(ctx, tiers.local, ids, top)
	if err != nil {
		return err
	}
	if err := b.writeShortcuts(ctx, local.distance); err != nil {
		return err
	}
	b.progress.begin(1)
	b.main = b.newVolume(mainSections, b.outline.Nodes, b.outline.Nodes+len(b.topNodes))
	return b.writeVolume(ctx, b.main, local.entries+arcsOf(tiers.bottom), local.page)
}

func (b builder[D]) writeTop(ctx context.Context, top *labelling[D]) error {
	b.progress.begin(0.05)
	b.top = b.newVolume(topSections, len(b.topNodes), len(b.topNodes))
	return b.writeVolume(ctx, b.top, top.entries, func(s side, first, end int) *pageContent[D] {
		labels := top.labels[s][first:end]
		return &pageContent[D]{first: first, labels: labels, models: alikeModels(labels)}
	})
}

// boundDistances returns a weight that no shortest path exceeds. The outline's own bound may
// be too large for the quickest arithmetic. A path takes at most one arc of each round on
// either side of its hub, which is in two top labels at best.
func boundDistances[D distance](b *build, top *labelling[D]) graph.Weight {
	var half graph.Weight
	for _, labels := range top.labels {
		for _, label := range labels {
			for _, e := range label {
				half = max(half, graph.Weight(e.distance))
			}
		}
	}
	for _, round := range b.hierarchy.Rounds {
		half = graph.Add(half, round.Heaviest)
	}
	return min(b.outline.Longest, graph.Add(half, half))
}
