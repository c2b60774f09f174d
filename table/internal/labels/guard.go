package labels

import (
	"errors"
	"fmt"
	"math"

	"example.com/hoptable/internal/memory"
)

// ErrNoHubs is described by package table.
var ErrNoHubs = errors.New("the graph has too few hubs for labels")

// A guard stops a build whose labels grow without end, or beyond the memory.
type guard struct {
	*core
	nodes     int // of the whole graph
	notice    func(message string)
	available int64

	reach float64 // the most entries that a hub has added
	// Each time that the hubs double, these become the hubs, the entries, the entries
	// that the doubling added, and those that all later doublings are expected to.
	doubled      int
	at           int64
	added, later float64
}

const (
	// Labels longer than this are no faster to ask than a search.
	maxHubs = 2000
	// Those of roads, maps and most social graphs are shorter than this.
	manyHubs = 300
	// A graph whose labels have fewer entries than this in all is never refused.
	smallEntries = 16 << 20
)

// foresee returns how many entries the core will have, by the worse of two signs.
func (g *guard) foresee(reach float64) float64 {
	// Each hub is the best that is left, so the entries that one adds can fall no
	// faster than they have so far. At that rate they would add up to a triangle.
	g.reach = max(g.reach, reach)
	fall := max(g.reach-reach, 1) / float64(len(g.hubs))
	triangle := reach * min(reach/fall, float64(len(g.core.nodes)-len(g.hubs))) / 2

	// While each doubling of the hubs adds more than the last, those to come will
	// add about as much, falling to nothing at the end.
	if len(g.hubs) >= 2*g.doubled {
		added := float64(g.entries - g.at)
		if g.later = 0; added > g.added {
			g.later = added * math.Log2(float64(len(g.core.nodes))/float64(len(g.hubs))) / 2
		}
		g.doubled, g.at, g.added = len(g.hubs), g.entries, added
	}
	return max(float64(g.entries)+triangle, float64(g.at)+g.later)
}

// check is called after each batch, with the entries that a hub of it added.
func (g *guard) check(reach float64) error {
	const warmUp, bytesPerEntry = 16, 10
	hubs := g.foresee(reach) / float64(len(g.core.nodes)*len(g.sides))
	entries := hubs * float64(g.nodes*len(g.sides))
	if len(g.hubs) < warmUp || entries < smallEntries {
		return nil
	}
	if g.available == 0 {
		g.available = memory.Available() + bytesPerEntry*g.entries
	}
	switch {
	case hubs > maxHubs:
		return fmt.Errorf("%w: a node would have over %d of them", ErrNoHubs, maxHubs)
	case hubs <= manyHubs:
	case entries*bytesPerEntry > float64(g.available):
		return fmt.Errorf("%w: %w: at about %.0f hubs a node, they would not fit in %d MiB", memory.ErrTooLarge, ErrNoHubs, hubs, g.available>>20)
	case g.notice != nil:
		g.notice(fmt.Sprintf("this graph has few hubs, so its labels will be long and slow to build: perhaps %.0f hubs a node; tiles may be sooner", hubs))
		g.notice = nil
	}
	return nil
}
