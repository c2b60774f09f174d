package space

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"example.com/hoptable/internal/geo"
	"example.com/hoptable/internal/graph"
)

// RoadUnits returns those of a network.
func RoadUnits(network *geo.Network) Units {
	measures := []Measure{{Name: "seconds", Decimals: 1}, {Name: "metres", Decimals: 1}}
	if network.Shortest {
		slices.Reverse(measures)
	}
	return Units{Measures: measures, AlongBits: geo.AlongBits}
}

// Roads are both the [Names] and the [Sites] of a space of roads. A state is a
// [geo.Point], anywhere near a road, and the junctions are those that are listed.
type Roads struct {
	Network *geo.Network
	steps   graph.Stepper
}

// NewRoads returns the space of a network and the graph of its nodes.
func NewRoads(network *geo.Network, g *graph.Graph) (*Space, error) {
	longest := g.LongestWalk(g.Weights)
	if longest == graph.TooFar {
		longest = g.Longest()
	}
	if longest == graph.TooFar {
		return nil, fmt.Errorf("%w: some routes would take years: the speeds are too low", ErrSpace)
	}
	outline := graph.Outline{Nodes: g.Nodes(), Weighted: true, Longest: longest, AlongBits: geo.AlongBits}
	moves := graph.InMemory(g, outline)
	roads := RoadsOf(network, moves)
	units := RoadUnits(network)
	return &Space{Moves: moves, Names: roads, Sites: roads, Units: units, Edges: g.Edges(), Directed: true}, nil
}

// RoadsOf ties a network to its moves.
func RoadsOf(network *geo.Network, moves graph.Moves) *Roads {
	return &Roads{Network: network, steps: moves.Stepper(graph.Forward)}
}

// Roads returns nil unless the space is one of roads.
func (s *Space) Roads() *Roads {
	r, _ := s.Names.(*Roads)
	return r
}

// Bounds implements [Names]. Most numbers between them are no points, or far from a road.
func (r *Roads) Bounds() (lo, hi State) { return 0, math.MaxInt64 }

// Outside implements [Names].
func (r *Roads) Outside(x State) error { return fmt.Errorf("%w: %d is not a point", ErrState, x) }

// Len implements [Names].
func (r *Roads) Len() int { return r.Network.Junctions() }

// All implements [Names].
func (r *Roads) All() ([]State, error) {
	return asStates(r.Network.AllJunctions())
}

// Scatter returns up to n random points on and beside the roads.
func (r *Roads) Scatter(n int, random *rand.Rand) ([]State, error) {
	return asStates(r.Network.Scatter(n, random))
}

func asStates(points []geo.Point, err error) ([]State, error) {
	if err != nil {
		return nil, err
	}
	states := make([]State, len(points))
	for i, p := range points {
		states[i] = State(p)
	}
	return states, nil
}

// Order keeps the nodes as they are, which is along Hilbert's curve.
func (r *Roads) Order() []int32 { return nil }

// Append implements [Names].
func (r *Roads) Append(b []byte, x State) []byte { return geo.Point(x).Append(b) }

// Parse implements [Names]. It takes any point on the earth.
func (r *Roads) Parse(name string) (State, error) {
	p, ok := geo.Parse(name)
	if ok {
		return State(p), nil
	}
	lon, lat, _ := strings.Cut(name, ",")
	if _, ok := geo.Parse(lat + "," + lon); ok {
		const format = "%w: %q has a latitude beyond 90 degrees; its latitude and longitude look swapped"
		return 0, fmt.Errorf(format, ErrState, strings.Clone(name))
	}
	return 0, fmt.Errorf("%w: %q is not a point: write LAT,LON in degrees", ErrState, strings.Clone(name))
}

// unknown makes an [ErrState] of a point that is too far from a road, and of another
// network's place.
func unknown(err error) error {
	if err == nil {
		return nil
	}
	if _, far := errors.AsType[*geo.FarError](err); far || errors.Is(err, geo.ErrForeignPlace) {
		return fmt.Errorf("%w: %w", ErrState, err)
	}
	return err
}

// Equal implements [Names].
func (r *Roads) Equal(other Names) bool {
	o, ok := other.(*Roads)
	return ok && r.Network.Equal(o.Network)
}

// locate returns the place where a point lands.
func (r *Roads) locate(l *geo.Locator, x State, landing geo.Landing) (Place, error) {
	if !geo.Point(x).Valid() {
		return Place{}, r.Outside(x)
	}
	at, err := l.Locate(geo.Point(x), landing)
	if err != nil {
		return Place{}, unknown(err)
	}
	return Place{x, at}, nil
}

// Nearby is [geo.Locator.Nearby].
func (r *Roads) Nearby(x State, k int, landing geo.Landing) ([]Place, error) {
	if !geo.Point(x).Valid() {
		return nil, r.Outside(x)
	}
	return asPlaces(r.Network.NewLocator().Nearby(geo.Point(x), k, landing))
}

// Headings is [geo.Network.Headings].
func (r *Roads) Headings(at Place) ([]Place, error) { return asPlaces(r.Network.Headings(at.road)) }

func asPlaces(found []geo.Place, err error) ([]Place, error) {
	if err != nil {
		return nil, unknown(err)
	}
	places := make([]Place, len(found))
	for i, at := range found {
		places[i] = Place{State(at.Point), at}
	}
	return places, nil
}

// Location is [geo.Network.Location].
func (r *Roads) Location(at Place) (geo.Location, error) {
	location, err := r.Network.Location(at.road)
	return location, unknown(err)
}

// StreetName is [geo.Network.StreetName].
func (r *Roads) StreetName(at Place) (string, error) {
	name, err := r.Network.StreetName(at.road)
	return name, unknown(err)
}

// Ends implements [Sites].
func (r *Roads) Ends(dst []graph.End, at Place, dir graph.Direction) ([]graph.End, Vicinity, error) {
	dst, vicinity, err := r.Network.Ends(dst, at.road, dir, r.steps)
	return dst, vicinity, unknown(err)
}

// Direct implements [Sites].
func (r *Roads) Direct(from, to Place) (graph.Weight, error) {
	return r.Network.Direct(from.road, to.road)
}

// Trace implements [Sites].
func (r *Roads) Trace(from, to Place, nodes []graph.Node) ([]State, error) {
	route, err := r.Network.Route(from.road, to.road, nodes, r.steps)
	if err != nil {
		return nil, err
	}
	return asStates(route.Shape(), nil)
}
