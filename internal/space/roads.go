package space

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"sync/atomic"

	"example.com/hoptable/internal/geo"
	"example.com/hoptable/internal/graph"
)

// RoadUnits are those of every space of roads.
var RoadUnits = Units{Measures: []Measure{{Name: "seconds", Decimals: 1}, {Name: "metres", Decimals: 1}}, AlongBits: geo.AlongBits}

// Roads are both the [Names] and the [Sites] of a space of roads. A state is a
// [geo.Point], anywhere near a road, and the junctions are those that are listed.
type Roads struct {
	Network *geo.Network
	steps   graph.Stepper
	limit   atomic.Uint64 // the bits of a float64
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
	moves := graph.InMemory(g, graph.Outline{Nodes: g.Nodes(), Weighted: true, Longest: longest, AlongBits: geo.AlongBits})
	roads := RoadsOf(network, moves)
	return &Space{Moves: moves, Names: roads, Sites: roads, Units: RoadUnits, Edges: g.Edges(), Directed: true}, nil
}

// RoadsOf ties a network to its moves.
func RoadsOf(network *geo.Network, moves graph.Moves) *Roads {
	r := &Roads{Network: network, steps: moves.Stepper(graph.Forward)}
	r.SetLimit(geo.DefaultLimit)
	return r
}

// Roads returns nil unless the space is one of roads.
func (s *Space) Roads() *Roads {
	r, _ := s.Names.(*Roads)
	return r
}

// Limit returns how many metres a state may lie from a road. It may be infinite.
func (r *Roads) Limit() float64 { return math.Float64frombits(r.limit.Load()) }

// SetLimit changes that. It is the one thing in a space that can change.
func (r *Roads) SetLimit(metres float64) { r.limit.Store(math.Float64bits(metres)) }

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
	return asStates(r.Network.Scatter(n, r.Limit(), random))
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

// Parse implements [Names]. It refuses a point that is too far from a road.
func (r *Roads) Parse(name string) (State, error) {
	p, ok := geo.Parse(name)
	if ok {
		return State(p), unknown(r.Network.Check(p, r.Limit()))
	}
	lon, lat, _ := strings.Cut(name, ",")
	if _, ok := geo.Parse(lat + "," + lon); ok {
		return 0, fmt.Errorf("%w: %q has a latitude beyond 90 degrees; its latitude and longitude look swapped", ErrState, strings.Clone(name))
	}
	return 0, fmt.Errorf("%w: %q is not a point: write LAT,LON in degrees", ErrState, strings.Clone(name))
}

// unknown makes a point that is too far from a road an [ErrState].
func unknown(err error) error {
	if _, far := errors.AsType[*geo.FarError](err); far {
		return fmt.Errorf("%w: %w", ErrState, err)
	}
	return err
}

// Equal implements [Names].
func (r *Roads) Equal(other Names) bool {
	o, ok := other.(*Roads)
	return ok && r.Network.Equal(o.Network)
}

// Locate implements [Sites].
func (r *Roads) Locate(x State) (Spot, error) { return r.Snap(x, r.Limit()) }

// Snap is Locate with a limit of the caller's.
func (r *Roads) Snap(x State, limit float64) (Spot, error) {
	if !geo.Point(x).Valid() {
		return Spot{}, r.Outside(x)
	}
	at, err := r.Network.Snap(geo.Point(x), limit)
	if err != nil {
		return Spot{}, unknown(err)
	}
	return RoadSpot(at), nil
}

// RoadSpot returns a spot on a road as one of its space. With [geo.Spot.Heading], that
// gives the ends, the direct trips and the shapes for one direction of travel.
func RoadSpot(at geo.Spot) Spot {
	site, far := at.Sites()
	return Spot{State: State(at.Point), Vicinity: Vicinity{site, far}, Road: at}
}

// Ends implements [Sites].
func (r *Roads) Ends(dst []graph.End, at Spot, dir graph.Direction) ([]graph.End, error) {
	return r.Network.Ends(dst, at.Road, dir, r.steps)
}

// Direct implements [Sites].
func (r *Roads) Direct(from, to Spot) (graph.Weight, error) {
	return r.Network.Direct(from.Road, to.Road), nil
}

// Trace implements [Sites].
func (r *Roads) Trace(from, to Spot, nodes []graph.Node) ([]State, error) {
	return asStates(r.Network.Trace(from.Road, to.Road, nodes, r.steps))
}
