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
		const format = "%w: %g,%g has a latitude beyond 90 degrees; its latitude and longitude look swapped"
		return 0, fmt.Errorf(format, bfs.ErrState, lat, lon)
	}
	return 0, fmt.Errorf("%w: %g,%g is not a latitude and a longitude in degrees", bfs.ErrState, lat, lon)
}

// LatLon is the inverse of [Point].
func LatLon(x bfs.State) (lat, lon float64) { return geo.Point(x).Lat(), geo.Point(x).Lon() }

// DefaultSnapLimit is how many metres a point may lie from a road, unless it is located
// with another limit.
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

// A Recipe records what a network was made from: the map, the vehicle, the hour and so on.
// It is empty in a table before format version 4.
type Recipe = geo.Recipe

// Recipe returns the network's.
func (n *Network) Recipe() Recipe { return n.roads.Network.Recipe }

// Shortest reports whether routes have the least metres, which are then the first measure.
func (n *Network) Shortest() bool { return n.roads.Network.Shortest }

// Walks reports whether the traveller's walk between a point and its road counts.
func (n *Network) Walks() bool { return n.roads.Network.Walk > 0 }

// HasTurns reports whether the traveller pays for turns, and obeys their restrictions.
func (n *Network) HasTurns() bool { return n.roads.Network.Turns }

// HasStreets is false of a table before format version 4, which cannot name a route's
// stretches or keep to the kerb.
func (n *Network) HasStreets() bool { return n.roads.Network.HasStreets() }

// Bounds returns the corners of the box around the roads. If it spans the 180th
// meridian, the western corner has the higher longitude.
func (n *Network) Bounds() (southWest, northEast bfs.State) {
	sw, ne := n.roads.Network.Bounds()
	return bfs.State(sw), bfs.State(ne)
}
