package labels

import (
	"cmp"
	"context"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/simd"
	"example.com/hoptable/table/internal/container"
)

// groupSize is how many pairs wait for their labels together.
const groupSize = 128

// Lookup answers pairs. None is ever absent.
func (t *Table) Lookup(ctx context.Context, pairs []container.Pair, out []bfs.Distance) (absent int, err error) {
	const few = 16
	switch {
	case len(pairs) < few+t.space.Len()/bfs.PieceLen: // not worth the whole numbering
		for i := 0; i < len(pairs) && err == nil; i++ {
			out[i], err = t.Distance(ctx, pairs[i])
		}
		return 0, cmp.Or(err, ctx.Err())
	case t.cache.Tight() && len(pairs) >= t.pages()/2:
		if arena := t.opts.CacheBytes / 4 * 3; t.cache.Reserve(arena) {
			defer t.cache.Unreserve(arena)
			return 0, t.lookupInRounds(ctx, pairs, out, arena)
		}
	}
	places, err := t.file.Numbering.Places()
	size := groupSize
	if t.cache.Tight() { // a group's pages cannot be dropped until it is done
		size = 2
	}
	for len(pairs) > 0 && err == nil {
		n := min(len(pairs), size)
		err = cmp.Or(ctx.Err(), t.lookupGroup(places, pairs[:n], out))
		pairs, out = pairs[n:], out[n:]
	}
	return 0, err
}

// lookupGroup takes all pairs through one stage before the next. Nearly every
// load misses the processor's cache, and this way the misses overlap.
func (t *Table) lookupGroup(places *container.Places, pairs []container.Pair, out []bfs.Distance) (err error) {
	var positions [2 * groupSize]int32
	for i, p := range pairs {
		if !t.space.Contains(p.Source) || !t.space.Contains(p.Target) {
			return p.Check(t.space)
		}
		positions[2*i], positions[2*i+1] = places.Position(p.Source), places.Position(p.Target)
	}
	var pages [2 * groupSize]*container.Page[page]
	defer func() {
		for _, p := range pages[:2*len(pairs)] {
			t.cache.Release(p)
		}
	}()
	for i, position := range positions[:2*len(pairs)] {
		if pages[i], err = t.cache.Get(container.Array(side(i)&t.targets), int(position>>t.pageBits)); err != nil {
			return err
		}
	}
	var labels [2 * groupSize]simd.Label
	for i, position := range positions[:2*len(pairs)] {
		labels[i] = pages[i].Content.label(t.within(position))
	}
	return t.meetAll(labels[:2*len(pairs)], out)
}

// meetAll answers pairs of labels, each a source's and then a target's.
func (t *Table) meetAll(labels []simd.Label, out []bfs.Distance) (err error) {
	const ahead = 8 // labels; more at once than this and the processor drops some
	simd.Warm(labels[:min(ahead, len(labels))])
	for i := 0; i < len(labels) && err == nil; i += 2 {
		if i+ahead < len(labels) {
			simd.Warm(labels[i+ahead:][:2])
		}
		out[i/2], err = t.meet(&labels[i], &labels[i+1])
	}
	return err
}
