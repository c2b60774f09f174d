package labels

import (
	"context"
	"slices"

	"example.com/hoptable/internal/pipeline"
	"example.com/hoptable/table/internal/container"
	"example.com/hoptable/table/internal/labels/hierarchy"
)

// A labelling is the full labels of all nodes, or of the top nodes. It knows nodes and hubs
// by their ids.
type labelling[D distance] struct {
	*build
	ids     numbering
	labels  [2][][]entry[D] // by side and id, sorted by hub
	entries int64
}

// derive extends the labels of the core to the nodes of some rounds, which makes count in all.
//
// Every shortest path from a node to a higher one starts along one of its upward arcs, so
// its hubs are among those of the arcs' heads (Abraham, Delling, Goldberg and Werneck, 2012).
func (b builder[D]) derive(
	ctx context.Context, c *core[D], rounds []hierarchy.Round, ids numbering, count int,
) (*labelling[D], error) {
	if err := c.finish(ctx, ids); err != nil {
		return nil, err
	}
	l := &labelling[D]{build: b.build, ids: ids}
	for _, s := range b.sides {
		l.labels[s] = make([][]entry[D], count)
		for i, v := range c.nodes {
			l.labels[s][ids.of(v)] = c.labels[s][i]
		}
	}
	derivers := make([]deriver[D], pipeline.Jobs(b.job.Jobs))
	err := b.downward(ctx, rounds, func(job int, v int32, s side) {
		d := &derivers[job]
		if d.labelling == nil {
			d.labelling, d.spread = l, newSpread[D](count)
		}
		l.labels[s][ids.of(v)] = d.label(v, s)
	})
	for _, labels := range l.labels {
		for _, label := range labels {
			l.entries += int64(len(label))
		}
	}
	return l, err
}

// downward visits each side of the nodes of some rounds, from the last round to the first.
// The nodes of a round are visited in parallel.
func (b *build) downward(ctx context.Context, rounds []hierarchy.Round, visit func(job int, v int32, s side)) error {
	const chunk = 64
	done, all := 0, 0
	for _, round := range rounds {
		all += len(round.Nodes)
	}
	for _, round := range slices.Backward(rounds) {
		nodes := round.Nodes
		err := pipeline.For(ctx, b.job.Jobs, container.CeilDiv(len(nodes), chunk), func(job, i int) error {
			for _, v := range nodes[i*chunk : min((i+1)*chunk, len(nodes))] {
				for _, s := range b.sides {
					visit(job, v, s)
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
		done += len(nodes)
		b.progress.report(float64(done) / float64(all))
	}
	return nil
}

// A deriver is the scratch space of one job.
type deriver[D distance] struct {
	*labelling[D]
	spread      spread[D]
	arcs        []hierarchy.Arc
	found, next []candidate[D]
	kept        []entry[D]
	arena       arena[entry[D]]
	_           [64]byte // keeps jobs off each other's cache lines
}

// A candidate is a hub of some of the heads of a node's upward arcs.
type candidate[D distance] struct {
	entry[D]
	votes int32 // how many
}

func (d *deriver[D]) label(v int32, s side) []entry[D] {
	d.arcs, d.found = d.hierarchy.Arcs(d.arcs[:0], v, s.direction()), d.found[:0]
	for _, arc := range d.arcs {
		d.merge(d.labels[s][d.ids.of(arc.Head)], D(arc.Weight))
	}
	for _, c := range d.found {
		d.spread[c.hub] = c.distance
	}
	label, opposite := d.kept[:0], d.labels[s.opposite(d.sides)]
	for _, c := range d.found {
		// A higher hub on a path to this one would be on the path from a head too, so a hub
		// that all heads have needs no test.
		unanimous := int(c.votes) == len(d.arcs)
		if c.distance != far[D]() && (unanimous || !d.covered(c.entry, opposite[c.hub])) {
			label = append(label, c.entry)
		}
	}
	for _, c := range d.found {
		d.spread[c.hub] = far[D]()
	}
	self, at := entry[D]{hub: d.ids.of(v)}, len(label)
	for at > 0 && label[at-1].hub > self.hub {
		at--
	}
	d.kept = slices.Insert(label, at, self)
	return d.arena.keep(d.kept, 256)
}

// covered reports whether a shortest path to a hub has a higher one, given the hub's opposite label.
func (d *deriver[D]) covered(e entry[D], opposite []entry[D]) bool {
	d.spread[e.hub] = far[D]() // it must not cover itself
	covered := d.spread.covers(opposite, e.distance)
	d.spread[e.hub] = e.distance
	return covered
}

// merge adds the hubs of a head to those found.
func (d *deriver[D]) merge(label []entry[D], cost D) {
	found, next := d.found, d.next[:0]
	for _, e := range label {
		c := candidate[D]{entry[D]{e.hub, extend(e.distance, cost)}, 1}
		for ; len(found) > 0 && found[0].hub < e.hub; found = found[1:] {
			next = append(next, found[0])
		}
		if len(found) > 0 && found[0].hub == e.hub {
			c.distance = min(c.distance, found[0].distance)
			c.votes += found[0].votes
			found = found[1:]
		}
		next = append(next, c)
	}
	next = append(next, found...)
	d.found, d.next = next, d.found
}
