//go:build unix

package main

import (
	"bufio"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"strconv"

	"example.com/hoptable/bfs"
	"example.com/hoptable/table"
)

const (
	classicStates = 100001
	manyPairs     = 10_000_000
	rounds        = 9
)

func randomPairs(n, states int) []table.Pair {
	random, pairs := rand.New(rand.NewPCG(1, 2)), make([]table.Pair, n)
	for i := range pairs {
		pairs[i] = table.Pair{Source: bfs.State(random.IntN(states)), Target: bfs.State(random.IntN(states))}
	}
	return pairs
}

func (b *bench) writePairs(name string, space *bfs.Space, pairs []table.Pair) string {
	f := must(os.Create(b.path(name)))
	w := bufio.NewWriter(f)
	for _, p := range pairs {
		must(fmt.Fprintln(w, space.Name(p.Source), space.Name(p.Target)))
	}
	check(w.Flush())
	check(f.Close())
	return f.Name()
}

// compilePeer returns the C++ peer, or "" without a compiler.
func (b *bench) compilePeer() string {
	compiler, err := exec.LookPath("g++")
	if err != nil {
		return ""
	}
	check(os.WriteFile(b.path("classic.cpp"), classicPeer, 0o666))
	run(nil, nil, compiler, "-O3", "-std=c++17", "-pthread", "-o", b.path("peer"), b.path("classic.cpp"))
	return b.path("peer")
}

// classicBench has what the rows about the classic space share.
type classicBench struct {
	*bench
	cpp   string // the peer's program, or ""
	table *table.Table
	pairs []table.Pair
}

func (b *bench) classic() {
	c := &classicBench{bench: b, cpp: b.compilePeer(), pairs: randomPairs(manyPairs, classicStates)}
	heading("Classic space", "hoptable", "Peer", "Ratio", "Peak memory")
	c.table = c.wholeBuild("Whole build of all pairs", "classic.hop", 1)
	c.text("Ten million pairs, text to text", c.pairs, rounds, 1e9/manyPairs, "ns a pair")
	c.warmLookup()
	c.liveSearch()
	check(c.wholeBuild("Whole build of every 100th source", "sparse.hop", 100).Close())
	c.text("One pair, whole process", c.pairs[:1], 20*rounds, 1e3, "ms")
	c.firstQuery()
	row("Size of the table", fmt.Sprintf("%d bytes", b.size("classic.hop")), "", "", "")
	check(c.table.Close())
}

func (c *classicBench) ifPeer(run func() float64) func() float64 {
	if c.cpp == "" {
		return nil
	}
	return run
}

// wholeBuild builds from every stepth source, and returns the table.
func (c *classicBench) wholeBuild(work, name string, step int) *table.Table {
	var u usage
	ours, _ := alternate(5, func() float64 {
		u = c.build(name, "--sources", fmt.Sprintf("0..%d:%d", classicStates-1, step))
		return u.seconds
	}, nil)
	t := must(table.Open(c.path(name), table.Options{NoFallback: true}))
	var theirs float64
	if c.cpp != "" {
		var sum, want int64
		theirs, sum = peer(c.cpp, "search", strconv.Itoa(c.jobs), strconv.Itoa(step))
		for source := 0; source < classicStates; source += step {
			want += int64(must(t.Distance(bfs.State(source), bfs.State(probe(source)))))
		}
		agree("the C++ BFS", want, sum)
	}
	compare(work, "C++ BFS, searches only", ours, theirs, 1, "s", u.memory())
	return t
}

func (c *classicBench) text(work string, pairs []table.Pair, rounds int, scale float64, unit string) {
	input := c.writePairs("pairs.txt", c.table.Space(), pairs)
	var u usage
	ours, theirs := alternate(rounds, func() float64 {
		u = runFiles(input, c.path("ours.txt"), c.binary, "query", "-t", c.path("classic.hop"))
		return u.seconds
	}, c.ifPeer(func() float64 { return runFiles(input, c.path("theirs.txt"), c.cpp, "text").seconds }))
	if c.cpp != "" {
		digest := func(name string) [sha256.Size]byte { return sha256.Sum256(must(os.ReadFile(c.path(name)))) }
		agree("the C++ formula", digest("ours.txt"), digest("theirs.txt"))
	}
	compare(work, "C++ formula", ours, theirs, scale, unit, u.memory())
}

func (c *classicBench) warmLookup() {
	batch := c.pairs[:1<<20]
	var raw []byte
	for _, p := range batch {
		raw = binary.NativeEndian.AppendUint32(binary.NativeEndian.AppendUint32(raw, uint32(p.Source)), uint32(p.Target))
	}
	check(os.WriteFile(c.path("pairs.bin"), raw, 0o666))
	out := make([]bfs.Distance, len(batch))
	ours, theirs := alternate(5*rounds, func() float64 {
		best := math.Inf(1)
		for range 5 { // as the peer does
			best = min(best, timed(func() { must(c.table.Lookup(context.Background(), batch, out)) }))
		}
		return best
	}, c.ifPeer(func() float64 {
		seconds, sum := peer(c.cpp, "lookup", c.path("pairs.bin"))
		want := int64(0)
		for i, d := range out {
			want += int64(d) * int64(i%251+1)
		}
		agree("the C++ formula", want, sum)
		return seconds
	}))
	compare("Warm batch lookup, one core", "C++ formula", ours, theirs, 1e9/float64(len(batch)), "ns a pair", "")
}

func (c *classicBench) liveSearch() {
	const step = 200
	searcher, want := bfs.NewSearcher(c.table.Space()), int64(0)
	ours, theirs := alternate(3*rounds, func() float64 {
		return timed(func() {
			want = 0
			for source := 0; source < classicStates; source += step {
				want += int64(must(searcher.From(bfs.State(source)))[probe(source)])
			}
		})
	}, c.ifPeer(func() float64 {
		seconds, sum := peer(c.cpp, "search", "1", strconv.Itoa(step))
		agree("the C++ BFS", want, sum)
		return seconds
	}))
	compare("One live BFS", "C++ BFS", ours, theirs, 1e6/(classicStates/step+1), "µs", "")
}

func (c *classicBench) firstQuery() {
	ours, theirs := alternate(20*rounds,
		func() float64 { return c.hoptable("query", "-t", c.path("classic.hop"), "15964", "89498").seconds },
		func() float64 { return c.hoptable("--version").seconds })
	row("First query in a fresh process", fmt.Sprintf("%.1f ms", ours*1e3), fmt.Sprintf("`--version`: %.1f ms", theirs*1e3),
		fmt.Sprintf("%+.1f ms", (ours-theirs)*1e3), "")
}

// probe is the target whose distance the peer's checksum takes from each search.
func probe(source int) int { return source * 7919 % classicStates }
