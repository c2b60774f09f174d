// Package table stores the distances between the states of a space, and looks
// them up without searching.
//
// [Build] writes a compressed table, in one of two [Layout]s. [Open] maps one,
// and [Live] gives the same answers from no table at all. A source that a table
// lacks is searched live.
//
// Ask by name with [Table.Between]. The other questions take states, and in a graph
// a state is the number of a node and not its name, even where names are numbers:
// get them from [Table.States]. [Table.Distance] and [Table.Lookup] answer pairs,
// [Table.Route] and [Table.Next] give paths, and [Table.Rows], [Table.Near] and
// [Table.Centrality] take lists.
//
// [Table.Verify] holds a table against the reference search, and [Merge] joins
// tables that were built apart. Whatever happened to a file, an answer is right
// or it is an error.
package table

import (
	"sync/atomic"

	"example.com/hoptable/bfs"
	"example.com/hoptable/table/internal/container"
	"example.com/hoptable/table/internal/live"
)

// DefaultCacheBytes is the cache budget when [Options] sets none.
const DefaultCacheBytes = 256 << 20

// Options adjust how a table answers. The zero value suits most uses.
type Options struct {
	// CacheBytes bounds all that is decoded of the distances, though a few pages
	// are always kept. The space itself is not counted.
	CacheBytes int64
	// Jobs is the most goroutines that one call uses; 0 means one for each processor.
	Jobs int
	// NoFallback turns a question about a source that the table lacks into an
	// error that wraps ErrNotStored.
	NoFallback bool
	// Budget is the most states that one live search may see, before it fails with
	// an error that wraps [bfs.ErrBudget]. 0 means about a gigabyte's worth.
	Budget int
}

// A Table answers questions about distances. It is safe for concurrent use.
type Table struct {
	space  *bfs.Space
	opts   Options
	info   Info
	file   *container.File // nil if nothing is stored
	stored storedLayout    // likewise
	live   *live.Table
	closed atomic.Bool
}

// Open maps the table in a file. It reads the header and the page directory;
// pages are decoded when first used.
func Open(path string, opts Options) (*Table, error) {
	f, err := container.Open(path)
	if err != nil {
		return nil, err
	}
	return fromFile(f, opts)
}

// Load is [Open] for a table in memory, which must not change while in use.
func Load(data []byte, opts Options) (*Table, error) {
	f, err := container.Load(data)
	if err != nil {
		return nil, err
	}
	return fromFile(f, opts)
}

// Live returns a table that stores nothing, so every answer comes from a search.
// The space may be [bfs.Space.Wide].
func Live(space *bfs.Space, opts Options) *Table {
	return &Table{space: space, opts: opts, info: Info{FormatVersion: 1, States: space.Len()}, live: live.New(space, opts.Jobs, opts.Budget)}
}

func fromFile(f *container.File, opts Options) (*Table, error) {
	if opts.CacheBytes <= 0 {
		opts.CacheBytes = DefaultCacheBytes
	}
	stored, err := openLayout(f, container.Options{CacheBytes: opts.CacheBytes, Jobs: opts.Jobs})
	if err != nil {
		_ = f.Close() // err says more
		return nil, err
	}
	t := Live(f.Numbering.Space, opts)
	t.file, t.stored, t.info = f, stored, infoOf(stored.Summary())
	return t, nil
}

// Close releases the file. Questions asked afterwards fail with [ErrClosed].
func (t *Table) Close() error {
	if t.closed.Store(true); t.file == nil {
		return nil
	}
	t.stored.Close()
	return t.file.Close()
}

// checkOpen is the first step of every question.
func (t *Table) checkOpen() error {
	if t.closed.Load() {
		return t.named(ErrClosed)
	}
	return nil
}

// named puts the file's name on an error about it.
func (t *Table) named(err error) error {
	if t.file == nil {
		return err
	}
	return t.file.Named(err)
}

// Space returns the space that the table was built for.
func (t *Table) Space() *bfs.Space { return t.space }

// Has reports whether the table stores the distances from source.
func (t *Table) Has(source bfs.State) bool {
	return t.stored != nil && t.space.Contains(source) && t.stored.Has(source)
}

// Sources returns the stored sources in rising order.
func (t *Table) Sources() []bfs.State {
	sources, _ := t.storedSources() // Verify reports what could fail
	return sources
}

func (t *Table) storedSources() ([]bfs.State, error) {
	if t.stored == nil {
		return []bfs.State{}, nil
	}
	return t.stored.Sources()
}

// Info describes a table's size.
type Info struct {
	FormatVersion int
	States        int
	Sources       int    // that are stored
	Shard         Shard  // zero unless the table is one of a set
	Bytes         int64  // of the file
	DecodedBytes  int64  // that a cache needs to hold every page
	Layout        Layout // empty if the table is live
	Hubs          int64  // in all labels; a directed graph has two a node
}

// Pairs returns the number of stored distances.
func (i Info) Pairs() int64 { return int64(i.Sources) * int64(i.States) }

// Info describes the table.
func (t *Table) Info() Info { return t.info }

func infoOf(s container.Summary) Info {
	return Info{
		FormatVersion: s.Version, States: s.States, Sources: s.Sources, Shard: Shard(s.Shard), Bytes: s.Bytes,
		DecodedBytes: s.DecodedBytes, Layout: [...]Layout{container.Tiles: Tiles, container.Labels: Labels}[s.Layout], Hubs: s.Hubs,
	}
}
