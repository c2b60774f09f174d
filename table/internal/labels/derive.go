package labels

import (
	"context"
	"slices"

	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/pipeline"
	"example.com/hoptable/table/internal/container"
)

// derive labels the nodes of the last round that has none. Every shortest path from
// one starts along one of its ways, so its hubs are among those of its neighbours
// (Abraham, Delling, Goldberg and Werneck, 2012).
func (b *builder[D]) derive(ctx context.Context) error {
	const chunk = 64
	last := len(b.rounds) - 1
	round := b.rounds[last]
	b.rounds = b.rounds[:last]
	err := pipeline.For(ctx, len(b.derivers), container.CeilDiv(len(round), chunk), func(job, part int) error {
		d := &b.derivers[job]
		if d.spread == nil {
			d.spread = newSpread[D](b.outline.Nodes)
		}
		for _, v := range round[part*chunk : min((part+1)*chunk, len(round))] {
			for _, s := range b.sides {
				b.labels[s][v] = d.label(v, b.ways[s], b.labels[s], b.labels[s.opposite(b.sides)])
			}
		}
		return nil
	})
	b.labelled += len(round)
	for _, s := range b.sides {
		for _, v := range round {
			b.entries += int64(len(b.labels[s][v]))
		}
	}
	return err
}

// A deriver is the scratch space of one job.
type deriver[D distance] struct {
	spread      spread[D]
	found, next []candidate[D]
	arena       []entry[D]
	_           [64]byte // keeps jobs off each other's cache lines
}

// A candidate is a hub of some of a node's neighbours.
type candidate[D distance] struct {
	entry[D]
	votes int32 // how many
}

func (d *deriver[D]) label(v int32, ways *graph.Graph, same, opposite [][]entry[D]) []entry[D] {
	d.found = d.found[:0]
	voters := int32(len(ways.From(v)))
	for id := ways.First[v]; id < ways.First[v+1]; id++ {
		d.merge(same[ways.Heads[id]], D(ways.Weights[id]))
	}
	if cap(d.arena)-len(d.arena) <= len(d.found) {
		d.arena = make([]entry[D], 0, max(min(2*cap(d.arena), 1<<17), len(d.found)+1))
	}
	for _, c := range d.found {
		d.spread[c.hub] = c.distance
	}
	label, self, placed := d.arena[len(d.arena):], entry[D]{uint32(v), 0}, false
	for _, c := range d.found {
		if !placed && c.hub > self.hub {
			label, placed = append(label, self), true
		}
		if c.distance == far[D]() {
			continue
		}
		// An earlier hub on the way to this one would be on the way from a
		// neighbour too, so one that all neighbours have needs no test.
		if c.votes < voters {
			d.spread[c.hub] = far[D]() // it must not cover itself
			covered := d.spread.covers(opposite[c.hub], c.distance)
			d.spread[c.hub] = c.distance
			if covered {
				continue
			}
		}
		label = append(label, c.entry)
	}
	if !placed {
		label = append(label, self)
	}
	for _, c := range d.found {
		d.spread[c.hub] = far[D]()
	}
	d.arena = d.arena[:len(d.arena)+len(label)]
	return slices.Clip(label)
}

// merge adds the hubs of a neighbour to those found.
func (d *deriver[D]) merge(label []entry[D], cost D) {
	found, next := d.found, d.next[:0]
	for _, e := range label {
		c := candidate[D]{entry[D]{e.hub, extend(e.distance, cost)}, 1}
		for ; len(found) > 0 && found[0].hub < e.hub; found = found[1:] {
			next = append(next, found[0])
		}
		if len(found) > 0 && found[0].hub == e.hub {
			c.distance, c.votes, found = min(c.distance, found[0].distance), found[0].votes+1, found[1:]
		}
		next = append(next, c)
	}
	next = append(next, found...)
	d.found, d.next = next, d.found
}
