package roads

import (
	"fmt"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/geo"
	"example.com/hoptable/internal/space"
)

// Point returns the state with these degrees, rounded to seven decimals. It is the same
// in every space of roads. An error wraps [bfs.ErrState].
func Point(lat, lon float64) (bfs.State, error) {
	p, ok := geo.At(lat, lon)
	if ok {
		return bfs.State(p), nil
	}
	if _, ok := geo.At(lon, lat); ok {
		return 0, fmt.Errorf("%w: %g,%g has a latitude beyond 90 degrees; its latitude and longitude look swapped", bfs.ErrState, lat, lon)
	}
	return 0, fmt.Errorf("%w: %g,%g is not a latitude and a longitude in degrees", bfs.ErrState, lat, lon)
}

// LatLon is the inverse of [Point].
func LatLon(x bfs.State) (lat, lon float64) { return geo.Point(x).Lat(), geo.Point(x).Lon() }

// DefaultSnapLimit is how many metres a point may lie from a road, until
// [Network.SetSnapLimit] says otherwise.
const DefaultSnapLimit = geo.DefaultLimit

// A FarError is about a point beyond the limit. It comes wrapped with [bfs.ErrState].
// Its fields are the point's Lat and Lon, the Metres to the nearest road, the Limit, and
// whether latitude and longitude look Swapped.
type FarError = geo.FarError

// A Network is the roads of a space. It is safe for concurrent use.
type Network struct{ roads *space.Roads }

// Of returns the roads of a space, or nil if it is of another kind.
func Of(s *bfs.Space) *Network {
	if r := space.Open(s).Roads(); r != nil {
		return &Network{r}
	}
	return nil
}

// Profile returns the name of the profile.
func (n *Network) Profile() string { return n.roads.Network.Profile }

// HasProfile reports whether the network was made by the rules of a profile.
func (n *Network) HasProfile(p *Profile) bool { return n.roads.Network.Rules == p.checksum }

// Changes returns how many ways [Options.Changes] named.
func (n *Network) Changes() int { return n.roads.Network.Changes }

// Bounds returns the corners of the box around the roads. If it spans the 180th
// meridian, the western corner has the higher longitude.
func (n *Network) Bounds() (southWest, northEast bfs.State) {
	sw, ne := n.roads.Network.Bounds()
	return bfs.State(sw), bfs.State(ne)
}

// SnapLimit returns how many metres a point may lie from a road.
func (n *Network) SnapLimit() float64 { return n.roads.Limit() }

// SetSnapLimit changes that for every later question to the space or its table.
// math.Inf(1) lifts the limit. A table does not store it.
func (n *Network) SetSnapLimit(metres float64) { n.roads.SetLimit(metres) }

// A Snap is where a point lands.
type Snap struct {
	On     bfs.State // the point on the road
	Metres float64   // to there
	Way    int64     // OpenStreetMap's id
}

func newSnap(at geo.Spot) Snap { return Snap{bfs.State(at.On), float64(at.Metres), at.Way()} }

// Snap returns the nearest place on a road, or a [*FarError].
func (n *Network) Snap(x bfs.State) (Snap, error) {
	at, err := n.roads.Locate(x)
	if err != nil {
		return Snap{}, err
	}
	return newSnap(at.Road), nil
}

// Nearest returns the nearest place on each of the k nearest stretches of road, nearest
// first. It leaves out those that are over so many metres away, whatever the snap limit.
func (n *Network) Nearest(x bfs.State, k int, metres float64) ([]Snap, error) {
	if !geo.Point(x).Valid() {
		return nil, n.roads.Outside(x)
	}
	spots, err := n.roads.Network.Nearest(geo.Point(x), k, metres)
	if err != nil {
		return nil, err
	}
	snaps := make([]Snap, len(spots))
	for i, at := range spots {
		snaps[i] = newSnap(at)
	}
	return snaps, nil
}

// A Stretch is the part of a way between two junctions.
type Stretch struct {
	Way    int64
	Shape  []bfs.State
	NoStop bool // no point snaps to it: it is a ferry, or cannot be both reached and left
}

// Stretches visits them all. A shape is valid until visit returns.
func (n *Network) Stretches(visit func(Stretch)) error {
	var shape []bfs.State
	return n.roads.Network.Each(func(s *geo.Stretch) {
		shape = shape[:0]
		for _, p := range s.Shape {
			shape = append(shape, bfs.State(p))
		}
		visit(Stretch{s.Way, shape, s.NoStop})
	})
}
