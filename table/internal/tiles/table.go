package tiles

import (
	"context"
	"slices"
	"sync/atomic"

	"example.com/hoptable/internal/cache"
	"example.com/hoptable/internal/graph"
	"example.com/hoptable/table/internal/container"
)

// A Table answers from an open file of tiles. It is safe for concurrent use.
type Table struct {
	*header
	file      *container.File
	sections  []*container.Section // by array
	numbering *container.Numbering
	opts      container.Options
	words     lengths
	slots     slotIndex
	pages     pageArrays
	tight     bool // the pages do not all fit the cache
	flattener flattener
	asked     atomic.Bool // for some pair
}

// Open reads the layout's fields. It accepts only sizes of the arrays that match
// their pages, so that none can claim more than the file has.
func Open(f *container.File, opts container.Options) (*Table, error) {
	h, words, err := decodeHeader(f)
	if err != nil {
		return nil, f.Named(err)
	}
	t := &Table{header: h, file: f, numbering: f.Numbering, opts: opts, words: words, slots: indexSlots(h.stripes)}
	aligned := words[blocks]%blockWords == 0 && words[leaves]%leafAlign == 0
	for a, name := range sectionNames {
		t.sections = append(t.sections, f.Section(name))
		if uint64(t.sections[a].Pages()) != container.CeilDiv(words[a], 1<<h.pageBits[a]) || !aligned {
			return nil, f.Named(container.ErrDirectory)
		}
	}
	f.Cache.SetBudget(opts.CacheBytes)
	t.tight = words.bytes() > opts.CacheBytes
	t.pages = t.newPages(f.Cache)
	return t, nil
}

// pageArrays are the decoded pages of each array.
type pageArrays [arrays]*cache.Pages[page]

func (t *Table) newPages(c *cache.Cache) (pages pageArrays) {
	policy := cache.Keep
	if t.tight {
		policy = cache.Recycle
	}
	for a, section := range t.sections {
		decode := func(number int, into *page) (int64, error) { return t.decode(a, number, into) }
		pages[a] = cache.NewPages(c, section.Pages(), policy, decode)
	}
	return pages
}

func (p *pageArrays) close() {
	for _, pages := range p {
		pages.Close()
	}
}

// Close frees what was decoded.
func (t *Table) Close() {
	t.flattener.table.Store(nil)
	t.pages.close()
}

// Summary describes the table.
func (t *Table) Summary() container.Summary { return t.summary(t.words, t.file.Size()) }

// CheckPage decodes a page, and keeps nothing.
func (t *Table) CheckPage(s *container.Section, number int) error {
	_, err := t.decode(slices.Index(t.sections, s), number, new(page))
	return err
}

// complete reports whether every source is stored, with its position as its slot.
func (t *Table) complete() bool { return len(t.slots) == 1 && int(t.slots[0].count) == t.outline.Nodes }

// Has reports whether a node is a stored source.
func (t *Table) Has(source graph.Node) bool {
	position, err := t.numbering.Position(source)
	_, ok := t.slots.find(position)
	return ok && err == nil
}

// Distance returns container.Missing for a source that the table lacks.
func (t *Table) Distance(_ context.Context, source, target graph.Node) (graph.Weight, error) {
	r := t.pairReader(1)
	defer r.release()
	return r.pair(source, target)
}

// Lookup answers the stored pairs, and marks and counts the missing ones. A
// batch takes one of two faster ways than Distance: through a table that is
// decoded whole, or sorted by page if the pages do not fit the cache.
func (t *Table) Lookup(ctx context.Context, pairs container.Pairs, out []graph.Weight) (missing int, err error) {
	if len(pairs.List) > groupSize && t.tight {
		return t.lookupByPage(ctx, pairs, out)
	}
	var g group
	flat, r := t.flat(len(pairs.List)), t.pairReader(len(pairs.List))
	defer r.release()
	for list := range slices.Chunk(pairs.List, groupSize) {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		part := container.Pairs{List: list, First: pairs.First}
		if flat == nil || !flat.lookup(&g, part, out) {
			for i := range list {
				if out[i], err = r.pair(part.At(i)); err != nil {
					return 0, err
				}
				if out[i] == container.Missing {
					missing++
				}
			}
		}
		out = out[len(list):]
	}
	return missing, nil
}

// Trips answers for places of several ends.
func (t *Table) Trips(ctx context.Context, sources, targets *graph.Places, out []graph.Weight) error {
	return container.TripsByPairs(ctx, t, sources, targets, out)
}

// From answers for a place of several ends.
func (t *Table) From(source []graph.End) container.Weigher { return container.FromByPairs(t, source) }

// Sources returns the stored nodes.
func (t *Table) Sources() ([]graph.Node, error) {
	positions, err := t.numbering.Whole()
	if err != nil {
		return nil, err
	}
	sources := make([]graph.Node, 0, totalHeight(t.stripes))
	for position := range t.slots.positions() {
		sources = append(sources, positions.Node(position))
	}
	return sources, nil
}
