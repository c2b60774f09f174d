package table

import (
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

var layoutNames = [...]Layout{container.Tiles: Tiles, container.Labels: Labels}

func openLayout(f *container.File, opts container.Options) (container.Stored, error) {
	if f.Kind == container.Labels {
		return labels.Open(f, opts)
	}
	return tiles.Open(f, opts)
}
