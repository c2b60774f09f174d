//go:build unix

package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
)

// A graph is a public file, with a generated one of its kind to stand in for it.
type graph struct {
	name, file string
	flags      string
	generate   func(nodes int) []byte
	nodes      int // roughly, of the generated one
}

var (
	ny        = graph{"NY", "NY.gr.xz", "", streets, 60_000}
	fla       = graph{"FLA", "FLA.gr.xz", "", streets, 240_000}
	sydney    = graph{"Sydney", "sydney.csv.xz", "--directed --weight minutes", timedStreets, 20_000}
	berlin    = graph{"Berlin", "Berlin_1_256.map", "", blocks(30), 40_000}
	warehouse = graph{"warehouse", "warehouse-20-40-10-2-2.map", "", blocks(15), 30_000}
	orz900d   = graph{"orz900d", "orz900d.map", "", blocks(38), 60_000}
	github    = graph{"GitHub", "musae_git_edges.csv.xz", "", social(14), 20_000}
	gnutella  = graph{"Gnutella", "p2p-Gnutella31.txt", "--undirected", social(4), 40_000}
	facebook  = graph{"Facebook", "facebook_combined.txt", "", social(40), 4_000}
	powerGrid = graph{"power grid", "out.opsahl-powergrid", "", social(2), 5_000}
	wikiVote  = graph{"wiki-Vote", "wiki-Vote.txt", "--directed", social(28), 7_000}

	city         = graph{"Porto Alegre", "porto-alegre.osm.pbf", "", cities(1), cityJunctions}
	porto        = graph{"Porto", "porto.osm.pbf", "", cities(2), cityJunctions}
	streetGrid   = graph{"a grid of 120 × 120 streets", "", "--graph-format osm", perfectGrid, 120 * 120}
	country      = graph{"16 cities", "cities16.osm.pbf", "", cities(4), cityJunctions}
	largeCountry = graph{"144 cities", "cities144.osm.pbf", "", cities(12), cityJunctions}

	smallGrid  = graph{"open map, 148 × 148", "", "", blocks(0), 148 * 148}
	largeGrid  = graph{"open map, 400 × 400", "", "", blocks(0), 400 * 400}
	listedGrid = graph{"grid as an edge list, 200 × 200", "", "", fullLattice, 200 * 200}
)

func (b *bench) isPublic(g graph) bool {
	_, err := os.Stat(filepath.Join(b.data, g.file))
	return b.data != "" && g.file != "" && err == nil
}

func (b *bench) title(g graph) string {
	if b.isPublic(g) || g.file == "" {
		return g.name
	}
	return "generated for " + g.name
}

func (b *bench) file(g graph) string {
	if b.isPublic(g) {
		return filepath.Join(b.data, g.file)
	}
	name := g.name // without an extension, its signature gives its format
	if strings.HasSuffix(g.file, ".pbf") {
		name = g.file
	}
	return once(b, g.name, func() string { return b.write(name, g.generate(max(b.scaled(g.nodes), 400))) })
}

func (b *bench) space(g graph) []string {
	return append([]string{"--graph", b.file(g)}, strings.Fields(g.flags)...)
}

func newRandom() *rand.Rand { return rand.New(rand.NewPCG(3, 4)) }

func side(nodes int) (n int) {
	for n*n < nodes {
		n++
	}
	return n
}

// lattice returns a square grid with so many of every five edges, and nodes from 1.
func lattice(nodes, fifths int) (edges [][2]int) {
	random, n := newRandom(), side(nodes)
	for x := range n * n {
		if x%n > 0 && random.IntN(5) < fifths {
			edges = append(edges, [2]int{x, x + 1})
		}
		if x >= n && random.IntN(5) < fifths {
			edges = append(edges, [2]int{x + 1 - n, x + 1})
		}
	}
	return edges
}

func streets(nodes int) []byte     { return pace(nodes, lattice(nodes, 3)) }
func fullLattice(nodes int) []byte { return pace(nodes, lattice(nodes, 5)) }

// pace writes a lattice in the PACE format.
func pace(nodes int, edges [][2]int) []byte {
	text := fmt.Appendln(nil, "p tw", side(nodes)*side(nodes), len(edges))
	for _, e := range edges {
		text = fmt.Appendln(text, e[0], e[1])
	}
	return text
}

// timedStreets returns a lattice with a time for each direction.
func timedStreets(nodes int) []byte {
	random, text := newRandom(), []byte("from,to,minutes\n")
	for _, e := range lattice(nodes, 3) {
		for i := range e {
			text = fmt.Appendf(text, "%d,%d,%.2f\n", e[i], e[1-i], 0.05+2*random.Float64())
		}
	}
	return text
}

// blocks makes square maps with that percentage of their 4 × 4 blocks closed.
func blocks(percent int) func(nodes int) []byte {
	return func(nodes int) []byte {
		random, n := newRandom(), side(nodes*100/(100-percent))/4
		text := fmt.Appendf(nil, "type octile\nheight %d\nwidth %[1]d\nmap\n", 4*n)
		for range n {
			var line []byte
			for range n {
				block := "...."
				if random.IntN(100) < percent {
					block = "@@@@"
				}
				line = append(line, block...)
			}
			text = append(text, bytes.Repeat(append(line, '\n'), 4)...)
		}
		return text
	}
}

// social makes edge lists by preferential attachment, with from one to most edges
// for each new node.
func social(most int) func(nodes int) []byte {
	return func(nodes int) (text []byte) {
		random, ends := newRandom(), []int{0}
		for node := 1; node < nodes; node++ {
			old := len(ends)
			for range 1 + random.IntN(most) {
				other := ends[random.IntN(old)]
				ends, text = append(ends, node, other), fmt.Appendln(text, node, other)
			}
		}
		return text
	}
}
