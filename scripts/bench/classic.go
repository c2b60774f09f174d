//go:build unix

package main

import (
	"bufio"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"strconv"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/answer"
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
		must(w.Write(append(answer.AppendStates(w.AvailableBuffer(), space, p.Source, p.Target), '\n')))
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

func (b *bench) classic() {
	cpp := b.compilePeer()
	ifPeer := func(f func() float64) func() float64 {
		if cpp == "" {
			return nil
		}
		return f
	}
	heading("Classic space", "hoptable", "Peer", "Ratio", "Peak memory")
	t := b.classicBuild(cpp)
	defer func() { check(t.Close()) }()
	pairs := randomPairs(manyPairs, classicStates)

	input := b.writePairs("pairs.txt", t.Space(), pairs)
	digest := func(name string) [sha256.Size]byte { return sha256.Sum256(must(os.ReadFile(b.path(name)))) }
	var u usage
	ours, theirs := alternate(rounds, func() float64 {
		u = runFiles(input, b.path("ours.txt"), b.binary, "query", "-t", b.path("classic.hop"))
		return u.seconds
	}, ifPeer(func() float64 { return runFiles(input, b.path("theirs.txt"), cpp, "text").seconds }))
	if cpp != "" {
		agree("the C++ formula", digest("ours.txt"), digest("theirs.txt"))
	}
	compare("Ten million pairs, text to text", "C++ formula", ours, theirs, 1e9/manyPairs, "ns a pair", u.memory())

	batch := pairs[:1<<20]
	var raw []byte
	for _, p := range batch {
		raw = binary.NativeEndian.AppendUint32(binary.NativeEndian.AppendUint32(raw, uint32(p.Source)), uint32(p.Target))
	}
	check(os.WriteFile(b.path("pairs.bin"), raw, 0o666))
	out := make([]bfs.Distance, len(batch))
	ours, theirs = alternate(5*rounds, func() float64 {
		best := 1e9
		for range 5 { // as the peer does
			best = min(best, timed(func() { must(t.Lookup(context.Background(), batch, out)) }))
		}
		return best
	}, ifPeer(func() float64 {
		seconds, sum := peer(cpp, "lookup", b.path("pairs.bin"))
		want := int64(0)
		for i, d := range out {
			want += int64(d) * int64(i%251+1)
		}
		agree("the C++ formula", want, sum)
		return seconds
	}))
	compare("Warm batch lookup, one core", "C++ formula", ours, theirs, 1e9/float64(len(batch)), "ns a pair", "")

	const step = 200
	searcher, want := bfs.NewSearcher(t.Space()), int64(0)
	ours, theirs = alternate(3*rounds, func() float64 {
		return timed(func() {
			want = 0
			for source := 0; source < classicStates; source += step {
				want += int64(must(searcher.From(bfs.State(source)))[probe(source)])
			}
		})
	}, ifPeer(func() float64 {
		seconds, sum := peer(cpp, "search", "1", strconv.Itoa(step))
		agree("the C++ BFS", want, sum)
		return seconds
	}))
	compare("One live BFS", "C++ BFS", ours, theirs, 1e6/(classicStates/step+1), "µs", "")

	ours, theirs = alternate(20*rounds,
		func() float64 { return b.hoptable("query", "-t", b.path("classic.hop"), "15964", "89498").seconds },
		func() float64 { return b.hoptable("--version").seconds })
	row("First query in a fresh process", fmt.Sprintf("%.1f ms", ours*1e3), fmt.Sprintf("`--version`: %.1f ms", theirs*1e3),
		fmt.Sprintf("%+.1f ms", (ours-theirs)*1e3), "")
	row("Size of the table", fmt.Sprintf("%d bytes", b.size("classic.hop")), "", "", "")
}

// probe is the target whose distance the peer's checksum takes from each search.
func probe(source int) int { return source * 7919 % classicStates }

func (b *bench) classicBuild(cpp string) *table.Table {
	var u usage
	ours, _ := alternate(5, func() float64 { u = b.build("classic.hop"); return u.seconds }, nil)
	t := must(table.Open(b.path("classic.hop"), table.Options{}))
	var theirs float64
	if cpp != "" {
		var sum, want int64
		theirs, sum = peer(cpp, "search", strconv.Itoa(b.jobs), "1")
		for source := range classicStates {
			want += int64(must(t.Distance(bfs.State(source), bfs.State(probe(source)))))
		}
		agree("the C++ BFS", want, sum)
	}
	compare("Whole build of all pairs", "C++ BFS, searches only", ours, theirs, 1, "s", u.memory())
	return t
}
