//go:build unix

package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"strconv"
	"sync/atomic"

	"example.com/hoptable/bfs"
	"example.com/hoptable/table"
)

const sampledSources = 128

// smallWorld returns an edge list by preferential attachment, with 1 to 4 edges
// for each new node.
func smallWorld(nodes int) []byte {
	random := rand.New(rand.NewPCG(3, 4))
	ends := []int{0}
	var text []byte
	for node := 1; node < nodes; node++ {
		old := len(ends)
		for range 1 + random.IntN(4) {
			other := ends[random.IntN(old)]
			ends, text = append(ends, node, other), fmt.Appendln(text, node, other)
		}
	}
	return text
}

func (b *bench) graphs() {
	if b.graph == "" {
		b.graph = b.path("generated.txt")
		check(os.WriteFile(b.graph, smallWorld(40_000), 0o666))
	}
	built := b.build("graph.hop", "--graph", b.graph, "--undirected")
	b.hoptable("verify", b.path("graph.hop"))
	t := must(table.Open(b.path("graph.hop"), table.Options{}))
	defer func() { check(t.Close()) }()
	info := t.Info()
	heading(t.Space().String(), "hoptable", "Peer", "Ratio", "Peak memory")
	for _, library := range []string{"igraph", "scipy"} {
		compare("Whole build, per core", library, built.seconds*float64(b.jobs)/float64(info.Pairs()),
			b.timeLibrary(t, library), 1e9, "ns an entry", built.memory())
	}
	row("Size of the table", fmt.Sprintf("%d bytes, %.2f bits a pair", info.Bytes, 8*float64(info.Bytes)/float64(info.Pairs())), "", "", "")

	pairs := randomPairs(manyPairs, info.States)
	input := b.writePairs("graph-pairs.txt", t.Space(), pairs)
	var u usage
	seconds, _ := alternate(5, func() float64 {
		u = runFiles(input, b.path("ours.txt"), b.binary, "query", "-t", b.path("graph.hop"))
		return u.seconds
	}, nil)
	row("Ten million pairs, text to text", fmt.Sprintf("%.0f ns a pair", seconds*1e9/manyPairs), "", "", u.memory())

	// Few lookups for each fresh opening, so that nearly all meet cold pages.
	var times []float64
	for round := range 20 {
		fresh := must(table.Open(b.path("graph.hop"), table.Options{}))
		for _, p := range pairs[200*round:][:200] {
			times = append(times, timed(func() { must(fresh.Distance(p.Source, p.Target)) }))
		}
		check(fresh.Close())
	}
	row("One lookup on cold pages", fmt.Sprintf("%.0f µs", median(times)*1e6), "", "", "")
}

// timeLibrary returns a Python library's seconds for one entry of the matrix, or
// 0 if no Python has it.
func (b *bench) timeLibrary(t *table.Table, library string) float64 {
	python := ""
	for _, candidate := range []string{"python3", "/usr/bin/python3"} {
		if python == "" && exec.Command(candidate, "-c", "import "+library).Run() == nil {
			python = candidate
		}
	}
	if python == "" {
		return 0
	}
	n := t.Space().Len()
	var edges []byte
	for from := range int32(n) {
		for _, arc := range t.Space().Adjacency().From(from) {
			if from < arc.To() {
				edges = fmt.Appendln(edges, from, arc.To())
			}
		}
	}
	check(os.WriteFile(b.path("edges.txt"), edges, 0o666))
	check(os.WriteFile(b.path("graph.py"), graphPeer, 0o666))
	command := []string{python, b.path("graph.py"), library, b.path("edges.txt"), strconv.Itoa(n)}
	var sources []bfs.State
	for source := 0; source < n; source += max(1, n/sampledSources) {
		sources, command = append(sources, bfs.State(source)), append(command, strconv.Itoa(source))
	}
	seconds, sum := peer(command...)
	for range 2 { // the best of three: a short sample is at the mercy of noise
		again, _ := peer(command...)
		seconds = min(seconds, again)
	}

	var want atomic.Int64
	check(t.Rows(context.Background(), sources, t.Sources(), func(_ int, row []bfs.Distance) error {
		for _, d := range row {
			want.Add(int64(max(d, 0)))
		}
		return nil
	}))
	agree(library, want.Load(), sum)
	return seconds / float64(len(sources)) / float64(n)
}
