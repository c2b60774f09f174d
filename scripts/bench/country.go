//go:build unix

package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"strings"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/space"
	"example.com/hoptable/table"
)

// country measures labels of roads with turns, by car and with both measures.
func (b *bench) country() {
	search := b.yardstick(b.table(ny, "labels"))
	heading("Building roads by car", "Junctions", "Whole process", "Peak memory", "Table")
	var sizes []*built
	for _, g := range []graph{city, country, largeCountry} {
		b.try(g.name, func() {
			t := b.table(g, "labels")
			b.hoptable("verify", t.path, "--sample", "4")
			row(b.title(g), figure(t.nodes()), searches(t.seconds, search), t.memory(), megabytes(t.Info().Bytes))
			sizes = append(sizes, t)
		})
	}
	small, large := sizes[1], sizes[2]
	row("From 16 to 144", figure(large.nodes()/small.nodes())+"×", figure(large.seconds/small.seconds)+"×",
		figure(float64(large.peak)/float64(small.peak))+"×", figure(float64(large.Info().Bytes)/float64(small.Info().Bytes))+"×")

	heading("Asking "+b.title(country), "Whole process", "A cell, pair or source", "Peak memory")
	report := func(work string, n int, u usage) {
		row(work, searches(u.seconds, search), duration(u.seconds/float64(n)), u.memory())
	}
	for _, n := range []int{1_000, 10_000, 30_000} {
		n = b.scaled(n)
		size := fmt.Sprintf("%s × %[1]s points", figure(float64(n)))
		lists := []string{"-t", small.path, "--sources", b.writePoints("sources.csv", small, n, 1), "--targets", b.writePoints("targets.csv", small, n, 2)}
		ask := func(args ...string) usage {
			return b.repeat(3, func() usage { return b.hoptable(append(args, lists...)...) })
		}
		report("`centrality` of "+size, n*n, ask("centrality"))
		if n == b.scaled(10_000) {
			report("`export` of "+size+" as CSV, to a null device", n*n, ask("export", "-o", "-"))
			report("`near --nearest 3` of "+size, n, ask("near", "--nearest", "3"))
			report("`near --within 300` of "+size, n, ask("near", "--within", "300"))
		}
	}
	n := b.scaled(1_000_000)
	report("A million pairs of points, text to text", n, b.pointPairs(small, n))
	n = b.scaled(1_000)
	report("1,000 routes with their shapes", n, b.pointPairs(small, n, "--path"))
	b.firstAnswer(small, randomPoints(small, 200, 3), func(seconds float64, u usage) {
		row("One pair in a fresh process, beyond start-up", searches(seconds, search), "", u.memory())
	})
}

// randomPoints returns points on and beside the roads.
func randomPoints(t *built, n int, seed uint64) []bfs.State {
	return must(space.Open(t.Space()).Roads().Scatter(n, rand.New(rand.NewPCG(seed, 6))))
}

// writePoints returns the SPEC of a file of random points.
func (b *bench) writePoints(name string, t *built, n int, seed uint64) string {
	text := []byte("lat,lon\n")
	for _, x := range randomPoints(t, n, seed) {
		text = fmt.Appendln(text, t.Space().Name(x))
	}
	return "@" + b.write(name, text)
}

// pointPairs measures a query of n random pairs, and holds the first few against live search.
func (b *bench) pointPairs(t *built, n int, flags ...string) usage {
	points, text := randomPoints(t, 2*n, 4), []byte("from_lat,from_lon,to_lat,to_lon\n")
	for i := range n {
		text = fmt.Appendf(text, "%s,%s\n", t.Space().Name(points[2*i]), t.Space().Name(points[2*i+1]))
	}
	input, command := b.write("pairs.csv", text), append([]string{b.binary, "query", "-t", t.path}, flags...)
	u := b.repeat(3, func() usage { return runFiles(input, b.path("ours.txt"), command...) })
	lines, live := strings.Split(string(must(os.ReadFile(b.path("ours.txt")))), "\n"), table.Live(t.Space(), table.Options{})
	for i := range min(n, 10) {
		var seconds float64
		must(fmt.Sscan(lines[i*(1+len(flags))], &seconds))
		want := t.Space().Float(must(live.Distance(points[2*i], points[2*i+1])))
		agree("live search", seconds, map[bool]float64{false: want, true: -1}[math.IsInf(want, 1)])
	}
	return u
}

// firstAnswer reports the time that a fresh process takes for a new pair of the states, less
// that of starting it.
func (b *bench) firstAnswer(t *built, states []bfs.State, report func(seconds float64, u usage)) {
	var u usage
	times := b.alternate(41, func() float64 {
		u = b.hoptable("query", "-t", t.path, t.Space().Name(states[0]), t.Space().Name(states[1]))
		states = states[2:]
		return u.seconds
	}, func() float64 { return b.hoptable("--version").seconds })
	report(times[0]-times[1], u)
}
