//go:build unix

package main

import (
	"embed"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

//go:embed peers/*.cpp peers/*.py peers/*.go
var peers embed.FS

func (b *bench) peerSource(name string) string {
	return b.write(name, must(peers.ReadFile("peers/"+name)))
}

// compile returns the program of a C++ source, or "" without a compiler.
func (b *bench) compile(source string) string {
	return once(b, source, func() string {
		if _, err := exec.LookPath("g++"); err != nil {
			return ""
		}
		program := filepath.Join(must(os.MkdirTemp(b.dir, "")), "peer")
		run(nil, nil, "g++", "-O3", "-std=c++17", "-pthread", "-o", program, source)
		return program
	})
}

// goPeer returns the program of a Go source, built as hoptable is.
func (b *bench) goPeer(name string) string {
	program := b.path(strings.TrimSuffix(name, ".go"))
	source := b.peerSource(name)
	run(nil, nil, "env", "CGO_ENABLED=0", "go", "build", "-trimpath", "-ldflags", "-s -w", "-o", program, source)
	return program
}

// python returns an interpreter that has a library, or "".
func (b *bench) python(library string) string {
	return once(b, "python "+library, func() string {
		for _, candidate := range []string{"python3", "/usr/bin/python3"} {
			if exec.Command(candidate, "-c", "import "+library).Run() == nil {
				return candidate
			}
		}
		return ""
	})
}

// peer runs a peer that times itself, and returns its seconds and checksum.
func peer(stdin io.Reader, command ...string) (seconds float64, sum int64) {
	must(fmt.Sscan(output(stdin, command...), &seconds, &sum))
	return seconds, sum
}

// library runs a task of peers/graph.py on a table's graph, and reads what it
// prints into results.
func (b *bench) library(python, task string, t *built, args []string, results ...any) {
	command := []string{python, b.peerSource("graph.py"), task, b.arcs(t), fmt.Sprint(t.Space().Len())}
	must(fmt.Sscan(output(nil, append(command, args...)...), results...))
}

// libraryRows returns the seconds that igraph or SciPy takes for one source, from
// a sample of sources, or 0 if it is not installed.
func (b *bench) libraryRows(library string, t *built, sample int) float64 {
	python := b.python(library)
	if python == "" {
		return 0
	}
	sources, want := b.sample(t, sample)
	var seconds float64
	var sum int64
	b.library(python, library, t, sources, &seconds, &sum)
	agree(library, want, sum)
	return seconds / float64(len(sources))
}

// searcher returns a contender that gives the seconds of one plain C++ search of a
// table's graph, or nil without a compiler. Whichever search is timed, ours in
// peers/search.cpp first checks the table.
func (b *bench) searcher(t *built) func() float64 {
	own := b.compile(b.peerSource("search.cpp"))
	if own == "" {
		return nil
	}
	search := func(command ...string) (seconds float64, sum int64) {
		arcs := must(os.Open(b.arcs(t)))
		defer func() { check(arcs.Close()) }()
		return peer(arcs, command...)
	}
	sources, want := b.sample(t, 4)
	_, sum := search(append([]string{own}, sources...)...)
	agree("the C++ search", want, sum)
	program := own
	if b.search != "" {
		program = b.compile(b.search)
	}
	return func() float64 {
		seconds, _ := search(program)
		return seconds
	}
}

// yardstick returns the seconds of one plain C++ search, or 0 without a compiler.
func (b *bench) yardstick(t *built) float64 {
	return once(b, "yardstick "+t.graph.name, func() float64 { return b.alternate(3, b.searcher(t))[0] })
}
