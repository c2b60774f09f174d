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
	file     *container.File
	sections []*container.Section // by side
	opts     container.Options
	size     container.Summary
	targets  side // which label a target is known by
	tight    bool
	decoded  []*cache.Pages[page]
	slab     slab

	arenas, mergers sync.Pool
}

// Open reads the layout's fields.
func Open(f *container.File, opts container.Options) (*Table, error) {
	h, err := decodeHeader(f.Fields, f.Outline)
	if err != nil {
		return nil, f.Named(err)
	}
	t := &Table{header: h, file: f, opts: opts, size: h.summary(f.Size()), targets: from.opposite(h.sides)}
	for _, s := range h.sides {
		t.sections = append(t.sections, f.Section(sectionNames[s]))
		if t.sections[s].Pages() != h.pages() {
			return nil, f.Named(container.ErrDirectory)
		}
	}
	f.Cache.SetBudget(opts.CacheBytes)
	policy := cache.Keep
	if t.tight = t.size.DecodedBytes > opts.CacheBytes; t.tight {
		policy = cache.Recycle
	}
	for _, s := range h.sides {
		load := func(number int, p *page) (int64, error) { return t.load(int(s), number, p) }
		t.decoded = append(t.decoded, cache.NewPages(f.Cache, h.pages(), policy, load))
	}
	t.slab.left = t.size.DecodedBytes / 4
	return t, nil
}

// Close frees what was decoded.
func (t *Table) Close() {
	for _, pages := range t.decoded {
		pages.Close()
	}
}

// Summary describes the table.
func (t *Table) Summary() container.Summary { return t.size }

// CheckPage decodes a page, and keeps nothing.
func (t *Table) CheckPage(section *container.Section, number int) error {
	s := slices.Index(t.sections, section)
	if s < 0 {
		return t.file.Named(container.ErrDirectory)
	}
	return t.decode(side(s), number, new(page))
}

// Has reports true: labels answer from every node.
func (t *Table) Has(graph.Node) bool { return true }

// outside reports whether the graph lacks either node.
func (t *Table) outside(source, target graph.Node) bool {
	return max(source, target) >= graph.Node(t.outline.Nodes)
}

// pageAt returns the page of a position, for the caller to release.
func (t *Table) pageAt(s side, position int32) (*cache.Page[page], error) {
	return t.decoded[s].Get(int(position >> t.pageBits))
}

// within returns the place of a position in its page.
func (t *Table) within(position int32) int { return int(position) & (1<<t.pageBits - 1) }

// checked returns the distance between two nodes, unless it shows damage.
func (t *Table) checked(d graph.Weight) (graph.Weight, error) { return t.atMost(t.outline.Longest, d) }

// atMost returns a distance, unless it is above the longest that there can be.
func (t *Table) atMost(longest, d graph.Weight) (graph.Weight, error) {
	if d != graph.Unreachable && graph.Less(longest, d) {
		return graph.Unreachable, t.file.Named(container.ErrImpossible)
	}
	return d, nil
}

// longestFrom bounds the distances between a place and the nodes.
func (t *Table) longestFrom(ends []graph.End) graph.Weight {
	longest := t.outline.Longest
	for _, e := range ends {
		longest = max(longest, graph.Add(t.outline.Longest, e.Offset))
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
		m := t.merger()
		defer m.release()
		d, err := m.trip([]graph.End{{Node: graph.Node(a)}}, []graph.End{{Node: graph.Node(b)}})
		if err != nil {
			return graph.Unreachable, err
		}
		return t.checked(d)
	}
	pageA, err1 := t.pageAt(from, a)
	defer pageA.Release()
	pageB, err2 := t.pageAt(t.targets, b)
	defer pageB.Release()
	if err := cmp.Or(err1, err2); err != nil {
		return graph.Unreachable, err
	}
	if t.wide {
		return t.checked(meetAt[uint64](&pageA.Content, t.within(a), &pageB.Content, t.within(b)))
	}
	return t.checked(meetAt[uint32](&pageA.Content, t.within(a), &pageB.Content, t.within(b)))
}

func meetAt[D distance](sources *page, i int, targets *page, j int) graph.Weight {
	source, target := labelOf[D](sources, i), labelOf[D](targets, j)
	return meet(&source, &target)
}
