//go:build unix

package main

import (
	"bytes"
	"os"
)

// export measures the way from a whole table to a file for NumPy, in whole numbers.
func (b *bench) export() {
	comparisons("Export of a whole table to `.npy`")
	for _, g := range []graph{facebook, wikiVote, github, smallGrid} {
		b.try(g.name, func() { b.exportWhole(b.table(g, "tiles")) })
	}
}

func (b *bench) exportWhole(t *built) {
	var u usage
	var size int64
	times := b.alternate(5, b.rebuild(t), func() float64 {
		u = b.hoptable("export", t.path, "--unreachable", "-1", "--force", "-o", b.path("whole.npy"))
		size = b.size("whole.npy")
		check(os.Remove(b.path("whole.npy")))
		return u.seconds
	}, func() float64 { return b.plainWrite(size) })
	work := b.title(t.graph) + ", " + megabytes(size)
	share(work, "its build", times[1], times[0], u.memory())
	compare(work, "a plain write", times[1], times[2], "")
}

// plainWrite times the disk: a file written from start to end, and synced.
func (b *bench) plainWrite(size int64) float64 {
	f, chunk := must(os.Create(b.path("plain"))), bytes.Repeat([]byte{1}, 1<<20)
	defer func() { check(f.Close()); check(os.Remove(f.Name())) }()
	return timed(func() {
		for left := size; left > 0; left -= int64(len(chunk)) {
			must(f.Write(chunk[:min(left, int64(len(chunk)))]))
		}
		check(f.Sync())
	})
}
