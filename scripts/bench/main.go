//go:build unix

// Bench measures hoptable beside its peers, and prints Markdown tables. It
// checks that a peer gives the same answers before it compares times, and names
// any peer that is not installed. Run it with "make bench".
package main

import (
	_ "embed"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"
)

var (
	//go:embed peers/classic.cpp
	classicPeer []byte
	//go:embed peers/graph.py
	graphPeer []byte
)

type bench struct {
	binary string
	dir    string
	graph  string
	jobs   int
}

func main() {
	log.SetFlags(0)
	if len(os.Args) > 1 && os.Args[1] == measureCommand {
		measure(os.Args[2:])
		return
	}
	b := &bench{jobs: runtime.GOMAXPROCS(0)}
	flag.StringVar(&b.binary, "binary", "bin/hoptable", "the program to measure")
	flag.StringVar(&b.graph, "graph", "", "a graph file, read as undirected (default: a generated one)")
	only := flag.String("only", "classic,growth,graph", "the parts to run")
	flag.Parse()

	b.dir = must(os.MkdirTemp("", "hoptable-bench-"))
	defer func() { check(os.RemoveAll(b.dir)) }()
	fmt.Printf("%s/%s, %d processors, %s\n", runtime.GOOS, runtime.GOARCH, b.jobs, runtime.Version())
	for _, part := range []struct {
		name string
		run  func()
	}{{"classic", b.classic}, {"growth", b.growth}, {"graph", b.graphs}} {
		if slices.Contains(strings.Split(*only, ","), part.name) {
			part.run()
		}
	}
}

func (b *bench) path(name string) string { return filepath.Join(b.dir, name) }

// A benchmark has no use for a partial result, so any failure ends it.
func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](v T, err error) T {
	check(err)
	return v
}

func agree[T comparable](peer string, ours, theirs T) {
	if ours != theirs {
		panic(fmt.Sprintf("%s gives other answers: %v against our %v", peer, theirs, ours))
	}
}

func heading(columns ...string) {
	fmt.Println()
	row(columns...)
	fmt.Println(strings.Repeat("|---", len(columns)) + "|")
}

func row(cells ...string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }

func timed(work func()) float64 {
	start := time.Now()
	work()
	return time.Since(start).Seconds()
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// alternate runs ours and theirs in turn, so that both meet the same noise, and
// returns their median seconds. Without a peer, theirs is nil and gets 0.
func alternate(rounds int, ours, theirs func() float64) (a, b float64) {
	as, bs := make([]float64, rounds), make([]float64, rounds)
	for i := range rounds {
		if as[i] = ours(); theirs != nil {
			bs[i] = theirs()
		}
	}
	return median(as), median(bs)
}

// compare prints a row of times, multiplied by scale to give the unit.
func compare(work, peer string, ours, theirs, scale float64, unit, memory string) {
	format := func(seconds float64) string {
		if seconds*scale >= 100 {
			return fmt.Sprintf("%.0f %s", seconds*scale, unit)
		}
		return fmt.Sprintf("%.3g %s", seconds*scale, unit)
	}
	if theirs == 0 {
		row(work, format(ours), peer+": skipped, not installed", "", memory)
		return
	}
	row(work, format(ours), peer+": "+format(theirs), fmt.Sprintf("%.3g×", theirs/ours), memory)
}
