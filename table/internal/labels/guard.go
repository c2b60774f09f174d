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
	core       int // nodes
	sides      int
	entryBytes int64
	notice     func(message string)
	available  int64

	hubs    int     // that have been searched from
	entries int64   // in the labels of the core
	gain    float64 // the most entries that a hub has added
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
func (g *guard) foresee(gain float64) float64 {
	// Each hub is the best that is left, so the entries that one adds can fall no
	// faster than they have so far. At that rate they would add up to a triangle.
	g.gain = max(g.gain, gain)
	fall := max(g.gain-gain, 1) / float64(g.hubs)
	triangle := gain * min(gain/fall, float64(g.core-g.hubs)) / 2

	// While each doubling of the hubs adds more than the last, those to come will
	// add about as much, falling to nothing at the end.
	if g.hubs >= 2*g.doubled {
		added := float64(g.entries - g.at)
		g.later = 0
		if added > g.added {
			g.later = added * math.Log2(float64(g.core)/float64(g.hubs)) / 2
		}
		g.doubled, g.at, g.added = g.hubs, g.entries, added
	}
	return max(float64(g.entries)+triangle, float64(g.at)+g.later)
}

// check is called after each batch, by [core.label].
func (g *guard) check(searched int, made int64, gain float64) error {
	const warmUp = 16
	g.hubs, g.entries = searched, made
	hubs := g.foresee(gain) / float64(g.core*g.sides)
	entries := hubs * float64(g.core*g.sides)
	if g.hubs < warmUp || entries < smallEntries {
		return nil
	}
	if g.available == 0 {
		g.available = memory.Available() + g.entryBytes*g.entries
	}
	switch {
	case hubs > maxHubs:
		return fmt.Errorf("%w: a node would have over %d of them", ErrNoHubs, maxHubs)
	case hubs <= manyHubs:
	case entries*float64(g.entryBytes) > float64(g.available):
		return fmt.Errorf("%w: %w: at about %.0f hubs a node, they would not fit in %d MiB",
			memory.ErrTooLarge, ErrNoHubs, hubs, g.available>>20)
	case g.notice != nil:
		g.notice(fmt.Sprintf("this graph has few hubs, so its labels will be long and slow to build: "+
			"perhaps %.0f hubs a node; tiles may be sooner", hubs))
		g.notice = nil
	}
	return nil
}
