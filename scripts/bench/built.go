//go:build unix

package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"example.com/hoptable/bfs"
	graphs "example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/space"
	"example.com/hoptable/table"
)

// A built table is a whole graph in one layout, with what its build took. It stays
// open to the end.
type built struct {
	*table.Table
	usage
	graph graph
	path  string
}

func (b *bench) tryTable(g graph, layout string, limit time.Duration) (*built, error) {
	name := g.name + "." + layout + ".hop"
	if t, ok := b.made[name].(*built); ok {
		return t, nil
	}
	t := &built{graph: g, path: b.path(name)}
	command := append([]string{b.binary, "build", "-o", t.path, "--layout", layout}, b.space(g)...)
	var err error
	if t.usage, err = attempt(limit, nil, nil, command...); err != nil {
		return t, err
	}
	t.Table = must(table.Open(t.path, table.Options{NoFallback: true}))
	b.made[name] = t
	return t, nil
}

func (b *bench) table(g graph, layout string) *built { return must(b.tryTable(g, layout, patience)) }

// rebuild returns a contender that builds the tiles of t's graph again.
func (b *bench) rebuild(t *built) func() float64 {
	return func() float64 { return b.build("again.hop", append(b.space(t.graph), "--layout", "tiles")...).seconds }
}

func (t *built) nodes() float64 { return float64(t.Space().Len()) }

// arcs returns a file for the peers, with "from to cost" on each line. Nodes count
// from 0, and costs are in the table's whole units.
func (b *bench) arcs(t *built) string {
	return once(b, t.graph.name+".arcs", func() string {
		var text []byte
		g := must(space.Open(t.Space()).Moves.Graph())
		g.Each(func(e graphs.Edge) { text = fmt.Appendln(text, e.From, e.To, e.Weight) })
		return b.write(t.graph.name+".arcs", text)
	})
}

// sample returns n random sources as a peer's arguments, and the sum of the
// distances from them to all that they reach.
func (b *bench) sample(t *built, n int) (args []string, sum int64) {
	sources := randomStates(t.Space(), n)
	first, _ := t.Space().Bounds()
	for _, x := range sources {
		args = append(args, fmt.Sprint(x-first))
	}
	return args, rowSum(t.Table, sources, t.Sources())
}

func rowSum(t *table.Table, sources, targets []bfs.State) int64 {
	var total atomic.Int64
	check(must(t.Matrix(targets)).Rows(context.Background(), sources, func(_ int, row []bfs.Distance) error {
		total.Add(sum(row))
		return nil
	}))
	return total.Load()
}

func pairSum(t *table.Table, pairs []table.Pair) int64 {
	distances := make([]bfs.Distance, len(pairs))
	must(t.Lookup(context.Background(), pairs, distances))
	return sum(distances)
}

func sum(distances []bfs.Distance) (total int64) {
	for _, d := range distances {
		total += int64(max(d, 0))
	}
	return total
}

// randomStates returns n different nodes of a graph, or all if it has no more.
func randomStates(space *bfs.Space, n int) (states []bfs.State) {
	first, _ := space.Bounds()
	for _, x := range rand.New(rand.NewPCG(uint64(n), 5)).Perm(space.Len())[:min(n, space.Len())] {
		states = append(states, first+bfs.State(x))
	}
	return states
}

func randomPairs(n int, space *bfs.Space) []table.Pair {
	first, _ := space.Bounds()
	random, pairs := rand.New(rand.NewPCG(1, 2)), make([]table.Pair, n)
	for i := range pairs {
		pairs[i].Source = first + bfs.State(random.IntN(space.Len()))
		pairs[i].Target = first + bfs.State(random.IntN(space.Len()))
	}
	return pairs
}

// writeStates returns the SPEC of a file that lists states.
func (b *bench) writeStates(name string, space *bfs.Space, states []bfs.State) string {
	var text []byte
	for _, x := range states {
		text = fmt.Appendln(text, space.Name(x))
	}
	return "@" + b.write(name, text)
}

func (b *bench) writePairs(name string, space *bfs.Space, pairs []table.Pair) string {
	var text []byte
	for _, p := range pairs {
		text = append(append(text, space.Name(p.Source)...), ' ')
		text = append(append(text, space.Name(p.Target)...), '\n')
	}
	return b.write(name, text)
}

// queries measures n random pairs from text to text. Its seconds are for one pair.
func (b *bench) queries(t *built, n, rounds int) usage {
	n = b.scaled(n)
	input := b.writePairs("pairs.txt", t.Space(), randomPairs(n, t.Space()))
	u := b.repeat(rounds, func() usage {
		return runFiles(input, b.path("ours.txt"), b.binary, "query", "--no-fallback", "-t", t.path)
	})
	u.seconds /= float64(n)
	return u
}
