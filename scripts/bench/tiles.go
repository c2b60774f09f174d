//go:build unix

package main

import (
	"fmt"
	"strings"
	"time"

	"example.com/hoptable/table"
)

// tiles measures tiles on graphs whose distances barely repeat.
func (b *bench) tiles() {
	t := b.table(gnutella, "tiles")
	comparisons(fmt.Sprintf("Tiles of %s, %s nodes", b.title(gnutella), figure(t.nodes())))
	for _, library := range []string{"igraph", "scipy"} {
		ours := t.seconds * float64(b.jobs) / t.nodes() / t.nodes()
		theirs := b.libraryRows(library, t, 128) / t.nodes()
		compare("Whole build, an entry a core", library, ours, theirs, t.memory())
	}
	bitsPerPair := 8 * float64(t.Info().Bytes) / t.nodes() / t.nodes()
	row("Size of the table", fmt.Sprintf("%s, %.2f bits a pair", megabytes(t.Info().Bytes), bitsPerPair), "", "", "")
	u := b.queries(t, manyPairs, 1)
	row("A pair of ten million, text to text", duration(u.seconds), "", "", u.memory())
	row("One lookup on cold pages", duration(coldLookup(t)), "", "", "")
}

// coldLookup makes few lookups for each fresh opening, so that nearly all meet cold pages.
func coldLookup(t *built) float64 {
	const openings, lookups = 20, 200
	var times []float64
	pairs := randomPairs(openings*lookups, t.Space())
	for round := range openings {
		fresh := must(table.Open(t.path, table.Options{}))
		for _, p := range pairs[lookups*round:][:lookups] {
			times = append(times, timed(func() { must(fresh.Distance(p.Source, p.Target)) }))
		}
		check(fresh.Close())
	}
	return median(times)
}

// layoutLimit is how long a build may take in a layout that may not suit its graph.
const layoutLimit = 45 * time.Second

// layouts builds graphs of four kinds in both layouts.
func (b *bench) layouts() {
	heading("Both layouts", "Layout", "Build", "Peak memory", "Table", "A pair of a million, text to text")
	for _, g := range []graph{sydney, orz900d, github, gnutella} {
		for _, layout := range []string{"tiles", "labels"} {
			b.try(g.name+" in "+layout, func() { b.layout(g, layout) })
		}
	}
}

func (b *bench) layout(g graph, layout string) {
	t, err := b.tryTable(g, layout, layoutLimit)
	switch {
	case err == nil:
		b.searcher(t) // which checks the table
		perPair := b.queries(t, 1_000_000, 1).seconds
		row(b.title(g), layout, duration(t.seconds), t.memory(), megabytes(t.Info().Bytes), duration(perPair))
	case t.seconds >= layoutLimit.Seconds():
		row(b.title(g), layout, "stopped at "+layoutLimit.String(), t.memory(), "", "")
	case layout == "labels" && strings.Contains(err.Error(), "--layout tiles"): // as it advises where there are no hubs
		row(b.title(g), layout, "gives up after "+duration(t.seconds), t.memory(), "", "")
	default:
		panic(err)
	}
}
