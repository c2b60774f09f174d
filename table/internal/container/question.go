package container

import (
	"context"
	"errors"

	"example.com/hoptable/internal/graph"
)

// A Layout answers questions about nodes: tiles, labels or live search. Positions,
// pages and hubs stay behind it. It is safe for concurrent use.
type Layout interface {
	// Distance and Lookup give Missing for a source that is not stored, and Lookup
	// counts those. A node that the graph lacks is ErrOutside.
	Distance(ctx context.Context, source, target graph.Node) (graph.Weight, error)
	Lookup(ctx context.Context, pairs Pairs, out []graph.Weight) (missing int, err error)

	// Trips sets out[i] to the least weight from sources.At(i) to targets.At(i). It and
	// Columns take only nodes of the graph, and only sources that are stored.
	Trips(ctx context.Context, sources, targets *graph.Places, out []graph.Weight) error
	// Columns makes ready to answer for a list of targets. Nil is all the nodes.
	Columns(ctx context.Context, targets *graph.Places) (Columns, error)
}

// Columns are the targets of a matrix, which a layout has gathered once for any number
// of rows. They are safe for concurrent use.
type Columns interface {
	// Rows visits the row of each source, in any order.
	Rows(ctx context.Context, sources *graph.Places, visit RowVisitor) error
}

// A FirstRower is Columns that are quicker if only the first of two measures is wanted.
type FirstRower interface {
	// FirstRows is Rows, but the second measure in its weights means nothing.
	FirstRows(ctx context.Context, sources *graph.Places, visit RowVisitor) error
}

// A Stored layout is one that is read from a file.
type Stored interface {
	Layout
	Has(source graph.Node) bool
	// From makes ready to answer for one target after another, as along a route.
	From(source []graph.End) Weigher
	Summary() Summary
	// CheckPage decodes a page of one of the layout's sections, and keeps nothing.
	CheckPage(section *Section, number int) error
	Close()
}

// An Unpacker is a stored layout that may find a path without asking a distance at each step.
type Unpacker interface {
	// Unpacks reports whether this table can.
	Unpacks() bool
	// Unpack returns the nodes of one shortest path, or nil if there is none. Of several it
	// takes any, but always the same.
	Unpack(source, target []graph.End) ([]graph.Node, error)
}

// A Weigher gives the weight from a stored place to a node. It is safe for concurrent use.
type Weigher func(target graph.Node) (graph.Weight, error)

// Pairs are sources and targets, as numbers that count from First. That is how a
// caller holds them, so the largest batch needs no copy.
type Pairs struct {
	List  [][2]int64
	First int64
}

// At returns the nodes of pair i.
func (p Pairs) At(i int) (source, target graph.Node) {
	return graph.Node(p.List[i][0] - p.First), graph.Node(p.List[i][1] - p.First)
}

// ErrOutside says that a pair names a node that the graph lacks.
var ErrOutside = errors.New("a node is outside the graph")

// Missing marks an answer whose source a layout does not store.
const Missing graph.Weight = -2

// A RowVisitor is given the weights from source i of some list. It is called from
// several goroutines at once. It may change row, which is valid until it returns.
type RowVisitor = func(i int, row []graph.Weight) error

// Options are those of table.Options that a stored layout obeys.
type Options struct {
	CacheBytes int64
	Jobs       int
}

// A Shard is table.Shard, for the layouts.
type Shard struct{ Index, Count int }

// A Summary is the size of a table.
type Summary struct {
	Sources      int // nodes whose distances are stored
	Shard        Shard
	Hubs         int64   // with the upward arcs of a partial table
	HubsPerNode  float64 // on each side
	Partial      bool
	Bytes        int64
	DecodedBytes int64
}

// A Nearer is Columns that find a source's nearest targets without its whole row.
type Nearer interface {
	// Near appends, once each and in any order, at least every target within the limit that
	// is also, if nearest is not 0, no farther in the first measure than the nearest-th.
	Near(ctx context.Context, hits []Hit, source []graph.End, within graph.Weight, nearest int) ([]Hit, error)
}

// A Hit is a target, by its index in a list, and the weight to it.
type Hit struct {
	Target int
	Weight graph.Weight
}
