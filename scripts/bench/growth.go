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
	build := func(work, name string, args ...string) {
		u := b.build(name, args...)
		b.hoptable("verify", b.path(name))
		report(work, u, fmt.Sprintf("%d bytes", b.size(name)))
	}
	for _, jobs := range []int{1, 2} {
		build(fmt.Sprintf("Classic build, `--jobs %d`", jobs), "classic.hop", "--jobs", strconv.Itoa(jobs))
	}
	build("Classic build, every 2nd source", "part.hop", "--sources", "0..100000:2")
	for _, hi := range []int{100_000, 1_000_000} {
		for _, sources := range []string{"50000..50999", fmt.Sprintf("1..%d:%d", hi, hi/1000)} {
			build(fmt.Sprintf("Range 0..%d, sources %s", hi, sources), "part.hop", "--range", fmt.Sprint("0..", hi), "--sources", sources)
		}
	}
	for _, moves := range []string{"x-1, x+1, 2*x, 3*x", "x-1, 2*x", "x-1, x+1, 2*x cost 0"} {
		build("All pairs of `"+moves+"`", "other.hop", "--moves", moves)
	}
	report("`verify --all` of the classic table", b.hoptable("verify", "--all", b.path("classic.hop")), "")

	million := must(os.ReadFile(b.writePairs("million.txt", bfs.Classic(), randomPairs(1_000_000, classicStates))))
	for _, n := range []int{1, 10, 100} {
		parts := make([]io.Reader, n)
		for i := range parts {
			parts[i] = bytes.NewReader(million)
		}
		report(fmt.Sprintf("%d million pairs through a pipe", n), run(io.MultiReader(parts...), nil, b.binary, "query", "-t", b.path("classic.hop")), "")
	}
	few := b.writePairs("few.txt", bfs.Classic(), randomPairs(50_000, classicStates))
	report("50,000 pairs with no table", b.hoptable("query", "-i", few), "")
	report("1 million pairs with no table", b.hoptable("query", "-i", b.path("million.txt")), "")
}
