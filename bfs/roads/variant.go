package roads

import (
	"math"
	"slices"

	"example.com/hoptable/internal/geo"
)

// IsVariantOf reports whether two networks were made alike, except perhaps for [Options.Avoid].
// Maps and changes are compared by their files' names and by the region, not by their contents,
// so a variant stays one while the two are rebuilt in turn from newer files.
func (n *Network) IsVariantOf(other *Network) bool {
	a, b := n.Recipe(), other.Recipe()
	sameName := func(x, y geo.ChangeFile) bool { return x.Name == y.Name }
	sameFiles := a.Map == b.Map && n.sharesRegion(other) && slices.EqualFunc(a.Changes, b.Changes, sameName)
	sameTraveller := n.roads.Network.Rules == other.roads.Network.Rules && a.Vehicle == b.Vehicle && a.Speed == b.Speed
	sameTrips := a.At == b.At && a.Traffic == b.Traffic && n.Shortest() == other.Shortest()
	return sameFiles && sameTraveller && sameTrips
}

// sharesRegion reports whether the boxes around two networks differ by at most a tenth of the
// diagonal at either corner. A box includes the roads that are avoided.
func (n *Network) sharesRegion(other *Network) bool {
	degrees := func(p, q geo.Point) float64 {
		return math.Hypot(p.Lat()-q.Lat(), math.Remainder(p.Lon()-q.Lon(), 360))
	}
	southWest, northEast := n.roads.Network.Bounds()
	otherSouthWest, otherNorthEast := other.roads.Network.Bounds()
	shift := max(degrees(southWest, otherSouthWest), degrees(northEast, otherNorthEast))
	return shift <= degrees(southWest, northEast)/10
}
