//go:build unix

package main

import (
	"fmt"
	"io"
	"os"
	"strings"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/records"
)

// roads measures hub labels on two road networks, one four times the other.
func (b *bench) roads() {
	small := b.table(ny, "labels")
	b.road(small, b.yardstick(small))
	b.try("pandana", func() { b.besidePandana(small) })
	b.try("Python", func() { b.pythonPairs(small) })
	large := b.table(fla, "labels")
	b.road(large, b.yardstick(small))

	heading("Growth from "+b.title(ny)+" to "+b.title(fla), "Nodes", "Build time", "Peak memory", "Table")
	row("Ratio",
		figure(large.nodes()/small.nodes())+"×",
		figure(large.seconds/small.seconds)+"×",
		figure(float64(large.peak)/float64(small.peak))+"×",
		figure(float64(large.Info().Bytes)/float64(small.Info().Bytes))+"×")
}

// road gives the build in searches of the same graph, and answers in searches of NY.
func (b *bench) road(t *built, nySearch float64) {
	heading(fmt.Sprintf("%s, %s nodes, labels", b.title(t.graph), figure(t.nodes())), "hoptable", "Peak memory")
	search := b.yardstick(t)
	if search == 0 {
		row("One C++ search", skipped, "")
	} else {
		row("One C++ search", duration(search), "")
	}
	perNode := func(bytes int64) string { return ", " + figure(float64(bytes)/t.nodes()) + " bytes a node" }
	row("Whole build", searches(t.seconds, search), t.memory()+perNode(t.peak))
	row("Table, with the graph", megabytes(t.Info().Bytes)+perNode(t.Info().Bytes), "")
	for _, n := range []int{1_000_000, 10_000_000} {
		u := b.queries(t, n, 3)
		result := duration(u.seconds) + " a pair"
		if nySearch > 0 {
			result += ", " + figure(nySearch/u.seconds) + " pairs an NY search"
		}
		row(figure(float64(n))+" random pairs, text to text", result, u.memory())
	}
	b.firstAnswer(t, randomStates(t.Space(), 200), func(seconds float64, u usage) {
		result := strings.Replace(searches(seconds, nySearch), "searches", "NY searches", 1)
		row("First answer, beyond start-up", result, u.memory())
	})
}

func (b *bench) besidePandana(t *built) {
	pairs := randomPairs(b.scaled(100_000), t.Space())
	var build, lookup float64
	if b.pandana != "" {
		var text []byte
		first, _ := t.Space().Bounds()
		for _, p := range pairs {
			text = fmt.Appendln(text, p.Source-first, p.Target-first)
		}
		var sum int64
		b.library(b.pandana, "pandana", t, []string{b.write("positions.txt", text)}, &build, &lookup, &sum)
		agree("pandana", pairSum(t.Table, pairs), sum)
	}
	comparisons(b.title(t.graph) + " beside pandana")
	compare("Whole build", "pandana, in memory", t.seconds, build, t.memory())
	u := b.queries(t, 100_000, 3)
	perPair := lookup / float64(len(pairs))
	compare("A pair of 100,000, text to text", "pandana, array to array", u.seconds, perPair, u.memory())
}

// costs measures searches and builds with travel times.
func (b *bench) costs() {
	t := b.table(sydney, "labels")
	comparisons(b.title(sydney) + ", in minutes")

	sources, searcher := randomStates(t.Space(), 113), bfs.NewSearcher(t.Space())
	agree("the live search", rowSum(t.Table, sources[:1], t.Sources()), sum(must(searcher.From(sources[0]))))
	times := b.alternate(7, func() float64 {
		return timed(func() {
			for _, x := range sources {
				must(searcher.From(x))
			}
		}) / float64(len(sources))
	}, b.searcher(t))
	compare("One live Dijkstra", "C++", times[0], times[1], "")

	sources = randomStates(t.Space(), 1000)
	flags := append(b.space(sydney), "--jobs", "1", "--sources", b.writeStates("sources.txt", t.Space(), sources))
	u := b.repeat(3, func() usage { return b.build("part.hop", flags...) })
	b.hoptable("verify", b.path("part.hop"))
	for _, library := range []string{"igraph", "scipy"} {
		compare("Whole build of 1,000 sources, one core", library+", searches only", u.seconds,
			b.libraryRows(library, t, len(sources))*float64(len(sources)), u.memory())
	}
}

// reading measures a large graph's way from a file into memory.
func (b *bench) reading() {
	file := must(os.Open(b.file(fla)))
	defer func() { check(file.Close()) }()
	text := must(io.ReadAll(records.NewScanner(file.Name(), file)))
	plain := b.write("plain.gr", text)
	header, edges, _ := strings.Cut(string(text), "\n")
	nodes := strings.Fields(header)[2] // of "p tw NODES EDGES"
	b.write("plain.txt", []byte(edges))

	// A node is its own answer, so that nothing but the reading is timed.
	var u usage
	python := b.python("igraph")
	times := b.alternate(5, func() float64 {
		u = b.hoptable("query", "--graph", plain, "1", "1")
		return u.seconds
	}, given(python, func() float64 {
		seconds, distance := peer(nil, python, b.peerSource("graph.py"), "read", b.path("plain.txt"), nodes)
		query := func() string { return output(nil, b.binary, "query", "--graph", plain, "1", nodes) }
		agree("igraph", once(b, "first to last", query), fmt.Sprintln(distance))
		return seconds
	}))
	comparisons("Reading " + b.title(fla))
	compare("Uncompressed, whole process", "igraph, the call alone", times[0], times[1], u.memory())
	u = b.repeat(3, func() usage { return b.hoptable("query", "--graph", b.file(fla), "1", "1") })
	row("As it is stored, whole process", duration(u.seconds), "", "", u.memory())
}
