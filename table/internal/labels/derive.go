package labels

import (
	"context"
	"slices"

	"example.com/hoptable/internal/pipeline"
)

// derive labels the nodes that were taken out, last first. Every shortest path
// from one starts along a link that it had then, so its hubs are among those of
// its neighbours (Abraham, Delling, Goldberg and Werneck, 2012).
func (b *builder) derive(ctx context.Context, c *contraction, done func(nodes int)) error {
	const chunk = 64
	derivers := make([]deriver, pipeline.Jobs(b.job.Jobs))
	for _, round := range slices.Backward(c.rounds) {
		err := pipeline.For(ctx, len(derivers), (len(round)+chunk-1)/chunk, func(job, i int) (err error) {
			d := &derivers[job]
			if d.spread == nil {
				d.spread = newSpread(len(c.links))
			}
			for _, v := range round[i*chunk : min((i+1)*chunk, len(round))] {
				for _, s := range b.sides {
					if b.labels[s][v], err = d.label(v, c.links[v], s, b.labels[s], b.labels[s.opposite(b.sides)]); err != nil {
						return err
					}
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
		done(len(round))
	}
	return nil
}

// A deriver is the scratch space of one job.
type deriver struct {
	spread      spread
	found, next []candidate
	arena       []entry
	_           [64]byte // keeps jobs off each other's cache lines
}

// A candidate is a hub of some of a node's neighbours.
type candidate struct {
	entry
	votes int32 // how many
}

func (d *deriver) label(v int32, links []link, s side, same, opposite [][]entry) ([]entry, error) {
	d.found = d.found[:0]
	voters := int32(0)
	for _, l := range links {
		if l.cost[s] != none {
			d.merge(same[l.node], l.cost[s])
			voters++
		}
	}
	if cap(d.arena)-len(d.arena) <= len(d.found) {
		d.arena = make([]entry, 0, max(min(2*cap(d.arena), 1<<17), len(d.found)+1))
	}
	for _, c := range d.found {
		d.spread[c.hub] = c.distance
	}
	label, self, placed := d.arena[len(d.arena):], entry{uint32(v), 0}, false
	for _, c := range d.found {
		if !placed && c.hub > self.hub {
			label, placed = append(label, self), true
		}
		// An earlier hub on the way to this one would be on the way from a
		// neighbour too, so one that all neighbours have needs no test.
		if c.votes < voters {
			d.spread[c.hub] = far // it must not cover itself
			covered := d.spread.covers(opposite[c.hub], c.distance)
			if d.spread[c.hub] = c.distance; covered {
				continue
			}
		}
		if c.distance == far {
			return nil, errTooFar
		}
		label = append(label, c.entry)
	}
	if !placed {
		label = append(label, self)
	}
	for _, c := range d.found {
		d.spread[c.hub] = far
	}
	d.arena = d.arena[:len(d.arena)+len(label)]
	return slices.Clip(label), nil
}

// merge adds the hubs of a neighbour to those found.
func (d *deriver) merge(label []entry, cost uint32) {
	found, next := d.found, d.next[:0]
	for _, e := range label {
		c := candidate{entry{e.hub, min(e.distance+cost, far)}, 1}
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
