//go:build unix

package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"strconv"

	"example.com/hoptable/bfs"
)

// growth shows how cost follows the size of the work, and other move rules.
func (b *bench) growth() {
	heading("Growth and other spaces", "Time", "Peak memory", "Table")
	report := func(work string, u usage, table string) {
		row(work, fmt.Sprintf("%.2f s", u.seconds), u.memory(), table)
	}
	classic := b.scaled(classicStates - 1)
	build := func(work, name string, hi int, args ...string) {
		u := b.build(name, append(args, "--range", fmt.Sprint("0..", hi))...)
		b.hoptable("verify", b.path(name))
		report(work, u, fmt.Sprintf("%d bytes", b.size(name)))
	}
	for _, jobs := range []int{1, 2} {
		build(fmt.Sprintf("Classic build, `--jobs %d`", jobs), "classic.hop", classic, "--jobs", strconv.Itoa(jobs))
	}
	build("Classic build, every 2nd source", "part.hop", classic, "--sources", fmt.Sprintf("0..%d:2", classic))
	for _, hi := range []int{classic, 10 * classic} {
		neighbours := fmt.Sprintf("%d..%d", classic/2, classic/2+classic/100-1)
		scattered := fmt.Sprintf("1..%d:%d", hi, hi/1000)
		for _, sources := range []string{neighbours, scattered} {
			build(fmt.Sprintf("Range 0..%d, sources %s", hi, sources), "part.hop", hi, "--sources", sources)
		}
	}
	for _, moves := range []string{"x-1, x+1, 2*x, 3*x", "x-1, 2*x", "x-1, x+1, 2*x cost 0"} {
		build("All pairs of `"+moves+"`", "other.hop", classic, "--moves", moves)
	}
	report("`verify --all` of the classic table", b.hoptable("verify", "--all", b.path("classic.hop")), "")

	pairs := randomPairs(b.scaled(1_000_000), bfs.Classic())
	million := must(os.ReadFile(b.writePairs("million.txt", bfs.Classic(), pairs)))
	for _, n := range []int{1, 10, 100} {
		parts := make([]io.Reader, n)
		for i := range parts {
			parts[i] = bytes.NewReader(million)
		}
		u := run(io.MultiReader(parts...), nil, b.binary, "query", "-t", b.path("classic.hop"))
		report(fmt.Sprintf("%d million pairs through a pipe", n), u, "")
	}
	few := b.writePairs("few.txt", bfs.Classic(), randomPairs(b.scaled(50_000), bfs.Classic()))
	report("50,000 pairs with no table", b.hoptable("query", "-i", few), "")
	report("1 million pairs with no table", b.hoptable("query", "-i", b.path("million.txt")), "")
}
