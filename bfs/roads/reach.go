package roads

import (
	"slices"

	"example.com/hoptable/internal/geo"
	"example.com/hoptable/internal/graph"
)

// smallIsland is the metres of public road, counted in each direction, from which a network
// stands by itself however large the others are. A village has that many; a car park does not.
const smallIsland = 10_000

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

// Ties say which nodes lead to some chosen ones, and which can be reached from them.
type ties struct{ leaves, arrives []bool }

func (s survey) ties(chosen []bool) ties {
	flood := func(g *graph.Graph) []bool {
		reached := make([]bool, g.Nodes())
		var stack []int32
		for v := range chosen {
			for stack = append(stack, int32(v)); len(stack) > 0; {
				u := stack[len(stack)-1]
				stack = stack[:len(stack)-1]
				if !reached[u] && chosen[v] {
					reached[u] = true
					stack = append(stack, g.From(u)...)
				}
			}
		}
		return reached
	}
	return ties{flood(s.graph.Reverse()), flood(s.graph)}
}

// reach returns how nodes are joined to the large components by all roads, and how to
// their cores by public roads. A core is the largest component of the public roads in one.
func (d draft) reach() (byAll, byPublic ties) {
	all, public := d.survey(true), d.survey(false)
	largest := slices.Repeat([]int32{-1}, len(all.metres))
	for v, c := range all.component {
		if p := public.component[v]; largest[c] < 0 || public.metres[p] > public.metres[largest[c]] {
			largest[c] = p
		}
	}
	half := slices.Max(all.metres) / 2 // 0 if the map has no cycle at all
	large, core := make([]bool, len(d.places)), make([]bool, len(d.places))
	for v, c := range all.component {
		large[v] = all.metres[c] >= half || public.metres[largest[c]] >= smallIsland
		core[v] = large[v] && public.component[v] == largest[c] && public.metres[largest[c]] > 0
	}
	return all.ties(large), public.ties(core)
}
