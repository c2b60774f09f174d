package labels

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/space"
	"example.com/hoptable/table/internal/container"
)

// spaceOf makes the space of some edges, whose weights have alongBits of a second measure.
func spaceOf(t testing.TB, nodes int, edges []graph.Edge, directed bool, alongBits int) *space.Space {
	t.Helper()
	outline := graph.Outline{Nodes: nodes, Symmetric: !directed, AlongBits: alongBits}
	outline.Weighted = alongBits > 0 || slices.ContainsFunc(edges, func(e graph.Edge) bool { return e.Weight != 1 })
	outline.Free = slices.ContainsFunc(edges, func(e graph.Edge) bool { return e.Weight == 0 })
	g := graph.Collect(nodes, graph.Columns{Weights: outline.Weighted}, func(add func(graph.Edge)) {
		for _, e := range edges {
			add(e)
			if !directed {
				add(e.Reversed())
			}
		}
	})
	g.DropRepeats()
	outline.Longest = g.Longest()
	names, err := space.NewNumbers(0, nodes)
	check(t, err)
	units := space.Hops
	if alongBits > 0 {
		units = space.Units{Measures: []space.Measure{{Name: "seconds"}, {Name: "metres"}}, AlongBits: alongBits}
	}
	return &space.Space{Moves: graph.InMemory(g, outline), Names: names, Units: units, Edges: len(edges), Directed: directed}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// written returns the bytes of a table.
func written(t testing.TB, s *space.Space, p plan, job Job) []byte {
	t.Helper()
	positions, err := container.Choose(t.Context(), s)
	check(t, err)
	moves, err := positions.Renumber(t.Context(), s.Moves)
	check(t, err)
	g, err := moves.Graph()
	check(t, err)
	if job.Progress == nil {
		job.Progress = func(int, int) {}
	}
	var out bytes.Buffer
	w := container.NewWriter(t.Context(), &out, container.Header{Kind: container.Labels, Space: s, Positions: positions}, job.Jobs)
	_, err = p.write(t.Context(), w, g, moves.Outline(), job)
	check(t, err)
	return out.Bytes()
}

func open(t testing.TB, data []byte, cacheBytes int64) *Table {
	t.Helper()
	f, err := container.Load(data)
	check(t, err)
	table, err := Open(f, container.Options{CacheBytes: cacheBytes, Jobs: 2})
	check(t, err)
	return table
}

// streets returns a square grid with some streets missing, each direction with a weight of its own.
func streets(random *rand.Rand, side int, weight func() graph.Weight) (edges []graph.Edge) {
	for v := range int32(side * side) {
		x, y := int(v)%side, int(v)/side
		for i, next := range []int32{v + 1, v + int32(side)} {
			if []int{x, y}[i] == side-1 || random.IntN(6) == 0 {
				continue
			}
			edges = append(edges, graph.Edge{From: v, To: next, Weight: weight()})
			if random.IntN(5) > 0 {
				edges = append(edges, graph.Edge{From: next, To: v, Weight: weight()})
			}
		}
	}
	return edges
}

// turns returns the graph whose nodes are some streets, with an edge for each turn.
func turns(streets []graph.Edge) (edges []graph.Edge) {
	leaving := map[int32][]int32{}
	for i, street := range streets {
		leaving[street.From] = append(leaving[street.From], int32(i))
	}
	for i, street := range streets {
		for _, next := range leaving[street.To] {
			edges = append(edges, graph.Edge{From: int32(i), To: next, Weight: street.Weight})
		}
	}
	return edges
}

// naive returns the weights from a place to all nodes, by Bellman and Ford's algorithm.
func naive(g *graph.Graph, ends []graph.End) []graph.Weight {
	weights := slices.Repeat([]graph.Weight{graph.Unreachable}, g.Nodes())
	for _, e := range ends {
		weights[e.Node] = graph.Least(weights[e.Node], e.Offset)
	}
	for changed := true; changed; {
		changed = false
		g.Each(func(e graph.Edge) {
			if through := graph.Add(weights[e.From], e.Weight); graph.Less(through, weights[e.To]) {
				weights[e.To], changed = through, true
			}
		})
	}
	return weights
}

// weigh returns the weight of a path between two places, or Unreachable if it is none.
func weigh(g *graph.Graph, source []graph.End, path []graph.Node, target []graph.End) graph.Weight {
	if path == nil {
		return graph.Unreachable
	}
	offset := func(ends []graph.End, v graph.Node) graph.Weight {
		least := graph.Unreachable
		for _, e := range ends {
			if e.Node == v {
				least = graph.Least(least, e.Offset)
			}
		}
		return least
	}
	sum := graph.Add(offset(source, path[0]), offset(target, path[len(path)-1]))
	for i, v := range path[1:] {
		k := slices.Index(g.From(int32(path[i])), int32(v))
		if k < 0 {
			return graph.Unreachable
		}
		sum = graph.Add(sum, g.Weight(g.First[path[i]]+int32(k)))
	}
	return sum
}
