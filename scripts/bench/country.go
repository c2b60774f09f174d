//go:build unix

package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/space"
	"example.com/hoptable/table"
)

// country measures labels of roads with turns, by car and with both measures.
func (b *bench) country() {
	search := b.yardstick(b.table(ny, "labels"))
	heading("Building roads by car", "Junctions", "Whole process", "Peak memory", "Table")
	for _, g := range []graph{city, porto, streetGrid, country, largeCountry} {
		b.try(g.name, func() {
			t := b.table(g, "labels")
			b.hoptable("verify", t.path, "--sample", "4")
			u := t.usage
			if u.seconds < 10 { // which is too short for the noise to even out
				u = b.repeat(5, func() usage { return b.build("again.hop", b.space(g)...) })
			}
			row(b.title(g), figure(t.nodes()), searches(u.seconds, search), u.memory(), megabytes(t.Info().Bytes))
		})
	}
	maps := []*built{b.table(porto, "labels"), b.table(country, "labels"), b.table(largeCountry, "labels")}
	heading("Asking", b.title(porto), b.title(country), b.title(largeCountry))
	ask := func(work string, measure func(*built) usage) {
		cells := []string{work}
		for _, t := range maps {
			u := measure(t)
			cells = append(cells, searches(u.seconds, search)+", "+u.memory())
		}
		row(cells...)
	}
	ask("A million pairs of points, text to text", func(t *built) usage { return b.pointPairs(t, b.scaled(1_000_000)) })
	ask("`export` of 10,000² as CSV", b.pointLists(10_000, "export", "-o", "-"))
	ask("`export` of 1,000² as CSV", b.pointLists(1_000, "export", "-o", "-"))
	ask("`near --nearest 3` of 10,000²", b.pointLists(10_000, "near", "--nearest", "3"))
	ask("1,000 routes with their shapes", func(t *built) usage { return b.pointPairs(t, b.scaled(1_000), "--path") })
	ask("One pair in a fresh process, beyond start-up", func(t *built) (beyond usage) {
		b.firstAnswer(t, randomPoints(t, 200, 3), func(seconds float64, u usage) { beyond = usage{seconds, u.peak} })
		return beyond
	})
	ask("A request for one route", b.requests(2, 2000, "route", "overview=full"))
	ask("A request for a table of 25²", b.requests(25, 1000, "table", "annotations=duration,distance"))
	ask("A request for a table of 100²", b.requests(100, 300, "table", "annotations=duration,distance"))
}

// pointLists returns the measure of a command that takes n sources and n targets.
func (b *bench) pointLists(n int, command ...string) func(*built) usage {
	return func(t *built) usage {
		from, to := b.writePoints("sources.csv", t, b.scaled(n), 1), b.writePoints("targets.csv", t, b.scaled(n), 2)
		args := slices.Concat(command, []string{"-t", t.path, "--sources", from, "--targets", to})
		return b.repeat(3, func() usage { return b.hoptable(args...) })
	}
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
	n = len(points) / 2
	for i := range n {
		text = fmt.Appendf(text, "%s,%s\n", t.Space().Name(points[2*i]), t.Space().Name(points[2*i+1]))
	}
	input, command := b.write("pairs.csv", text), append([]string{b.binary, "query", "-t", t.path}, flags...)
	u := b.repeat(3, func() usage { return runFiles(input, b.path("ours.txt"), command...) })
	lines := strings.Split(string(must(os.ReadFile(b.path("ours.txt")))), "\n")
	live := table.Live(t.Space(), table.Options{})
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
