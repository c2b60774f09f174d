//go:build unix

package main

import "path/filepath"

// pythonPairs measures two arrays in Python beside the command, which has the same pairs in a file.
func (b *bench) pythonPairs(t *built) {
	pairs := randomPairs(b.scaled(2_000_000), t.Space())
	file, want := b.writePairs("pairs.txt", t.Space(), pairs), pairSum(t.Table, pairs)
	comparisons(b.title(t.graph) + " from Python")
	work := figure(float64(len(pairs))) + " pairs, array to array"
	python := b.python("numpy")
	if python == "" {
		row(work, "NumPy: "+skipped, "", "", "")
		return
	}
	fromPython := func() float64 {
		environment := []string{"env", "HOPTABLE=" + b.binary, "PYTHONPATH=" + must(filepath.Abs("scripts/python"))}
		seconds, sum := peer(nil, append(environment, python, "-B", b.peerSource("arrays.py"), t.path, file)...)
		agree("Python", want, sum)
		return seconds
	}
	fromFile := func() float64 { return runFiles(file, b.path("ours.txt"), b.binary, "query", "-t", t.path).seconds }
	times := b.alternate(5, fromPython, fromFile)
	compare(work, "`query`, file to file", times[0], times[1], "")
}
