// Package table stores the distances between the states of a space, and looks
// them up without searching.
//
// [Build] writes a compressed table, in one of two [Layout]s. [Open] maps one,
// and [Live] gives the same answers from no table at all. A source that a table
// lacks is searched live.
//
// Ask one pair by name with [Table.Between]. For more, [Table.Places] or [Table.Locate]
// finds where some states lie, once, and every question takes those places:
//
//   - [Table.Trips] for pairs, and [Table.Routes] and [Table.RouteThrough] for their paths;
//   - [Table.Targets] for a list, and then its matrix, near, reach and centrality;
//   - [Table.Snap] for where points have landed.
//
// [Table.Distance], [Table.Lookup], [Table.Route], [Table.Matrix] and the like take states
// instead, which suits graphs and puzzles. The table alone chooses how each is answered.
//
// [Table.Verify] holds a table against the reference search, and [Merge] joins
// tables that were built apart. Whatever happened to a file, an answer is right
// or it is an error.
package table

import (
	"slices"
	"sync/atomic"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/space"
	"example.com/hoptable/table/internal/container"
	"example.com/hoptable/table/internal/live"
)

// Options adjust how a table answers. The zero value suits most uses.
type Options struct {
	// CacheBytes bounds all that is decoded, of distances, roads and the graph, though
	// a few pages are always kept. 0 means [DefaultCacheBytes].
	CacheBytes int64
	// Pool, if set, is a cache that the table shares with others. CacheBytes is then for all of them.
	Pool *CachePool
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
	public   *bfs.Space
	space    *space.Space
	first    bfs.State // of node 0, where the states are the nodes
	opts     Options
	info     Info
	file     *container.File  // nil if nothing is stored
	stored   container.Stored // likewise
	complete bool             // every source is stored
	live     *live.Table
	closed   atomic.Bool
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
func Live(s *bfs.Space, opts Options) *Table {
	info := Info{FormatVersion: int(container.Newest), States: s.Len()}
	t := &Table{public: s, space: space.Open(s), opts: opts, info: info}
	t.first, _ = s.Bounds()
	t.live = live.New(t.space, opts.Jobs, opts.Budget)
	return t
}

func fromFile(f *container.File, opts Options) (*Table, error) {
	if opts.Pool != nil {
		f.Cache.Join(&opts.Pool.pages)
	}
	stored, cacheBytes, err := openWithCache(f, opts)
	opts.CacheBytes = cacheBytes
	if err != nil {
		_ = f.Close() // err says more
		return nil, err
	}
	t := Live(space.Seal[bfs.Space](f.Space), opts)
	t.file, t.stored = f, stored
	t.info = infoOf(f.Space, f.Kind, stored.Summary())
	t.info.FormatVersion, t.info.Bytes = int(f.Version), f.Size()
	t.complete = t.info.Sources == t.info.States
	return t, nil
}

// Close releases the file. Questions asked afterwards fail with [ErrClosed].
func (t *Table) Close() error {
	t.closed.Store(true)
	if t.file == nil {
		return nil
	}
	t.stored.Close()
	return t.file.Close()
}

// check is the first step of every question.
func (t *Table) check(states ...bfs.State) error {
	if t.closed.Load() {
		return t.named(ErrClosed)
	}
	return t.space.Check(states...)
}

// named puts the file's name on an error about it.
func (t *Table) named(err error) error {
	if t.file == nil {
		return err
	}
	return t.file.Named(err)
}

// Space returns the space that the table was built for.
func (t *Table) Space() *bfs.Space { return t.public }

// NameType returns [BuildOptions.NameType].
func (t *Table) NameType() string {
	if t.file == nil {
		return ""
	}
	return t.file.NameType
}

// Has reports whether the table stores the distances from source.
func (t *Table) Has(source bfs.State) bool {
	// A table that lacks some sources has them as nodes, in order.
	return t.stored != nil && t.space.Contains(source) && (t.complete || t.stored.Has(graph.Node(source-t.first)))
}

// Sources returns the stored sources in rising order.
func (t *Table) Sources() []bfs.State {
	sources, _ := t.storedSources() // Verify reports what could fail
	return sources
}

// A partial layout may lack some sources.
type partial interface{ Sources() ([]graph.Node, error) }

func (t *Table) storedSources() ([]bfs.State, error) {
	layout, ok := t.stored.(partial)
	switch {
	case t.complete:
		return t.space.Names.All()
	case !ok:
		return []bfs.State{}, nil
	}
	nodes, err := layout.Sources()
	sources := make([]bfs.State, len(nodes))
	for i, v := range nodes {
		sources[i] = t.first + bfs.State(v)
	}
	slices.Sort(sources)
	return sources, err
}

// Info describes a table's size.
type Info struct {
	FormatVersion int
	States        int
	Sources       int     // that are stored
	Shard         Shard   // zero unless the table is one of a set
	Bytes         int64   // of the file
	DecodedBytes  int64   // that a cache needs to hold every page
	Layout        Layout  // empty if the table is live
	Hubs          int64   // in all labels, with the upward arcs of partial ones
	HubsPerNode   float64 // the same for each node and label, of which a directed graph has two a node
	Partial       bool    // the labels are: most nodes have only upward arcs
}

// Pairs returns the number of stored distances.
func (i Info) Pairs() int64 { return int64(i.Sources) * int64(i.States) }

// Info describes the table.
func (t *Table) Info() Info { return t.info }

func infoOf(s *space.Space, kind container.Kind, summary container.Summary) Info {
	info := Info{
		FormatVersion: int(container.Newest), Layout: layoutNames[kind],
		States: s.Names.Len(), Sources: summary.Sources, Shard: Shard(summary.Shard),
		Bytes: summary.Bytes, DecodedBytes: summary.DecodedBytes,
		Hubs: summary.Hubs, HubsPerNode: summary.HubsPerNode, Partial: summary.Partial,
	}
	if kind == container.Labels { // they count nodes, which need not be the states
		info.Sources = info.States
	}
	return info
}
