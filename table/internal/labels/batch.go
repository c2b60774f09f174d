package labels

import (
	"cmp"
	"context"

	"example.com/hoptable/internal/cache"
	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/simd"
	"example.com/hoptable/internal/space"
	"example.com/hoptable/table/internal/container"
)

// groupSize is how many pairs wait for their labels together.
const groupSize = 128

// Lookup answers pairs. None is ever missing.
func (t *Table) Lookup(ctx context.Context, pairs container.Pairs, out []graph.Weight) (missing int, err error) {
	const few = 16
	switch {
	case len(pairs.List) < few+t.outline.Nodes/space.PieceLen: // not worth the whole numbering
		for i := 0; i < len(pairs.List) && err == nil; i++ {
			source, target := pairs.At(i)
			out[i], err = t.Distance(ctx, source, target)
		}
		return 0, cmp.Or(err, ctx.Err())
	case t.partial:
		return 0, t.lookupAsTrips(ctx, pairs, out)
	case t.wide:
		return 0, lookup[uint64](ctx, t, pairs, out)
	default:
		return 0, lookup[uint32](ctx, t, pairs, out)
	}
}

func (t *Table) lookupAsTrips(ctx context.Context, pairs container.Pairs, out []graph.Weight) error {
	var sources, targets graph.Places
	for i := range pairs.List {
		source, target := pairs.At(i)
		if t.outside(source, target) {
			return container.ErrOutside
		}
		sources.Add(graph.End{Node: source})
		targets.Add(graph.End{Node: target})
	}
	err := t.Trips(ctx, &sources, &targets, out)
	for i := 0; i < len(pairs.List) && err == nil; i++ {
		out[i], err = t.checked(out[i])
	}
	return err
}

func lookup[D distance](ctx context.Context, t *Table, pairs container.Pairs, out []graph.Weight) error {
	numbering, err := t.file.Numbering.Whole()
	if err != nil {
		return err
	}
	size := groupSize
	if t.tight {
		arena := t.opts.CacheBytes / 4 * 3
		if len(pairs.List) >= t.main.pages()/2 && t.file.Cache.Reserve(arena) {
			defer t.file.Cache.Unreserve(arena)
			return lookupInRounds[D](ctx, t, numbering, pairs, out, arena)
		}
		size = 2 // a group's pages cannot be dropped until it is done
	}
	for len(pairs.List) > 0 && err == nil {
		n := min(len(pairs.List), size)
		err = cmp.Or(ctx.Err(), lookupGroup[D](t, numbering, pairs, out[:n]))
		pairs.List, out = pairs.List[n:], out[n:]
	}
	return err
}

// lookupGroup takes as many pairs as out has room for, all through one stage before the
// next. Nearly every load misses the processor's cache, and so the misses overlap.
func lookupGroup[D distance](
	t *Table, numbering *container.Positions, pairs container.Pairs, out []graph.Weight,
) (err error) {
	var positions [2 * groupSize]int32
	for i := range out {
		source, target := pairs.At(i)
		if t.outside(source, target) {
			return container.ErrOutside
		}
		positions[2*i], positions[2*i+1] = numbering.Position(source), numbering.Position(target)
	}
	var pages [2 * groupSize]*cache.Page[page]
	defer func() {
		for _, p := range pages[:2*len(out)] {
			p.Release()
		}
	}()
	for i, position := range positions[:2*len(out)] {
		pages[i], err = t.store.pageAt(side(i)&t.targets, position)
		if err != nil {
			return err
		}
	}
	var bounds [2 * groupSize][2]uint32
	for i, position := range positions[:2*len(out)] {
		bounds[i] = [2]uint32(pages[i].Content.starts[t.main.within(position):])
	}
	var labels [2 * groupSize]simd.Label[D]
	for i, bound := range bounds[:2*len(out)] {
		all := entries[D](&pages[i].Content)
		labels[i].Hubs, labels[i].Distances = all.Hubs[bound[0]:bound[1]], all.Distances[bound[0]:bound[1]]
	}
	return meetAll(t, labels[:2*len(out)], out)
}

// meetAll answers pairs of labels, each a source's and then a target's.
func meetAll[D distance](t *Table, labels []simd.Label[D], out []graph.Weight) (err error) {
	const ahead = 8 // labels; more at once than this and the processor drops some
	simd.Warm(labels[:min(ahead, len(labels))])
	for i := 0; i < len(labels) && err == nil; i += 2 {
		if i+ahead < len(labels) {
			simd.Warm(labels[i+ahead:][:2])
		}
		out[i/2], err = t.checked(meet(&labels[i], &labels[i+1]))
	}
	return err
}
