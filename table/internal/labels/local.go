package labels

import (
	"context"
	"slices"

	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/memory"
	"example.com/hoptable/internal/pipeline"
	"example.com/hoptable/table/internal/labels/hierarchy"
)

// localLabels are those of a partial table, during its build. The nodes of the local tier
// have the first ids, and the top nodes the rest, so a label ends with its access nodes. The
// local label of a top node has only itself, as its access node.
type localLabels[D distance] struct {
	*build
	top     *labelling[D]
	ids     numbering
	nodes   []int32            // of the local tier, by id
	labels  [2][][]packedEntry // by side and id, sorted by hub
	entries int64
}

// A packedEntry is an entry in 12 bytes, where alignment would give a wide one 16.
type packedEntry struct{ hub, low, high uint32 }

func pack(hub uint32, d uint64) packedEntry { return packedEntry{hub, uint32(d), uint32(d >> 32)} }

func (e packedEntry) distance() uint64 { return uint64(e.high)<<32 | uint64(e.low) }

// deriveLocal labels the nodes of some rounds, which lie just below the top. It takes over ids.
func (b builder[D]) deriveLocal(
	ctx context.Context, rounds []hierarchy.Round, ids numbering, top *labelling[D],
) (*localLabels[D], error) {
	const leastBytes = 200 // of a label
	l := &localLabels[D]{build: b.build, top: top, ids: ids, nodes: nodesOf(rounds, nil)}
	if err := memory.Check(leastBytes*int64(len(b.sides))*int64(len(l.nodes)), "the next labels"); err != nil {
		return nil, err
	}
	ids.assign(l.nodes, 0)
	ids.assign(b.topNodes, len(l.nodes))
	count := len(l.nodes) + len(b.topNodes)
	for _, s := range b.sides {
		l.labels[s] = make([][]packedEntry, count)
		for id := len(l.nodes); id < count; id++ {
			l.labels[s][id] = []packedEntry{{hub: uint32(id)}}
		}
	}
	derivers := make([]localDeriver[D], pipeline.Jobs(b.job.Jobs))
	err := b.downward(ctx, rounds, func(job int, v int32, s side) {
		d := &derivers[job]
		if d.localLabels == nil {
			d.localLabels, d.spread = l, newSpread[D](count)
		}
		l.labels[s][ids[v]] = d.label(v, s)
	})
	for _, labels := range l.labels {
		for _, label := range labels {
			l.entries += int64(len(label))
		}
	}
	return l, err
}

// A localDeriver is the scratch space of one job.
type localDeriver[D distance] struct {
	*localLabels[D]
	spread spread[D] // by id
	arcs   []hierarchy.Arc
	hubs   []uint32   // the candidates below the top
	access []entry[D] // the candidates at the top, by their index there
	kept   []packedEntry
	arena  arena[packedEntry]
	_      [64]byte // keeps jobs off each other's cache lines
}

// label merges the labels at the heads of a node's upward arcs, and prunes the result.
func (d *localDeriver[D]) label(v int32, s side) []packedEntry {
	firstTop := uint32(len(d.nodes))
	d.mergeHeads(v, s)
	d.pruneAccess(s)
	label := d.kept[:0]
	label = append(label, packedEntry{hub: d.ids[v]})
	for _, hub := range d.hubs {
		if !d.covered(hub, s) {
			label = append(label, pack(hub, uint64(d.spread[hub])))
		}
	}
	for _, hub := range d.hubs {
		d.spread[hub] = far[D]()
	}
	for _, a := range d.access {
		d.spread[firstTop:].unset(d.top.labels[s][a.hub])
		label = append(label, pack(firstTop+a.hub, uint64(a.distance)))
	}
	slices.SortFunc(label, func(a, b packedEntry) int { return int(a.hub) - int(b.hub) })
	d.kept = label
	return d.arena.keep(label, 256)
}

// mergeHeads finds the candidates. It leaves the distances of those below the top in the spread.
func (d *localDeriver[D]) mergeHeads(v int32, s side) {
	firstTop := uint32(len(d.nodes))
	d.arcs, d.hubs, d.access = d.hierarchy.Arcs(d.arcs[:0], v, s.direction()), d.hubs[:0], d.access[:0]
	for _, arc := range d.arcs {
		for _, e := range d.labels[s][d.ids[arc.Head]] {
			before, now := d.spread[e.hub], extend(D(e.distance()), D(arc.Weight))
			d.spread[e.hub] = min(before, now)
			if before == far[D]() && now != far[D]() {
				d.hubs = append(d.hubs, e.hub)
			}
		}
	}
	local := d.hubs[:0]
	for _, hub := range d.hubs {
		if hub < firstTop {
			local = append(local, hub)
			continue
		}
		d.access = append(d.access, entry[D]{hub - firstTop, d.spread[hub]})
		d.spread[hub] = far[D]()
	}
	d.hubs = local
}

// pruneAccess drops each access node to which a nearer one gives a path that is as short. It
// leaves the labels of the others in the spread.
func (d *localDeriver[D]) pruneAccess(s side) {
	slices.SortFunc(d.access, byDistance)
	topHubs, kept := d.spread[len(d.nodes):], d.access[:0]
	for _, a := range d.access {
		if !topHubs.covers(d.top.labels[s.opposite(d.sides)][a.hub], a.distance) {
			topHubs.lower(d.top.labels[s][a.hub], a.distance)
			kept = append(kept, a)
		}
	}
	d.access = kept
}

// covered reports whether a path through a higher node is known that is as short as the
// path to a hub. It misses a few, which only makes the label longer.
func (d *localDeriver[D]) covered(hub uint32, s side) bool {
	distance := d.spread[hub]
	for _, e := range d.labels[s.opposite(d.sides)][hub] {
		if d.spread[e.hub]+D(e.distance()) <= distance && e.hub != hub {
			return true
		}
	}
	return false
}

// page returns the local labels of some positions, and the upward arcs of those that have none.
func (l *localLabels[D]) page(s side, first, end int) *pageContent[D] {
	p := &pageContent[D]{first: first, labels: make([][]entry[D], end-first), arcs: make([][]hierarchy.Arc, end-first)}
	arcs := make([]hierarchy.Arc, 0, 3*(end-first))
	for i, id := range l.ids[first:end] {
		if id == noID {
			start := len(arcs)
			arcs = l.hierarchy.Arcs(arcs, int32(first+i), s.direction())
			p.arcs[i] = arcs[start:]
			continue
		}
		p.labels[i] = make([]entry[D], len(l.labels[s][id]))
		for k, e := range l.labels[s][id] {
			p.labels[i][k] = entry[D]{l.storedHub(e.hub), D(e.distance())}
		}
	}
	p.models = alikeModels(p.labels)
	return p
}

// distance returns that of a hub in the label of a node, or 0 if the label lacks the hub. Both
// are positions. It reports false if the node has no label.
func (l *localLabels[D]) distance(s side, v, hub int32) (d graph.Weight, labelled bool) {
	if l.ids[v] == noID {
		return 0, false
	}
	label := l.labels[s][l.ids[v]]
	if i := slices.IndexFunc(label, func(e packedEntry) bool { return e.hub == l.ids[hub] }); i >= 0 {
		d = graph.Weight(label[i].distance())
	}
	return d, true
}

// storedHub returns what a file has for an id: a position, or the index of a top node counted
// on from the last position.
func (l *localLabels[D]) storedHub(id uint32) uint32 {
	if int(id) < len(l.nodes) {
		return uint32(l.nodes[id])
	}
	return uint32(l.outline.Nodes + int(id) - len(l.nodes))
}
