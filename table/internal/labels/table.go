package labels

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"example.com/hoptable/internal/cache"
	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/simd"
	"example.com/hoptable/table/internal/container"
)

// A Table answers from an open file of labels. It is safe for concurrent use.
type Table struct {
	*header
	file    *container.File
	opts    container.Options
	size    container.Summary
	targets side // which label a target is known by
	tight   bool // pages may be evicted

	store, topStore *store
	shortcutSection *container.Section
	shortcuts       *cache.Pages[shortcutPage]

	arenas, meetings, joiners, spreads sync.Pool // of scratch space
}

// Open reads the layout's fields.
func Open(f *container.File, opts container.Options) (*Table, error) {
	h, err := decodeHeader(f.Fields, f.Outline)
	if err != nil {
		return nil, f.Named(err)
	}
	f.Cache.SetBudget(opts.CacheBytes)
	t := &Table{header: h, file: f, opts: opts, size: h.summary(f.Size()), targets: from.opposite(h.sides)}
	policy := t.policy()
	t.tight = policy != cache.Keep
	if t.store, err = openStore(f, h.main, h.sides, policy); err != nil {
		return nil, err
	}
	if t.tight {
		policy = cache.Favour
	}
	if t.topStore, err = openStore(f, h.top, h.sides, policy); err != nil {
		return nil, err
	}
	t.shortcutSection = f.Section(shortcutSection)
	pages := t.shortcutSection.Pages()
	if pages > 0 && (pages != h.shortcutPages() || !h.partial) {
		return nil, f.Named(container.ErrDirectory)
	}
	t.shortcuts = cache.NewPages(f.Cache, pages, cache.Drop, t.decodeShortcuts)
	return t, nil
}

// policy keeps the labels for good if they fit. A partial table leaves half of the cache to its
// roads and shortcuts, and a search of one holds too many pages to release each.
func (t *Table) policy() cache.Policy {
	switch decoded := t.size.DecodedBytes; {
	case t.partial && decoded > t.opts.CacheBytes/2:
		return cache.Drop
	case decoded > t.opts.CacheBytes:
		return cache.Recycle
	default:
		return cache.Keep
	}
}

// LikedCache returns the budget with which a partial table keeps its labels for good, and has
// room for its roads and shortcuts. It is 0 for any other, and for one that Open refuses.
func LikedCache(f *container.File) int64 {
	h, err := decodeHeader(f.Fields, f.Outline)
	if err != nil || !h.partial {
		return 0
	}
	return 3 * h.summary(f.Size()).DecodedBytes
}

// Close frees what was decoded.
func (t *Table) Close() {
	t.store.close()
	t.topStore.close()
	t.shortcuts.Close()
}

// Summary describes the table.
func (t *Table) Summary() container.Summary { return t.size }

// CheckPage decodes a page, and keeps nothing.
func (t *Table) CheckPage(section *container.Section, number int) error {
	for _, st := range []*store{t.store, t.topStore} {
		if s := slices.Index(st.stored, section); s >= 0 {
			return st.decode(side(s), number, new(page))
		}
	}
	if section != t.shortcutSection {
		return t.file.Named(container.ErrDirectory)
	}
	_, err := t.decodeShortcuts(number, new(shortcutPage))
	return err
}

// Has reports true: labels answer from every node.
func (t *Table) Has(graph.Node) bool { return true }

// outside reports whether the graph lacks either node.
func (t *Table) outside(source, target graph.Node) bool {
	return max(source, target) >= graph.Node(t.outline.Nodes)
}

// checked returns the distance between two nodes, unless it shows damage.
func (t *Table) checked(d graph.Weight) (graph.Weight, error) { return t.atMost(t.longest, d) }

// atMost returns a distance, unless it is above the longest that there can be.
func (t *Table) atMost(longest, d graph.Weight) (graph.Weight, error) {
	if d != graph.Unreachable && graph.Less(longest, d) {
		return graph.Unreachable, t.file.Named(container.ErrImpossible)
	}
	return d, nil
}

// longestFrom bounds the distances between a place and the nodes.
func (t *Table) longestFrom(ends []graph.End) graph.Weight {
	longest := t.longest
	for _, e := range ends {
		longest = max(longest, graph.Add(t.longest, e.Offset))
	}
	return longest
}

// meet returns the distance that two labels of a full table give.
func meet[D distance](source, target *simd.Label[D]) graph.Weight {
	d := simd.Meet(source, target)
	if d == ^D(0) {
		return graph.Unreachable
	}
	return graph.Weight(d)
}

// Distance is the whole of one lookup.
func (t *Table) Distance(_ context.Context, source, target graph.Node) (graph.Weight, error) {
	if t.outside(source, target) {
		return graph.Unreachable, container.ErrOutside
	}
	a, err1 := t.file.Numbering.Position(source)
	b, err2 := t.file.Numbering.Position(target)
	if err := cmp.Or(err1, err2); err != nil {
		return graph.Unreachable, err
	}
	if t.partial {
		m := t.meeting()
		defer m.release()
		d, err := m.trip([]graph.End{{Node: graph.Node(a)}}, []graph.End{{Node: graph.Node(b)}})
		if err != nil {
			return graph.Unreachable, err
		}
		return t.checked(weightOf(d, far[uint64]()))
	}
	pageA, err1 := t.store.pageAt(from, a)
	defer pageA.Release()
	pageB, err2 := t.store.pageAt(t.targets, b)
	defer pageB.Release()
	if err := cmp.Or(err1, err2); err != nil {
		return graph.Unreachable, err
	}
	i, j := t.main.within(a), t.main.within(b)
	if t.wide {
		return t.checked(meetAt[uint64](&pageA.Content, i, &pageB.Content, j))
	}
	return t.checked(meetAt[uint32](&pageA.Content, i, &pageB.Content, j))
}

func meetAt[D distance](sources *page, i int, targets *page, j int) graph.Weight {
	source, target := labelOf[D](sources, i), labelOf[D](targets, j)
	return meet(&source, &target)
}
