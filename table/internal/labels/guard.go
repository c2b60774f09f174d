package labels

import (
	"errors"
	"fmt"

	"example.com/hoptable/internal/memory"
)

// ErrNoHubs is described by package table.
var ErrNoHubs = errors.New("the graph has too few hubs for labels")

// A guard stops a build whose labels grow without end.
type guard struct {
	*core
	nodes     int     // of the whole graph
	reach     float64 // of the first batch
	available int64
}

const (
	// Labels longer than this are no faster to ask than a search.
	maxHubs = 2000
	// A graph whose labels have fewer entries than this in all is never refused.
	smallEntries = 16 << 20
)

// check foresees the labels' length. Each hub is the best that is left, so the
// entries that one adds can fall no faster than they have so far. If they went on
// falling at that rate, they would add up to a triangle.
func (g *guard) check(reach float64) error {
	const warmUp, bytesPerEntry = 16, 10
	if g.reach = max(g.reach, reach); len(g.hubs) < warmUp {
		return nil
	}
	fall := max(g.reach-reach, 1) / float64(len(g.hubs))
	rest := reach * min(reach/fall, float64(len(g.core.nodes)-len(g.hubs))) / 2
	hubs := (float64(g.entries) + rest) / float64(len(g.core.nodes)*len(g.sides))
	entries := hubs * float64(g.nodes*len(g.sides))
	if entries < smallEntries {
		return nil
	}
	if g.available == 0 {
		g.available = memory.Available() + bytesPerEntry*g.entries
	}
	switch {
	case hubs > maxHubs:
		return fmt.Errorf("%w: a node would have over %d of them", ErrNoHubs, maxHubs)
	case entries*bytesPerEntry > float64(g.available):
		return fmt.Errorf("%w: %w: at %.0f hubs a node or more, they would not fit in %d MiB", memory.ErrTooLarge, ErrNoHubs, hubs, g.available>>20)
	}
	return nil
}
