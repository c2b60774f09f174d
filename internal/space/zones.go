package space

import (
	"slices"

	"example.com/hoptable/internal/graph"
)

// zones are the sites of a graph with nodes where a trip may begin or end, but not pass.
// Such a node keeps the edges that leave it. Those that enter it lead to a copy, from
// which none lead on. The copies come after the last node.
type zones struct {
	first State
	nodes int32
	list  []int32 // rising
}

// ZoneSites returns the sites of a graph with zones at the given nodes, which rise.
func ZoneSites(names Names, nodes []int32) Sites {
	if len(nodes) == 0 {
		return nil
	}
	first, _ := names.Bounds()
	return &zones{first, int32(names.Len()), nodes}
}

// Zones returns the nodes that no trip may pass, in rising order.
func (s *Space) Zones() []int32 {
	if z, ok := s.Sites.(*zones); ok {
		return z.list
	}
	return nil
}

// entrance returns the node that the edges into v lead to.
func (z *zones) entrance(v int32) int32 {
	if i, ok := slices.BinarySearch(z.list, v); ok {
		return z.nodes + int32(i)
	}
	return v
}

func (z *zones) stateAt(v graph.Node) State {
	if v >= graph.Node(z.nodes) {
		return z.first + State(z.list[int32(v)-z.nodes])
	}
	return z.first + State(v)
}

func (z *zones) Ends(dst []graph.End, at Place, dir graph.Direction) ([]graph.End, Vicinity, error) {
	own := int32(at.state - z.first)
	v := own
	if dir == graph.Backward {
		v = z.entrance(own)
	}
	return append(dst, graph.End{Node: graph.Node(v)}), Vicinity{own, own}, nil
}

// Direct is staying at a node, which its copy knows nothing of.
func (z *zones) Direct(_, _ Place) (graph.Weight, error) { return 0, nil }

func (z *zones) Trace(from, _ Place, nodes []graph.Node) ([]State, error) {
	states := []State{from.state}
	for i := 1; i < len(nodes); i++ {
		states = append(states, z.stateAt(nodes[i]))
	}
	return states, nil
}
