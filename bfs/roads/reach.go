package roads

import (
	"slices"

	"example.com/hoptable/internal/geo"
	"example.com/hoptable/internal/graph"
)

// smallIsland is the metres of road, counted in each direction, from which a network
// stands by itself however large the others are.
const smallIsland = 40_000

// graph returns the draft's edges, with or without the local ones.
func (d draft) graph(withLocal bool) *graph.Graph {
	return graph.Collect(len(d.places), graph.Columns{}, func(add func(graph.Edge)) {
		d.edges(func(e graph.Edge, local bool) {
			if withLocal || !local {
				add(e)
			}
		})
	})
}

// A survey is the strongly connected components of a draft.
type survey struct {
	graph     *graph.Graph
	component []int32
	metres    []float64 // by component: the length of its roads, or 0 if it has no cycle
}

func (d draft) survey(withLocal bool) survey {
	s := survey{graph: d.graph(withLocal)}
	var count int
	s.component, count = s.graph.Components()
	s.metres = make([]float64, count)
	last := graph.Edge{From: -1}
	d.edges(func(e graph.Edge, local bool) {
		if c := s.component[e.From]; c == s.component[e.To] && (withLocal || !local) {
			metres := e.Weight & (1<<geo.AlongBits - 1)
			if e.From != last.From || metres != last.Weight { // the turns after one arc count once
				s.metres[c] += float64(metres) / 10
			}
			last = graph.Edge{From: e.From, Weight: metres}
		}
	})
	return s
}

// mainland returns which nodes lead to a large component, and which can be reached from
// one. If the map has no cycle at all, every component counts as large.
func (s survey) mainland() (leaves, arrives []bool) {
	enough := min(slices.Max(s.metres)/2, smallIsland)
	flood := func(g *graph.Graph) []bool {
		reached := make([]bool, g.Nodes())
		var stack []int32
		for v, c := range s.component {
			for stack = append(stack, int32(v)); len(stack) > 0; {
				u := stack[len(stack)-1]
				stack = stack[:len(stack)-1]
				if !reached[u] && s.metres[c] >= enough {
					reached[u] = true
					stack = append(stack, g.From(u)...)
				}
			}
		}
		return reached
	}
	return flood(s.graph.Reverse()), flood(s.graph)
}

// through returns the nodes that are open to through traffic. Within each component of
// all roads, those are the largest component of the public ones. The rest are local,
// even a public street, if it lies behind a private one.
func (d draft) through(component []int32, metres []float64) []bool {
	public := d.survey(false)
	largest := slices.Repeat([]int32{-1}, len(metres))
	for v, c := range component {
		if p := public.component[v]; largest[c] < 0 || public.metres[p] > public.metres[largest[c]] {
			largest[c] = p
		}
	}
	through := make([]bool, len(d.places))
	for v, c := range component {
		through[v] = public.component[v] == largest[c] && (public.metres[largest[c]] > 0 || metres[c] == 0)
	}
	return through
}
