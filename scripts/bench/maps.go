//go:build unix

package main

// maps measures tiles on long, thin graphs.
func (b *bench) maps() {
	comparisons("Tiles of maps")
	for _, g := range []graph{berlin, warehouse, smallGrid, largeGrid, listedGrid} {
		b.try(g.name, func() { b.wholeAndHalf(b.table(g, "tiles")) })
	}
}

func (b *bench) wholeAndHalf(t *built) {
	sources := b.writeStates("sources.txt", t.Space(), randomStates(t.Space(), t.Space().Len()/2))
	var half usage
	times := b.alternate(5, b.rebuild(t), func() float64 {
		half = b.build("half.hop", append(b.space(t.graph), "--sources", sources)...)
		return half.seconds
	})
	b.hoptable("verify", b.path("half.hop"))
	title := b.title(t.graph)
	perSource := times[0] * float64(b.jobs) / t.nodes()
	compare(title+": whole build, a source a core", "C++ BFS", perSource, b.yardstick(t), t.memory())
	share(title+": a random half of the sources", "all sources", times[1], times[0], half.memory())
}
