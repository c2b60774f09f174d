package graph_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/reference"
)

func TestComponentsAndBoundsMatchReference(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := reference.Any(50).Draw(t, "space")
		g, err := m.Graph().Graph()
		if err != nil {
			t.Fatal(err)
		}
		var rows [][]graph.Weight
		for v := range g.Nodes() {
			rows = append(rows, m.Row(v))
		}
		component, count := g.Components()
		for v, row := range rows {
			for w, d := range row {
				together := d != graph.Unreachable && rows[w][v] != graph.Unreachable
				if together != (component[v] == component[w]) || d != graph.Unreachable && component[w] > component[v] {
					t.Fatalf("%d and %d are in the components %d and %d", v, w, component[v], component[w])
				}
			}
		}
		longest := slices.Max(slices.Concat(rows...))
		if bound := g.CloseBound(); bound < longest || g.Longest() < longest || count == 1 && bound > 2*longest {
			t.Fatalf("the longest is %d, and the bounds are %d and %d", longest, bound, g.Longest())
		}
	})
}

func TestHilbertsCurveTakesSingleSteps(t *testing.T) {
	const bits, side = 4, 16
	cells := make([][2]int, side*side)
	for i := range cells {
		cells[graph.Hilbert(uint32(i%side), uint32(i/side), bits)] = [2]int{i % side, i / side}
	}
	for i, c := range cells[1:] {
		if dx, dy := c[0]-cells[i][0], c[1]-cells[i][1]; dx*dx+dy*dy != 1 {
			t.Fatalf("it goes from %v to %v", cells[i], c)
		}
	}
}
