package table

import (
	"context"
	"unsafe"

	"example.com/hoptable/bfs"
	"example.com/hoptable/table/internal/container"
	"example.com/hoptable/table/internal/labels"
	"example.com/hoptable/table/internal/tiles"
)

// A Layout is a way to arrange a table's distances.
type Layout string

// The layouts.
const (
	// Auto is Tiles for ranges, chosen sources, shards, and graphs without costs
	// that have up to 100,000 nodes or turn out to have no hubs. Otherwise it is Labels.
	Auto Layout = ""
	// Tiles store every distance, and find one in three loads. They grow with the
	// square of the space, less what repeats.
	Tiles Layout = "tiles"
	// Labels store each node's distances to a few hubs, and find a distance from
	// two such lists. On roads, maps and social graphs they grow with the graph.
	Labels Layout = "labels"
)

// A layout answers questions: tiles, labels or live search. Positions, pages and
// hubs stay behind it.
type layout interface {
	// Distance and Lookup give container.Missing for a source that is not stored.
	// Lookup counts those.
	Distance(ctx context.Context, p container.Pair) (bfs.Distance, error)
	Lookup(ctx context.Context, pairs []container.Pair, out []bfs.Distance) (absent int, err error)
	// Rows takes only sources that it has, and nil for all targets.
	Rows(ctx context.Context, sources, targets []bfs.State, visit container.RowVisitor) error
}

// A storedLayout is one that is read from a file.
type storedLayout interface {
	layout
	Has(source bfs.State) bool
	Sources() ([]bfs.State, error)
	Summary() container.Summary
	CheckPage(a container.Array, number int) error
	Close()
}

func openLayout(f *container.File, opts container.Options) (storedLayout, error) {
	if f.Layout == container.Labels {
		return labels.Open(f, opts)
	}
	return tiles.Open(f, opts)
}

// forLayouts gives pairs the type that layouts know them by, without a copy.
func forLayouts(pairs []Pair) []container.Pair {
	return unsafe.Slice((*container.Pair)(unsafe.SliceData(pairs)), len(pairs))
}
