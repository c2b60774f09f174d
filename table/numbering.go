package table

import (
	"cmp"
	"slices"

	"example.com/hoptable/bfs"
)

// A numbering gives every state a position in the table. A range keeps its own
// order. A graph's nodes are reordered so that neighbours lie together, which
// makes searches faster and pages smaller. Positions never leave this package.
type numbering struct {
	space *bfs.Space
	lo    bfs.State
	order []int32 // index by position; nil for a range
	place []int32 // position by index; nil for a range
}

func newNumbering(space *bfs.Space, order []int32) numbering {
	n := numbering{space: space, order: order}
	n.lo, _ = space.Bounds()
	if order != nil {
		n.place = make([]int32, len(order))
		for position, index := range order {
			n.place[index] = int32(position)
		}
	}
	return n
}

// position returns the position of a state that is known to be in the space.
func (n *numbering) position(x bfs.State) int32 {
	if n.place != nil {
		return n.place[x]
	}
	return int32(x - n.lo)
}

func (n *numbering) state(position int32) bfs.State {
	if n.order != nil {
		return bfs.State(n.order[position])
	}
	return n.lo + bfs.State(position)
}

// positions returns the position of each state, or an error for a stranger.
func (n *numbering) positions(states []bfs.State) ([]int32, error) {
	positions := make([]int32, len(states))
	for i, x := range states {
		if err := n.space.Check(x); err != nil {
			return nil, err
		}
		positions[i] = n.position(x)
	}
	return positions, nil
}

// renumbered returns the space whose indexes are the positions.
func (n *numbering) renumbered() (*bfs.Space, error) {
	if n.order == nil {
		return n.space, nil
	}
	names, edges := make([]string, len(n.order)), make([]bfs.Edge, 0, n.space.Edges())
	for position, index := range n.order {
		names[position] = n.space.Name(bfs.State(index))
		for _, arc := range edgesFrom(n.space, index) {
			edges = append(edges, bfs.Edge{From: bfs.State(position), To: bfs.State(n.place[arc.To()])})
		}
	}
	return bfs.NewGraph(names, edges, n.space.Directed())
}

// chooseNumbering orders a graph depth-first, small degrees first. That puts a
// dangling node beside the one that it hangs from, whose distances it copies.
// Nodes with no way out go last, where their empty rows share stripes.
func chooseNumbering(space *bfs.Space) numbering {
	if !space.IsGraph() {
		return newNumbering(space, nil)
	}
	arcs := space.Adjacency()
	degree := func(node int32) int { return len(arcs.From(node)) }
	seen := make([]bool, space.Len())
	var order, sinks, stack []int32
	for root := range int32(space.Len()) {
		for stack = append(stack, root); len(stack) > 0; {
			node := stack[len(stack)-1]
			if stack = stack[:len(stack)-1]; seen[node] {
				continue
			}
			if seen[node] = true; degree(node) == 0 {
				sinks = append(sinks, node)
				continue
			}
			order = append(order, node)
			top := len(stack)
			for _, arc := range arcs.From(node) {
				if !seen[arc.To()] {
					stack = append(stack, arc.To())
				}
			}
			slices.SortFunc(stack[top:], func(a, b int32) int { return cmp.Or(degree(b)-degree(a), int(b-a)) })
		}
	}
	return newNumbering(space, append(order, sinks...))
}
