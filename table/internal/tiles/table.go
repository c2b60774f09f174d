package tiles

import (
	"cmp"
	"context"
	"slices"
	"sync/atomic"

	"example.com/hoptable/bfs"
	"example.com/hoptable/table/internal/container"
)

// A Table answers from an open file of tiles. It is safe for concurrent use.
type Table struct {
	*header
	file      *container.File
	opts      container.Options
	words     lengths
	slots     slotIndex
	cache     *container.Cache[page]
	flattener flattener
	asked     atomic.Bool
}

// Open reads the layout's part of a header. It accepts only sizes of the arrays
// that match their pages, so that none can claim more than the file has.
func Open(f *container.File, opts container.Options) (*Table, error) {
	h, err := decodeHeader(f)
	if err != nil {
		return nil, f.Named(err)
	}
	t := &Table{header: h, file: f, opts: opts, slots: indexSlots(h.stripes)}
	t.words = lengths{tops: uint64(len(h.stripes)) * h.across, blocks: f.Totals[0], leaves: f.Totals[1]}
	for a := range arrays {
		if uint64(f.Pages(a)) != container.CeilDiv(t.words[a], 1<<h.pageBits[a]) || t.words[blocks]%blockWords != 0 || t.words[leaves]%leafAlign != 0 {
			return nil, f.Named(container.ErrDirectory)
		}
	}
	t.cache = t.newCache(opts.CacheBytes)
	return t, nil
}

func (t *Table) newCache(budget int64) *container.Cache[page] {
	return container.NewCache(t.file, t.words.bytes(), budget, t.decode)
}

// Close frees what was decoded.
func (t *Table) Close() {
	t.flattener.table.Store(nil)
	t.cache.Close()
}

// Summary describes the table.
func (t *Table) Summary() container.Summary { return t.summarize(t.file.Summary(), t.words) }

// CheckPage decodes a page, and keeps nothing.
func (t *Table) CheckPage(a container.Array, number int) error {
	_, err := t.decode(a, number, new(page))
	return err
}

// complete reports whether every source is stored, with its position as its slot.
func (t *Table) complete() bool { return len(t.slots) == 1 && int(t.slots[0].count) == t.space.Len() }

// Has reports whether a state of the space is a stored source.
func (t *Table) Has(source bfs.State) bool {
	position, err := t.numbering.Position(source)
	_, ok := t.slots.find(position)
	return ok && err == nil
}

// Sources returns the stored sources in rising order.
func (t *Table) Sources() ([]bfs.State, error) {
	places, err := t.numbering.Places()
	if err != nil {
		return nil, err
	}
	sources := make([]bfs.State, 0, totalHeight(t.stripes))
	for position := range t.slots.positions() {
		sources = append(sources, places.State(position))
	}
	slices.Sort(sources)
	return sources, nil
}

// Distance returns container.Missing for a source that the table lacks.
func (t *Table) Distance(_ context.Context, p container.Pair) (bfs.Distance, error) {
	r := t.reader()
	defer r.release()
	r.peeks = !t.asked.Load() && !t.asked.Swap(true) // a table's first question is often its last
	return r.pair(p)
}

// Lookup answers the stored pairs, and marks and counts the missing ones. A
// batch takes one of two faster ways than Distance: through a table that is
// decoded whole, or sorted by page if the pages do not fit the cache.
func (t *Table) Lookup(ctx context.Context, pairs []container.Pair, out []bfs.Distance) (absent int, err error) {
	switch {
	case len(pairs) == 1:
		if out[0], err = t.Distance(ctx, pairs[0]); out[0] == container.Missing {
			absent = 1
		}
		return absent, cmp.Or(err, ctx.Err())
	case len(pairs) > groupSize && t.cache.Tight():
		return t.lookupByPage(ctx, pairs, out)
	default:
		return t.lookupInOrder(ctx, pairs, out)
	}
}

func (t *Table) lookupInOrder(ctx context.Context, pairs []container.Pair, out []bfs.Distance) (absent int, err error) {
	var g group
	flat, r := t.flat(len(pairs)), t.reader()
	defer r.release()
	for len(pairs) > 0 {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		n := min(len(pairs), groupSize)
		if flat == nil || !flat.lookup(&g, pairs[:n], out) {
			for i, p := range pairs[:n] {
				if out[i], err = r.pair(p); err != nil {
					return 0, err
				}
				if out[i] == container.Missing {
					absent++
				}
			}
		}
		pairs, out = pairs[n:], out[n:]
	}
	return absent, nil
}
