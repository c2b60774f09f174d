// Package changes reads users' closures and speeds of roads: a table of ways, OSRM's file of
// segments, or polygons in GeoJSON.
package changes

import (
	"fmt"
	"slices"
	"strings"

	"example.com/hoptable/bfs/roads"
	"example.com/hoptable/cmd/hoptable/internal/input/geojson"
	"example.com/hoptable/internal/records"
)

// Read returns the changes in a file of any of the three forms. It tells notice what it leaves unread.
func Read(in *records.Scanner, notice func(message string)) (roads.Changes, error) {
	read := readTable
	if geojson.Begins(in) {
		read = readPolygons
	} else if err := geojson.RefuseOtherMaps(in); err != nil {
		return roads.Changes{}, err
	}
	changes, unread, err := read(in)
	if err != nil {
		return roads.Changes{}, err
	}
	changes.Name = in.Name()
	for _, what := range unread {
		notice(in.Name() + ": " + what)
	}
	if len(changes.Ways)+len(changes.Segments)+len(changes.Areas) == 0 {
		notice(in.Name() + " has no changes")
	}
	return changes, nil
}

// The names of columns and of properties.
var (
	isWay       = records.Called("wayid", "way", "osmid", "osmwayid")
	isFromNode  = records.Called("fromnode", "fromnodeid", "fromosmid", "startnode", "startnodeid", "osmstartnodeid")
	isToNode    = records.Called("tonode", "tonodeid", "toosmid", "endnode", "endnodeid", "osmendnodeid")
	isKMH       = records.Called("kmh", "speedkmh", "kph", "speedkph")
	isFactor    = records.Called("factor", "speedfactor")
	isDirection = records.Called("direction", "dir")
)

// qualifiers are the words in names that would limit a change or give it another sense, with
// what to do instead.
var qualifiers = []struct{ words, advice string }{
	{
		"hour hours hr minute minutes time times day days weekday weekend dow date dates week month year season " +
			"period slot peak when since until till start end begin begins ends valid expires expiry schedule " +
			"condition conditional datetime",
		"a change holds at all times, so keep the changes of one time in each file, and build a table for each",
	},
	{
		"direction directions dir forward backward fwd bwd reverse reversed oneway side lane heading bearing",
		"only a table of ways has a direction, which is forward or backward in a column of that name",
	},
	{
		"vehicle vehicles profile mode hgv truck lorry except exempt maxheight maxweight scenario",
		"a change holds for every traveller, so keep the changes for one in each file",
	},
	{
		"from to node segment offset",
		"a change holds for a whole way; for a part, name its segments as from_node,to_node,kmh",
	},
	{
		"mph knots unit units percent pct multiplier factor delay penalty seconds duration " +
			"closed closure open blocked active enabled status",
		"a change is a speed in kmh or a factor of the speed, and 0 closes the road",
	},
}

// checkUnread refuses a column or a property that is not read, if to ignore it would apply
// the change where or when it was not meant.
func checkUnread(name string) error {
	for _, q := range qualifiers {
		words := strings.Fields(q.words)
		if slices.ContainsFunc(records.Words(name), func(word string) bool { return slices.Contains(words, word) }) {
			return fmt.Errorf("%s would alter what the changes mean: %s; then remove it", records.Quote(name), q.advice)
		}
	}
	return nil
}

var otherUnit = records.Pattern(`(?i)[(\[]\s*(mph|mi/h|m/s|knots?|kn|%|percent)\s*[)\]]`)

// checkUnit refuses a name such as "kmh (mph)" or "factor (%)".
func checkUnit(name string) error {
	if otherUnit().MatchString(name) {
		return fmt.Errorf("%s has another unit than km/h or a plain factor: convert it", records.Quote(name))
	}
	return nil
}

// parseSpeed reads the km/h and the factor of a change, of which one may be empty.
func parseSpeed(kmh, factor string) (s roads.Speed, err error) {
	switch {
	case kmh != "" && factor != "":
		return s, fmt.Errorf("there is both a kmh of %s and a factor of %s: keep one", kmh, factor)
	case factor != "":
		s.Factor, err = records.Float(factor)
	default:
		s.KMH, err = records.Float(kmh)
	}
	if err != nil {
		return s, err
	}
	return s, s.Check()
}
