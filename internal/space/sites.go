package space

import (
	"example.com/hoptable/internal/geo"
	"example.com/hoptable/internal/graph"
)

// Sites say where the states of a space lie, if they are not simply its nodes. A trip
// leaves its source through one of that one's ends, and arrives through one of the
// target's. Or it is direct, and touches no node.
type Sites interface {
	Locate(x State) (Spot, error)
	// Ends appends those to leave a spot by, going forward, or to arrive by, going backward.
	Ends(dst []graph.End, at Spot, dir graph.Direction) ([]graph.End, error)
	// Direct returns the weight of the direct trip between two spots that share a
	// site, if there is such a trip.
	Direct(from, to Spot) (graph.Weight, error)
	// Trace returns the states of a trip through the nodes, of which a direct one has none.
	Trace(from, to Spot, nodes []graph.Node) ([]State, error)
}

// A Spot is where a state lies.
type Spot struct {
	Vicinity
	State State
	Road  geo.Spot // in a space of roads
}

// A Vicinity is two numbers that say roughly where a spot is. A point on a road has one
// for the junction at each end of its stretch. Elsewhere they are equal.
type Vicinity struct{ Site, Far int32 }

// Adjoins reports whether there may be a direct trip to a spot with another vicinity.
func (v Vicinity) Adjoins(to Vicinity) bool { return to.Site == v.Site || to.Site == v.Far }

// A Trip is a pair of states, as a search sees it.
type Trip struct {
	From, To      Spot
	Leave, Arrive []graph.End
	Direct        graph.Weight
}

// Trip locates two states.
func (s *Space) Trip(from, to State) (t Trip, err error) {
	if err := s.Check(from, to); err != nil {
		return t, err
	}
	if t.From, t.Leave, err = s.Ends(nil, from, graph.Forward); err != nil {
		return t, err
	}
	if t.To, t.Arrive, err = s.Ends(nil, to, graph.Backward); err != nil {
		return t, err
	}
	t.Direct, err = s.Direct(t.From, t.To)
	return t, err
}

// Ends locates a state, and appends its ends in one direction.
func (s *Space) Ends(dst []graph.End, x State, dir graph.Direction) (Spot, []graph.End, error) {
	if s.Sites == nil {
		lo, _ := s.Names.Bounds()
		return Spot{State: x}, append(dst, graph.End{Node: graph.Node(x - lo)}), nil
	}
	at, err := s.Sites.Locate(x)
	if err != nil {
		return at, nil, err
	}
	dst, err = s.Sites.Ends(dst, at, dir)
	return at, dst, err
}

// Direct returns the weight of the trip between two spots that touches no node.
func (s *Space) Direct(from, to Spot) (graph.Weight, error) {
	if s.Sites == nil || !from.Adjoins(to.Vicinity) {
		return graph.Unreachable, nil
	}
	return s.Sites.Direct(from, to)
}

// StateAt returns the state that a node is, or is a copy of. It reports false where
// states lie between the nodes.
func (s *Space) StateAt(v graph.Node) (State, bool) {
	switch sites := s.Sites.(type) {
	case nil:
		lo, _ := s.Names.Bounds()
		return lo + State(v), true
	case *zones:
		return sites.stateAt(v), true
	default:
		return 0, false
	}
}

// Places are a list of states, located.
type Places struct {
	graph.Places
	Spots []Spot // empty if the states are simply nodes
}

// Locate empties p, and fills it with the ends of the states in one direction.
func (s *Space) Locate(p *Places, states []State, dir graph.Direction) error {
	p.Ends, p.Last, p.Spots = p.Ends[:0], p.Last[:0], p.Spots[:0]
	for _, x := range states {
		at, ends, err := s.Ends(p.Ends, x, dir)
		if err != nil {
			return err
		}
		p.Ends, p.Last = ends, append(p.Last, int32(len(ends)))
		if s.Sites != nil {
			p.Spots = append(p.Spots, at)
		}
	}
	return nil
}

// ByNeighbourhood returns the indexes of some states in the order in which they are
// quickest to locate, since points that lie close together need the same roads. For
// states that are no points, one order is as good as another.
func ByNeighbourhood(states []State) []int32 {
	groups := min(len(states), geo.Neighbourhoods)
	return graph.Collect(groups, graph.Columns{}, func(add func(graph.Edge)) {
		for i, x := range states {
			add(graph.Edge{From: int32(geo.Point(x).Neighbourhood() % groups), To: int32(i)})
		}
	}).Heads
}
