package geo

import "strings"

// A Rank says how much a road matters on a map. Lower ranks are drawn stronger, and
// from farther away.
type Rank uint8

// The ranks.
const (
	Trunk Rank = iota // and motorways
	Primary
	Ferry
	Secondary
	Tertiary
	Local
	Service
	Path
	ranks
)

var rankNames = [ranks]string{"trunk", "primary", "ferry", "secondary", "tertiary", "local", "service", "path"}

func (r Rank) String() string { return rankNames[r] }

// rankOf goes by a road's class, or by its flags in a table that is too old to have one.
func rankOf(r *road, street *Street) Rank {
	switch class := strings.TrimSuffix(street.Class, "_link"); {
	case r.NoStop:
		return Ferry
	case r.Motorway, class == "trunk":
		return Trunk
	case class == "primary":
		return Primary
	case class == "secondary":
		return Secondary
	case class == "tertiary":
		return Tertiary
	case class == "residential", class == "unclassified", class == "living_street", class == "road", class == "":
		return Local
	case class == "service", class == "track", class == "pedestrian", class == "busway":
		return Service
	}
	return Path
}
