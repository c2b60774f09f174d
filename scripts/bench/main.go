//go:build unix

// Bench measures hoptable beside its peers, and prints Markdown tables. It
// checks that a peer gives the same answers before it compares times, and names
// any peer that is not installed. Run it with "make bench".
package main

import (
	"cmp"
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

type bench struct {
	binary, baseline string
	data, search     string
	pandana          string
	quick            bool
	jobs             int

	dir    string
	made   map[string]any // see once
	failed bool
}

type part struct {
	name string
	run  func(*bench)
}

var parts = []part{
	{"country", (*bench).country}, {"classic", (*bench).classic}, {"roads", (*bench).roads}, {"costs", (*bench).costs},
	{"maps", (*bench).maps}, {"questions", (*bench).questions}, {"server", (*bench).server}, {"osrm", (*bench).osrm},
	{"reading", (*bench).reading}, {"tiles", (*bench).tiles}, {"export", (*bench).export},
	{"layouts", (*bench).layouts}, {"growth", (*bench).growth}, {"page", (*bench).page},
}

func main() {
	log.SetFlags(0)
	if len(os.Args) > 1 && os.Args[1] == measureCommand {
		os.Exit(measure(os.Args[2:]))
	}
	b := &bench{jobs: runtime.GOMAXPROCS(0), made: map[string]any{}}
	flag.StringVar(&b.binary, "binary", "bin/hoptable", "the program to measure")
	flag.StringVar(&b.baseline, "baseline", "", "an older program, which must be no faster")
	flag.StringVar(&b.data, "data", "", "a folder of the public graphs (default: generated ones)")
	flag.StringVar(&b.search, "search", "", "a C++ source that times one search (default: peers/search.cpp)")
	flag.StringVar(&b.pandana, "pandana", "", "a Python that has pandana")
	flag.BoolVar(&b.quick, "quick", false, "use small inputs, only to see that the benchmark works")
	only := flag.String("only", "", "a comma list of the parts to run (default: all)")
	flag.Parse()
	chosen := choose(*only)

	b.binary = must(filepath.Abs(b.binary))
	b.dir = must(os.MkdirTemp("", "hoptable-bench-"))
	b.introduce()
	for _, p := range chosen {
		start := time.Now()
		b.try(p.name, func() { p.run(b) })
		log.Printf("%s took %v", p.name, time.Since(start).Round(time.Second))
	}
	check(os.RemoveAll(b.dir))
	if b.failed {
		log.Fatal("some parts failed")
	}
}

func choose(only string) (chosen []part) {
	if only == "" {
		return parts
	}
	var names []string
	for _, p := range parts {
		names = append(names, p.name)
	}
	for name := range strings.SplitSeq(only, ",") {
		i := slices.Index(names, name)
		if i < 0 {
			log.Fatalf("no part is named %q: there are %s", name, strings.Join(names, ", "))
		}
		chosen = append(chosen, parts[i])
	}
	return chosen
}

func (b *bench) introduce() {
	graphs, search := "public", "the given "+filepath.Base(b.search)
	if b.data == "" {
		graphs = "generated"
	}
	if b.search == "" {
		search = "peers/search.cpp"
	}
	fmt.Printf("%s/%s, %d processors, %s. The graphs are %s, and a search is timed by %s.\n",
		runtime.GOOS, runtime.GOARCH, b.jobs, runtime.Version(), graphs, search)
	if b.quick {
		fmt.Println("This is a quick run on small inputs: its figures mean nothing.")
	}
}

// try reports a failure of work and goes on, so that the other rows are not lost.
func (b *bench) try(name string, work func()) {
	defer func() {
		if cause := recover(); cause != nil {
			b.failed = true
			fmt.Printf("\n**%s failed:** %v\n\n", name, cause)
		}
	}()
	work()
}

// once returns what create gave for a key, so that parts can share a table or a
// peer in whatever order they run.
func once[T any](b *bench, key string, create func() T) T {
	if _, ok := b.made[key]; !ok {
		b.made[key] = create()
	}
	return b.made[key].(T)
}

// scaled returns a size or a number of rounds, cut down for a quick run.
func (b *bench) scaled(n int) int {
	if b.quick {
		return cmp.Or(n/100, 1)
	}
	return n
}

func (b *bench) path(name string) string { return filepath.Join(b.dir, name) }

func (b *bench) write(name string, data []byte) string {
	check(os.WriteFile(b.path(name), data, 0o666))
	return b.path(name)
}

// check ends the part at any failure: see try.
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
