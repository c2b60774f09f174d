package labels

import (
	"cmp"
	"context"
	"sync"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/simd"
	"example.com/hoptable/table/internal/container"
)

// A Table answers from an open file of labels. It is safe for concurrent use.
type Table struct {
	*header
	file    *container.File
	opts    container.Options
	summary container.Summary
	targets side // which label a target is known by
	cache   *container.Cache[page]
	slab    slab

	arenas, joiners sync.Pool
}

// Open reads the layout's part of a header.
func Open(f *container.File, opts container.Options) (*Table, error) {
	h, err := decodeHeader(f)
	if err != nil {
		return nil, f.Named(err)
	}
	t := &Table{header: h, file: f, opts: opts, summary: h.summarize(f.Summary(), int64(f.Totals[0]))}
	if h.space.Directed() {
		t.targets = to
	}
	t.cache = container.NewCache(f, t.summary.DecodedBytes, opts.CacheBytes, t.load)
	t.slab.left = t.summary.DecodedBytes / 4
	return t, nil
}

// Close frees what was decoded.
func (t *Table) Close() { t.cache.Close() }

// Summary describes the table.
func (t *Table) Summary() container.Summary { return t.summary }

// CheckPage decodes a page, and keeps nothing.
func (t *Table) CheckPage(a container.Array, number int) error {
	return t.decode(a, number, new(page))
}

// Has reports true: labels answer from every state.
func (t *Table) Has(bfs.State) bool { return true }

// Sources returns every state.
func (t *Table) Sources() ([]bfs.State, error) {
	sources := make([]bfs.State, t.space.Len())
	for i := range sources {
		sources[i] = bfs.State(i)
	}
	return sources, nil
}

// fetch returns the label at a position, and its page for the caller to release.
func (t *Table) fetch(s side, position int32) (simd.Label, *container.Page[page], error) {
	p, err := t.cache.Get(container.Array(s), int(position>>t.pageBits))
	if err != nil {
		return simd.Label{}, nil, err
	}
	return p.Content.label(t.within(position)), p, nil
}

// within returns the place of a position in its page.
func (t *Table) within(position int32) int { return int(position) & (1<<t.pageBits - 1) }

// meet returns the distance that two labels give.
func (t *Table) meet(source, target *simd.Label) (bfs.Distance, error) {
	switch d := simd.Meet(source, target); {
	case d == none || d <= uint32(t.space.Longest()):
		return bfs.Distance(d), nil
	case t.space.Longest() == far-1:
		return bfs.Unreachable, errTooFar
	default:
		return bfs.Unreachable, t.file.Named(container.ErrImpossible)
	}
}

// Distance is the whole of one lookup.
func (t *Table) Distance(_ context.Context, p container.Pair) (bfs.Distance, error) {
	if err := p.Check(t.space); err != nil {
		return bfs.Unreachable, err
	}
	source, err1 := t.file.Numbering.Position(p.Source)
	target, err2 := t.file.Numbering.Position(p.Target)
	if err := cmp.Or(err1, err2); err != nil {
		return bfs.Unreachable, err
	}
	a, pageA, err1 := t.fetch(from, source)
	defer t.cache.Release(pageA)
	b, pageB, err2 := t.fetch(t.targets, target)
	defer t.cache.Release(pageB)
	if err := cmp.Or(err1, err2); err != nil {
		return bfs.Unreachable, err
	}
	return t.meet(&a, &b)
}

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
