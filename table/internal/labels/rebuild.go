package labels

import (
	"slices"

	"example.com/hoptable/internal/graph"
)

// A removal is the nodes of one round. None has an edge to another.
type removal struct {
	positions []int32
	ways      [2]*graph.Graph // by side: the edges of each, which lead to positions
}

// record keeps the ways of the nodes that are going.
func (c *contraction) record(going []int32) {
	r := removal{positions: make([]int32, len(going))}
	for i, v := range going {
		r.positions[i] = c.left[v].position
	}
	for _, s := range c.sides {
		g := c.graphs[s]
		r.ways[s] = graph.Collect(len(going), graph.Columns{Weights: true}, func(add func(graph.Edge)) {
			for i, v := range going {
				for id := g.First[v]; id < g.First[v+1]; id++ {
					add(graph.Edge{From: int32(i), To: c.left[g.Heads[id]].position, Weight: g.Weights[id]})
				}
			}
		})
	}
	c.rounds = append(c.rounds, r)
}

// rebuild makes the graphs of the nodes that are not going, with some shortcuts.
func (c *contraction) rebuild(shortcuts [][]graph.Edge) {
	old, numbers := c.graphs[from], make([]int32, len(c.left))
	added := graph.Collect(old.Nodes(), graph.Columns{Weights: true}, func(add func(graph.Edge)) {
		for _, part := range shortcuts {
			for _, e := range part {
				add(e)
				if c.outline.Symmetric {
					add(e.Reversed())
				}
			}
		}
	})
	n := 0
	for v, node := range c.left {
		numbers[v] = -1
		if !node.going {
			numbers[v], c.left[n] = int32(n), node
			n++
		}
	}
	c.left = c.left[:n]
	c.graphs[from] = c.combine(old, added, numbers)
	if !c.outline.Symmetric {
		c.graphs[to] = c.graphs[from].Reverse()
	}
}

// combine returns the best edge of two graphs between each two nodes that have a new number.
func (c *contraction) combine(old, added *graph.Graph, numbers []int32) *graph.Graph {
	n, most := len(c.left), old.Edges()+added.Edges()
	g := &graph.Graph{First: make([]int32, 1, n+1), Heads: make([]int32, 0, most), Weights: make([]graph.Weight, 0, most)}
	latest := slices.Repeat([]int32{-1}, n) // the last edge to each node
	for v, tail := range numbers {
		if tail < 0 {
			continue
		}
		for _, source := range [...]*graph.Graph{old, added} {
			for id := source.First[v]; id < source.First[v+1]; id++ {
				head, weight := numbers[source.Heads[id]], source.Weight(id)
				switch {
				case head < 0 || head == tail || weight > c.outline.Longest:
				case latest[head] >= g.First[tail]:
					g.Weights[latest[head]] = min(g.Weights[latest[head]], weight)
				default:
					latest[head] = int32(g.Edges())
					g.Heads, g.Weights = append(g.Heads, head), append(g.Weights, weight)
				}
			}
		}
		g.First = append(g.First, int32(g.Edges()))
	}
	return g
}

// collectWays returns those of all rounds on one side, by position.
func (c *contraction) collectWays(s side) *graph.Graph {
	ways := graph.Collect(c.outline.Nodes, graph.Columns{Weights: true}, func(add func(graph.Edge)) {
		for _, round := range c.rounds {
			round.ways[s].Each(func(e graph.Edge) {
				e.From = round.positions[e.From]
				add(e)
			})
		}
	})
	for i := range c.rounds {
		c.rounds[i].ways[s] = nil
	}
	ways.DropRepeats() // sorts them
	return ways
}
