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
