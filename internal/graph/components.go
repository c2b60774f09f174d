package graph

import "slices"

// Components numbers the strongly connected components, within which all nodes reach
// each other. No edge leads to a component with a higher number.
//
// It is Tarjan's algorithm, with a stack of its own in place of recursion.
func (g *Graph) Components() (component []int32, count int) {
	const open = -1
	type visit struct{ node, edge, number int32 }
	component = slices.Repeat([]int32{open}, g.Nodes())
	low := make([]int32, g.Nodes()) // the lowest number that a node leads back to, or 0 if unseen
	var path []visit
	var waiting []int32
	seen := int32(0)
	enter := func(v int32) {
		seen++
		low[v] = seen
		path = append(path, visit{v, g.First[v], seen})
		waiting = append(waiting, v)
	}
	for root := range int32(g.Nodes()) {
		if low[root] == 0 {
			enter(root)
		}
		for len(path) > 0 {
			at := &path[len(path)-1]
			if at.edge < g.First[at.node+1] {
				next := g.Heads[at.edge]
				if low[next] == 0 {
					enter(next) // this edge has its turn again afterwards
					continue
				}
				if component[next] == open {
					low[at.node] = min(low[at.node], low[next])
				}
				at.edge++
				continue
			}
			if low[at.node] == at.number {
				for component[at.node] == open {
					component[waiting[len(waiting)-1]] = int32(count)
					waiting = waiting[:len(waiting)-1]
				}
				count++
			}
			path = path[:len(path)-1]
		}
	}
	return component, count
}
