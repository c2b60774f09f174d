package roads

import (
	"slices"

	"example.com/hoptable/internal/geo"
)

// IsVariantOf reports whether two networks were made alike, except perhaps for [Options.Avoid].
// Maps and changes are compared by their files' names, so a variant stays one while the two
// are rebuilt in turn from newer files.
func (n *Network) IsVariantOf(other *Network) bool {
	a, b := n.Recipe(), other.Recipe()
	sameName := func(x, y geo.ChangeFile) bool { return x.Name == y.Name }
	sameRoads := a.Map == b.Map && a.At == b.At && a.Traffic == b.Traffic &&
		slices.EqualFunc(a.Changes, b.Changes, sameName)
	sameTraveller := n.roads.Network.Rules == other.roads.Network.Rules && a.Vehicle == b.Vehicle && a.Speed == b.Speed
	return sameRoads && sameTraveller && n.Shortest() == other.Shortest()
}
