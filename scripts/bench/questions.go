//go:build unix

package main

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/hoptable/table"
)

// questions measures what is asked of a table beyond pairs.
func (b *bench) questions() {
	comparisons("Questions")
	for _, g := range []graph{facebook, powerGrid} {
		b.try("centrality", func() { b.centrality(b.table(g, "tiles")) })
	}
	b.try("the Python example", b.pythonExample)
	b.matrix(b.table(ny, "labels"))
	b.try("isochrones", b.isochrones)
}

// isochrones measures walks from points beside the roads, and requires an area for each.
func (b *bench) isochrones() {
	t := b.table(graph{"Milan", "milan.osm.pbf", "--profile foot", cities(2), cityJunctions}, "labels")
	walks := b.scaled(1000)
	sources, path := b.writePoints("walkers.csv", t, walks, 1), b.path("walks.geojson")
	u := b.repeat(3, func() usage {
		return b.hoptable("isochrone", "-t", t.path, "--sources", sources, "--within", "15m", "--force", "-o", path)
	})
	areas := bytes.Count(must(os.ReadFile(path)), []byte(`"coordinates":[[[[`))
	agree("the number of sources", areas, walks)
	work := figure(float64(walks)) + " walks of 15 minutes in " + b.title(t.graph) + ", `isochrone`, whole process"
	row(work, searches(u.seconds, b.yardstick(b.table(ny, "labels"))), "", "", u.memory())
}

func (b *bench) centrality(t *built) {
	var u usage
	var ours float64
	python := b.python("igraph")
	times := b.alternate(3, func() float64 {
		var out strings.Builder
		u = run(nil, &out, b.binary, "centrality", "-t", t.path, "--format", "tsv")
		ours = columnSum(out.String(), "closeness")
		return u.seconds
	}, given(python, func() (seconds float64) {
		var theirs float64
		b.library(python, "closeness", t, nil, &seconds, &theirs)
		if math.Abs(ours-theirs) > 1e-5*theirs {
			agree("igraph", ours, theirs)
		}
		return seconds
	}))
	work := "Centrality of all nodes of " + b.title(t.graph) + ", whole process"
	compare(work, "igraph's closeness", times[0], times[1], u.memory())
}

func columnSum(tsv, name string) (total float64) {
	lines := strings.Split(strings.TrimSpace(tsv), "\n")
	column := slices.Index(strings.Split(lines[0], "\t"), name)
	for _, line := range lines[1:] {
		total += must(strconv.ParseFloat(strings.Split(line, "\t")[column], 64))
	}
	return total
}

func (b *bench) matrix(t *built) {
	states := randomStates(t.Space(), 2000)
	sources, targets := states[:len(states)/2], states[len(states)/2:]
	var pairs []table.Pair
	for _, source := range sources {
		for _, target := range targets {
			pairs = append(pairs, table.Pair{Source: source, Target: target})
		}
	}
	want, search := pairSum(t.Table, pairs), b.yardstick(t)
	work := "1,000 × 1,000 matrix of " + b.title(t.graph)

	args := []string{
		"export", t.path, "--force", "-o", b.path("matrix.npy"),
		"--sources", b.writeStates("sources.txt", t.Space(), sources),
		"--targets", b.writeStates("targets.txt", t.Space(), targets),
	}
	u := b.repeat(9, func() usage { return b.hoptable(args...) })
	row(work+", `export`, whole process", searches(u.seconds, search), "", "", u.memory())
	u = b.repeat(9, func() usage {
		return usage{seconds: timed(func() { agree("Lookup", rowSum(t.Table, sources, targets), want) })}
	})
	row(work+", `Rows` of a warm table", searches(u.seconds, search), "", "", "")
}

// pythonExample runs the example of the manual as it stands, on a generated graph
// with the names that it asks for.
func (b *bench) pythonExample() {
	const work = "The z-score in Python, 10,000 nodes, whole process"
	python := b.python("numpy")
	if python == "" {
		row(work, "NumPy: "+skipped, "", "", "")
		return
	}
	block := regexp.MustCompile("```python\n([^`]*ppi\\.hop[^`]*)```")
	example := block.FindSubmatch(must(os.ReadFile("docs/python.md")))[1]
	edges := social(14)(10_000)
	for i, drug := range regexp.MustCompile(`"([A-Z0-9]+)"`).FindAllSubmatch(example, -1) {
		edges = fmt.Appendf(edges, "%s %d\n", drug[1], i)
	}
	b.build("ppi.hop", "--graph", b.write("ppi.txt", edges))
	var disease []byte
	for gene := range 100 {
		disease = fmt.Appendln(disease, 100*gene)
	}
	b.write("disease.txt", disease)
	script := b.write("example.py", append(fmt.Appendf(nil, "import os; os.chdir(%q)\n", b.dir), example...))
	u := b.repeat(5, func() usage {
		module := must(filepath.Abs("scripts/python"))
		return run(nil, nil, "env", "HOPTABLE="+b.binary, "PYTHONPATH="+module, python, "-B", script)
	})
	row(work, duration(u.seconds), "", "", u.memory())
}
