package space

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"example.com/hoptable/internal/geo"
	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/search"
)

// A Tree is the distances from one state to every node.
type Tree struct {
	Space  *Space
	Source Place
	Weight func(graph.Node) (graph.Weight, error)
}

// Search searches the whole space from source.
func (s *Space) Search(ctx context.Context, source State) (*Tree, error) {
	from, err := s.Place(source)
	if err != nil {
		return nil, err
	}
	ends, _, err := s.Ends(nil, from, graph.Forward)
	if err != nil {
		return nil, err
	}
	row, err := search.NewPlain(s.Moves).From(ctx, ends)
	if err != nil {
		return nil, err
	}
	return &Tree{s, from, InRow(row)}, nil
}

// InRow returns the distances of a whole search as a function.
func InRow(row []graph.Weight) func(graph.Node) (graph.Weight, error) {
	return func(v graph.Node) (graph.Weight, error) { return row[v], nil }
}

// Route returns the shortest paths from the source to target.
func (t *Tree) Route(target Place) (*Route, error) {
	trip, err := t.Space.Trip(t.Source, target)
	if err != nil {
		return nil, err
	}
	nodes, err := search.NewRoute(t.Space.Moves, trip.Leave, trip.Arrive, t.Weight)
	if err != nil {
		return nil, err
	}
	return t.Space.Route(trip, nodes)
}

// A Route is the shortest paths of one pair of states.
type Route struct {
	Measures [2]graph.Weight

	space *Space
	trip  Trip
	nodes *search.Route // nil if the trip is direct
}

// Route returns the better of a trip's direct way and its route through nodes.
func (s *Space) Route(trip Trip, nodes *search.Route) (r *Route, err error) {
	r = &Route{space: s, trip: trip}
	if trip.Direct != graph.Unreachable && !graph.Less(nodes.Weight, trip.Direct) {
		r.Measures[0], r.Measures[1] = s.Units.Split(trip.Direct)
		return r, nil
	}
	r.nodes = nodes
	r.Measures[0], r.Measures[1] = s.Units.Split(nodes.Weight)
	if s.Units.Apart() {
		r.nodes, r.Measures[1], err = nodes.BreakTies()
	}
	return r, s.Explain(err)
}

// pathNodes returns the nodes of one path, of which a direct trip has none.
func (r *Route) pathNodes() (nodes []graph.Node, found bool, err error) {
	if r.nodes == nil {
		return nil, true, nil
	}
	nodes, err = r.nodes.Path()
	return nodes, nodes != nil, r.space.Explain(err)
}

// Passages returns those of one path on roads, or nil if there is none.
func (r *Route) Passages() (*geo.Network, []geo.Passage, error) {
	roads := r.space.Roads()
	if roads == nil {
		return nil, nil, fmt.Errorf("only a route on roads has stretches: %w", errors.ErrUnsupported)
	}
	nodes, found, err := r.pathNodes()
	if !found {
		return nil, nil, err
	}
	route, err := roads.Network.Route(r.trip.From.road, r.trip.To.road, nodes, roads.steps)
	if err != nil {
		return nil, nil, err
	}
	passages, err := route.Passages()
	return roads.Network, passages, err
}

// Path returns the states of one path, or nil if there is none.
func (r *Route) Path() (path []State, err error) {
	nodes, found, err := r.pathNodes()
	if !found {
		return nil, err
	}
	if r.space.Sites != nil {
		return r.space.Sites.Trace(r.trip.From, r.trip.To, nodes)
	}
	path = slices.Grow(path, len(nodes))
	for _, v := range nodes {
		x, _ := r.space.StateAt(v)
		path = append(path, x)
	}
	return path, nil
}

// Count returns the number of paths.
func (r *Route) Count() (*big.Int, error) {
	if r.nodes == nil {
		return big.NewInt(1), nil
	}
	count, err := r.nodes.Count()
	return count, r.space.Explain(err)
}

// Next returns the state after the source. That is the source itself at the target, or
// if there is no way.
func (r *Route) Next() (State, error) {
	source := r.trip.From.state
	if source == r.trip.To.state || r.Measures[0] == graph.Unreachable {
		return source, nil
	}
	if _, atNodes := r.space.StateAt(0); atNodes {
		v, err := r.nodes.Next()
		next, _ := r.space.StateAt(v)
		return next, r.space.Explain(err)
	}
	path, err := r.Path()
	if i := slices.IndexFunc(path, func(x State) bool { return x != source }); i >= 0 {
		return path[i], nil
	}
	return source, err
}
