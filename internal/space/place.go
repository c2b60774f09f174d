package space

import (
	"example.com/hoptable/internal/geo"
	"example.com/hoptable/internal/graph"
)

// A Place is a state that has been located. Package table exports and describes it.
type Place struct {
	state State
	road  geo.Place // in a space of roads
}

// State returns the state that was located.
func (p Place) State() State { return p.state }

// On returns where a point has landed on its road. Any other state is just where it is.
func (p Place) On() State {
	if p.road == (geo.Place{}) {
		return p.state
	}
	return State(p.road.On)
}

// Metres returns how far a point lies from its road, and 0 for any other state.
func (p Place) Metres() float64 { return float64(p.road.Metres) }

// Locate returns the place of a state. Only a point has a use for the landing.
func (s *Space) Locate(x State, landing geo.Landing) (Place, error) {
	if roads := s.Roads(); roads != nil {
		return roads.locate(roads.Network.NewLocator(), x, landing)
	}
	return Place{state: x}, s.Check(x)
}

// Place is Locate with the default landing.
func (s *Space) Place(x State) (Place, error) {
	return s.Locate(x, geo.Landing{Limit: geo.DefaultLimit})
}

// Places returns the [Space.Place] of each state.
func (s *Space) Places(states []State) (places []Place, err error) {
	places = make([]Place, len(states))
	for i := 0; i < len(states) && err == nil; i++ {
		places[i], err = s.Place(states[i])
	}
	return places, err
}

// Sites say how places are joined to the nodes, if the states are not simply those. A trip
// leaves its source through one of that one's ends, and arrives through one of the
// target's. Or it is direct, and touches no node.
type Sites interface {
	// Ends appends those to leave a place by, going forward, or to arrive by, going backward.
	Ends(dst []graph.End, at Place, dir graph.Direction) ([]graph.End, Vicinity, error)
	// Direct returns the weight of the direct trip between two places whose vicinities
	// adjoin, or Unreachable.
	Direct(from, to Place) (graph.Weight, error)
	// Trace returns the states of a trip through the nodes, of which a direct one has none.
	Trace(from, to Place, nodes []graph.Node) ([]State, error)
}

// A Vicinity says roughly where a place is, so that few pairs are tried for a direct trip.
type Vicinity = geo.Vicinity

// Ends appends those of a place in one direction.
func (s *Space) Ends(dst []graph.End, at Place, dir graph.Direction) ([]graph.End, Vicinity, error) {
	lo, hi := s.Names.Bounds()
	switch {
	case at.state < lo || at.state > hi: // it is of another space
		return dst, Vicinity{}, s.Names.Outside(at.state)
	case s.Sites != nil:
		return s.Sites.Ends(dst, at, dir)
	}
	return append(dst, graph.End{Node: graph.Node(at.state - lo)}), Vicinity{}, nil
}

// A Trip is a pair of places, as a search sees it.
type Trip struct {
	From, To      Place
	Leave, Arrive []graph.End
	Direct        graph.Weight
}

// Trip finds the ends of two places.
func (s *Space) Trip(from, to Place) (t Trip, err error) {
	t = Trip{From: from, To: to, Direct: graph.Unreachable}
	var start, goal Vicinity
	t.Leave, start, err = s.Ends(nil, from, graph.Forward)
	if err == nil {
		t.Arrive, goal, err = s.Ends(nil, to, graph.Backward)
	}
	if err == nil && s.Sites != nil && start.Adjoins(goal) {
		t.Direct, err = s.Sites.Direct(from, to)
	}
	return t, err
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
