// Package table stores the distances from many sources to every state of a
// space, and looks them up in constant time.
//
// [Build] searches and writes a compressed table. [Open] maps one, and
// [Table.Distance] and [Table.Lookup] answer from it, falling back to a live
// search for a source that it lacks. [Table.Verify] holds it against the
// reference search, and [Merge] joins tables that were built apart.
//
// Whatever happened to a file, an answer is right or it is an error.
package table

import (
	"fmt"
	"slices"
	"sync/atomic"

	"example.com/hoptable/bfs"
)

// DefaultCacheBytes is the cache budget when [Options] sets none.
const DefaultCacheBytes = 256 << 20

// Options adjust how a table answers. The zero value suits most uses.
type Options struct {
	// CacheBytes is the budget for decoded pages.
	CacheBytes int64
	// Jobs is the most goroutines that one call uses; 0 means one for each processor.
	Jobs int
	// NoFallback turns a question about a source that the table lacks into an
	// error that wraps ErrNotStored.
	NoFallback bool
}

// A Table answers questions about distances. It is safe for concurrent use.
type Table struct {
	name      string // for errors; may be empty
	opts      Options
	head      *header
	slots     slotIndex
	pager     *pager
	engines   *engines
	flattener flattener
	closed    atomic.Bool
}

// Open maps the table in a file. It reads only the header and the page
// directory; pages are checked and decoded when first used.
func Open(path string, opts Options) (*Table, error) {
	f, err := mapFile(path)
	if err != nil {
		return nil, err
	}
	t, err := load(path, f, opts)
	if err != nil {
		_ = f.close() // err says more
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return t, nil
}

// Load is [Open] for a table in memory, which must not change while in use.
func Load(data []byte, opts Options) (*Table, error) {
	return load("", &file{size: int64(len(data)), data: data}, opts)
}

// Live returns a table that stores nothing, so every answer comes from a search.
func Live(space *bfs.Space, opts Options) *Table {
	return newTable("", &file{}, newHeader(chooseNumbering(space)), &directory{}, opts)
}

func load(name string, f *file, opts Options) (*Table, error) {
	h, d, err := readFrames(f)
	if err != nil {
		return nil, err
	}
	return newTable(name, f, h, d, opts), nil
}

func newTable(name string, f *file, h *header, d *directory, opts Options) *Table {
	if opts.CacheBytes <= 0 {
		opts.CacheBytes = DefaultCacheBytes
	}
	return &Table{
		name: name, opts: opts, head: h, slots: indexSlots(h.stripes),
		pager: newPager(f, d, opts.CacheBytes), engines: newEngines(&h.numbering),
	}
}

// Close releases the file. Questions asked afterwards fail with [ErrClosed].
func (t *Table) Close() error {
	t.closed.Store(true)
	t.flattener.table.Store(nil)
	return t.pager.close()
}

// Space returns the space that the table was built for.
func (t *Table) Space() *bfs.Space { return t.head.space }

// Has reports whether the table stores the distances from source.
func (t *Table) Has(source bfs.State) bool {
	if !t.head.space.Contains(source) {
		return false
	}
	_, ok := t.slots.find(t.head.position(source))
	return ok
}

// complete reports whether every source is stored, with its position as its slot.
func (t *Table) complete() bool {
	return len(t.slots) == 1 && int(t.slots[0].count) == t.head.space.Len()
}

// Sources returns the stored sources in rising order.
func (t *Table) Sources() []bfs.State {
	sources := make([]bfs.State, 0, totalHeight(t.head.stripes))
	for _, s := range t.head.stripes {
		for _, position := range s.lanes() {
			sources = append(sources, t.head.state(position))
		}
	}
	slices.Sort(sources)
	return sources
}

// Info describes a table's size.
type Info struct {
	FormatVersion int
	States        int
	Sources       int   // that are stored
	Shard         Shard // zero unless the table is one of a set
	Bytes         int64 // of the file
	DecodedBytes  int64 // that a cache needs to hold every page
}

// Pairs returns the number of stored distances.
func (i Info) Pairs() int64 { return int64(i.Sources) * int64(i.States) }

// Info describes the table.
func (t *Table) Info() Info { return t.head.info(t.pager.file.size, t.pager.words) }

func (h *header) info(size int64, words lengths) Info {
	return Info{
		FormatVersion: formatVersion, States: h.space.Len(), Sources: totalHeight(h.stripes), Shard: h.shard,
		Bytes: size, DecodedBytes: words.bytes(),
	}
}

// named puts the file's name on an error about it.
func (t *Table) named(err error) error {
	if err == nil || t.name == "" {
		return err
	}
	return fmt.Errorf("%s: %w", t.name, err)
}
