package hierarchy

import (
	"slices"

	"example.com/hoptable/internal/counting"
	"example.com/hoptable/internal/graph"
)

// An overlay is the arcs, in one direction, among the nodes that are not yet contracted.
// It numbers those nodes from 0. A middle node has its number in the whole graph.
type overlay struct {
	first []int32 // the arcs of node v are first[v] to first[v+1]-1
	arcs  []Arc
}

func (o *overlay) of(v int32) []Arc { return o.arcs[o.first[v]:o.first[v+1]] }

// newOverlay groups arcs by their tails. It calls list twice.
func newOverlay(nodes int, list func(add func(tail int32, arc Arc))) *overlay {
	byTail := counting.New[int32](nodes)
	list(func(tail int32, _ Arc) { byTail.Count(int(tail)) })
	total := int(byTail.Total())
	arcs := make([]Arc, total, withHeadroom(total))
	list(func(tail int32, arc Arc) { arcs[byTail.Next(int(tail))] = arc })
	return &overlay{byTail.Starts(), arcs}
}

// withHeadroom adds room for the shortcuts of a round to a number of arcs.
func withHeadroom(arcs int) int { return arcs + arcs/8 }

// overlayOf returns the edges of a graph, less those that no shortest path can use.
func overlayOf(g *graph.Graph, dir graph.Direction, longest graph.Weight) *overlay {
	return newOverlay(g.Nodes(), func(add func(int32, Arc)) {
		for v := range int32(g.Nodes()) {
			for id := g.First[v]; id < g.First[v+1]; id++ {
				tail, head := v, g.Heads[id]
				if dir == graph.Backward {
					tail, head = head, tail
				}
				if weight := g.Weight(id); tail != head && weight <= longest {
					add(tail, Arc{head, NoMiddle, weight})
				}
			}
		}
	})
}

// gone stands for the new number of a node that has been contracted.
const gone = -1

// advance gives the nodes their new numbers, and adds shortcuts where they are the best arc.
func (o *overlay) advance(numbers []int32, shortcuts *overlay) {
	old, arcs := o.makeRoom(len(shortcuts.arcs))
	nodes, start := 0, int32(0)
	for v, number := range numbers {
		own := old[start:o.first[v+1]]
		start = o.first[v+1]
		if number == gone {
			continue
		}
		first := len(arcs)
		for _, arc := range own {
			if arc.Head = numbers[arc.Head]; arc.Head != gone {
				arcs = append(arcs, arc)
			}
		}
		for _, arc := range shortcuts.of(int32(v)) {
			arc.Head = numbers[arc.Head]
			i := slices.IndexFunc(arcs[first:], func(rival Arc) bool { return rival.Head == arc.Head })
			if i < 0 {
				arcs = append(arcs, arc)
			} else if arc.Weight < arcs[first+i].Weight {
				arcs[first+i] = arc
			}
		}
		nodes++
		o.first[nodes] = int32(len(arcs))
	}
	o.first, o.arcs = o.first[:nodes+1], arcs
}

// makeRoom returns the arcs, and an empty slice to copy them into with that many more. If
// the two share memory, the old arcs have moved so far back that the copy cannot overtake them.
func (o *overlay) makeRoom(more int) (old, empty []Arc) {
	most := len(o.arcs) + more
	if most > cap(o.arcs) || most < cap(o.arcs)/2 {
		return o.arcs, make([]Arc, 0, withHeadroom(most))
	}
	old = o.arcs[more:most]
	copy(old, o.arcs)
	return old, o.arcs[:0]
}

func (o *overlay) graph() *graph.Graph {
	g := &graph.Graph{First: slices.Clone(o.first)}
	g.Heads, g.Weights = make([]int32, len(o.arcs)), make([]graph.Weight, len(o.arcs))
	for id, arc := range o.arcs {
		g.Heads[id], g.Weights[id] = arc.Head, arc.Weight
	}
	return g
}
