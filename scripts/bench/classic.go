//go:build unix

package main

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"strconv"

	"example.com/hoptable/bfs"
	"example.com/hoptable/table"
)

const (
	classicStates = 100001
	manyPairs     = 10_000_000
)

// classicBench has what the rows about the classic space share.
type classicBench struct {
	*bench
	cpp   string // the peer's program, or ""
	table *table.Table
	pairs []table.Pair
}

func (b *bench) classic() {
	cpp := b.compile(b.peerSource("classic.cpp"))
	c := &classicBench{bench: b, cpp: cpp, pairs: randomPairs(b.scaled(manyPairs), bfs.Classic())}
	comparisons("Classic space")
	c.table = c.wholeBuild("Whole build of all pairs", "classic.hop", 1, 3)
	defer func() { check(c.table.Close()) }()
	row("Size of the table", fmt.Sprintf("%d bytes", b.size("classic.hop")), "", "", "")
	check(c.wholeBuild("Whole build of every 100th source", "sparse.hop", 100, 15).Close())
	c.text("A pair of ten million, text to text", c.pairs, 31)
	c.warmLookup()
	c.liveSearch()
	c.text("One pair, whole process", c.pairs[:1], 601)
	c.startUp()
}

// compare adds a row for the baseline, if there is one, to the peer's.
func (c *classicBench) compare(work, peer string, ours, theirs, baseline float64, memory string) {
	compare(work, peer, ours, theirs, memory)
	if c.baseline != "" {
		compare(work, "the older hoptable", ours, baseline, "")
	}
}

// wholeBuild builds from every stepth source, and returns the table. The baseline
// gets a table of its own.
func (c *classicBench) wholeBuild(work, name string, step, rounds int) *table.Table {
	var u usage
	sources := fmt.Sprintf("0..%d:%d", classicStates-1, step)
	if c.quick {
		step = 500
	}
	var sum int64
	times := c.alternate(rounds, func() float64 {
		u = c.build(name, "--sources", sources)
		return u.seconds
	}, given(c.baseline, func() float64 {
		return run(nil, nil, c.baseline, "build", "--force", "-o", c.path("old-"+name), "--sources", sources).seconds
	}), given(c.cpp, func() (seconds float64) {
		seconds, sum = peer(nil, c.cpp, "search", strconv.Itoa(c.jobs), strconv.Itoa(step))
		return seconds
	}))
	t := must(table.Open(c.path(name), table.Options{NoFallback: true}))
	if c.cpp != "" {
		want := int64(0)
		for source := 0; source < classicStates; source += step {
			want += int64(must(t.Distance(bfs.State(source), bfs.State(probe(source)))))
		}
		agree("the C++ BFS", want, sum)
	}
	c.compare(work, "C++ BFS, searches only", times[0], times[2], times[1], u.memory())
	return t
}

func (c *classicBench) text(work string, pairs []table.Pair, rounds int) {
	input := c.writePairs("pairs.txt", c.table.Space(), pairs)
	var u usage
	times := c.alternate(rounds, func() float64 {
		u = runFiles(input, c.path("ours.txt"), c.binary, "query", "-t", c.path("classic.hop"))
		return u.seconds
	}, given(c.cpp, func() float64 {
		return runFiles(input, c.path("cpp.txt"), c.cpp, "text").seconds
	}), given(c.baseline, func() float64 {
		return runFiles(input, c.path("baseline.txt"), c.baseline, "query", "-t", c.path("old-classic.hop")).seconds
	}))
	digest := func(name string) [sha256.Size]byte { return sha256.Sum256(must(os.ReadFile(c.path(name + ".txt")))) }
	for name, program := range map[string]string{"cpp": c.cpp, "baseline": c.baseline} {
		if program != "" {
			agree(name, digest("ours"), digest(name))
		}
	}
	n := float64(len(pairs))
	c.compare(work, "C++ formula", times[0]/n, times[1]/n, times[2]/n, u.memory())
}

func (c *classicBench) warmLookup() {
	batch := c.pairs[:c.scaled(1<<20)]
	var raw []byte
	for _, p := range batch {
		raw = binary.NativeEndian.AppendUint32(raw, uint32(p.Source))
		raw = binary.NativeEndian.AppendUint32(raw, uint32(p.Target))
	}
	input := c.write("pairs.bin", raw)
	t := must(table.Open(c.path("classic.hop"), table.Options{Jobs: 1}))
	defer func() { check(t.Close()) }()
	out := make([]bfs.Distance, len(batch))
	times := c.alternate(25, func() float64 {
		best := math.Inf(1)
		for range 5 { // as the peer does
			best = min(best, timed(func() { must(t.Lookup(context.Background(), batch, out)) }))
		}
		return best
	}, given(c.cpp, func() float64 {
		seconds, sum := peer(nil, c.cpp, "lookup", input)
		want := int64(0)
		for i, d := range out {
			want += int64(d) * int64(i%251+1)
		}
		agree("the C++ formula", want, sum)
		return seconds
	}))
	n := float64(len(batch))
	compare("A pair of a warm batch, one core", "C++ formula", times[0]/n, times[1]/n, "")
}

func (c *classicBench) liveSearch() {
	const step, searches = 200, classicStates/200 + 1
	searcher, want := bfs.NewSearcher(c.table.Space()), int64(0)
	times := c.alternate(11, func() float64 {
		return timed(func() {
			want = 0
			for source := 0; source < classicStates; source += step {
				want += int64(must(searcher.From(bfs.State(source)))[probe(source)])
			}
		})
	}, given(c.cpp, func() float64 {
		seconds, sum := peer(nil, c.cpp, "search", "1", strconv.Itoa(step))
		agree("the C++ BFS", want, sum)
		return seconds
	}))
	compare("One live BFS", "C++ BFS", times[0]/searches, times[1]/searches, "")
}

func (c *classicBench) startUp() {
	empty := c.goPeer("empty.go")
	times := c.alternate(151,
		func() float64 { return c.hoptable("query", "-t", c.path("classic.hop"), "15964", "89498").seconds },
		func() float64 { return c.hoptable("--version").seconds },
		func() float64 { return run(nil, nil, empty).seconds })
	for i, peer := range []string{"`--version`", "an empty Go program"} {
		extra := fmt.Sprintf("%+.1f ms", (times[0]-times[i+1])*1e3)
		row("One pair as arguments, whole process", duration(times[0]), peer+": "+duration(times[i+1]), extra, "")
	}
}

// probe is the target whose distance the peer's checksum takes from each search.
func probe(source int) int { return int(int64(source) * 7919 % classicStates) }
