package table

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/roads"
	"example.com/hoptable/internal/geo"
)

// A roadMap is OpenStreetMap's XML in the making. Its places are metres east and north of a
// point on the equator.
type roadMap struct {
	xml strings.Builder
	lon float64
	ids int
}

func (m *roadMap) point(east, north float64) bfs.State {
	return must(roads.Point(north/110574.276, math.Remainder(m.lon+east/111319.491, 360)))
}

func (m *roadMap) node(east, north float64) int {
	m.ids++
	lat, lon := roads.LatLon(m.point(east, north))
	fmt.Fprintf(&m.xml, `<node id="%d" lat="%.7f" lon="%.7f"/>`, m.ids, lat, lon)
	return m.ids
}

// way takes tags that are written key=value with spaces between.
func (m *roadMap) way(tags string, nodes ...int) int {
	m.ids++
	fmt.Fprintf(&m.xml, `<way id="%d">`, m.ids)
	for _, node := range nodes {
		fmt.Fprintf(&m.xml, `<nd ref="%d"/>`, node)
	}
	for tag := range strings.FieldsSeq(tags) {
		key, value, _ := strings.Cut(tag, "=")
		fmt.Fprintf(&m.xml, `<tag k=%q v=%q/>`, key, value)
	}
	m.xml.WriteString("</way>")
	return m.ids
}

func (m *roadMap) forbidTurn(from, via, to int) {
	m.ids++
	fmt.Fprintf(&m.xml, `<relation id="%d"><member type="way" ref="%d" role="from"/>
		<member type="node" ref="%d" role="via"/><member type="way" ref="%d" role="to"/>
		<tag k="type" v="restriction"/><tag k="restriction" v="no_left_turn"/></relation>`, m.ids, from, via, to)
}

func (m *roadMap) open(profile string, shortest bool) *Table {
	opts := roads.Options{Profile: roads.Builtin(profile), Shortest: shortest}
	space, _, err := roads.Read(strings.NewReader("<osm>"+m.xml.String()+"</osm>"), opts)
	return Live(must(space, err), Options{})
}

// crookedTown has so many junctions each way, about 100 m apart and around its origin. Its streets are
// bent, and some are missing, one-way, private or special, or may not be turned into.
func crookedTown(random *rand.Rand, side int, lon float64) *roadMap {
	kinds := []string{"primary", "residential oneway=yes", "residential oneway=-1", "service access=private", "footway"}
	kinds = append(kinds, "primary tunnel=yes", "motorway")
	kinds = append(kinds, slices.Repeat([]string{"residential"}, 7)...)
	m := &roadMap{lon: lon}
	near := func(column, row float64) int {
		middle := float64(side-1) / 2
		return m.node(100*(column-middle)+30*random.Float64(), 100*(row-middle)+30*random.Float64())
	}
	junctions := make([]int, side*side)
	for i := range junctions {
		column, row := float64(i%side), float64(i/side)
		junctions[i] = near(column, row)
		street := func(to int, bendColumn, bendRow float64) int {
			kind := kinds[random.IntN(len(kinds))]
			return m.way("highway="+kind, junctions[i], near(bendColumn, bendRow), junctions[to])
		}
		var west, south int
		if column > 0 && random.IntN(8) > 0 {
			west = street(i-1, column-0.5, row)
		}
		if row > 0 && random.IntN(8) > 0 {
			south = street(i-side, column, row-0.5)
		}
		if west > 0 && south > 0 && random.IntN(5) == 0 {
			m.forbidTurn(south, junctions[i], west)
		}
	}
	return m
}

// somePlaces returns points near the middle of a town, of which the last is a junction.
func somePlaces(t *testing.T, tab *Table, m *roadMap, random *rand.Rand, n int) []Place {
	var points []bfs.State
	for range n {
		points = append(points, m.point(600*random.Float64()-300, 600*random.Float64()-300))
	}
	junctions := must(tab.Space().States())
	points[n-1] = junctions[len(junctions)/2+random.IntN(5)]
	return must(tab.Locate(t.Context(), points, LocateOptions{Side: Side(random.IntN(2))}))
}

// nearest returns the table's own distance between each point and the nearest source.
func nearest(t *testing.T, tab *Table, sources []Place, points []bfs.State, inbound bool) []bfs.Distance {
	others := must(tab.Locate(t.Context(), points, LocateOptions{AnyRoad: true, OnRoad: true}))
	least := slices.Repeat([]bfs.Distance{math.MaxInt64}, len(points))
	distances := make([]bfs.Distance, len(points))
	for _, source := range sources {
		from, to := slices.Repeat([]Place{source}, len(points)), others
		if inbound {
			from, to = to, from
		}
		must(tab.Trips(t.Context(), from, to, distances, nil))
		for i, d := range distances {
			if d != bfs.Unreachable {
				least[i] = min(least[i], d)
			}
		}
	}
	return least
}

// halfway returns the middle of a shape's first segment, and the share of the length up to there.
func halfway(shape []bfs.State) (middle bfs.State, share, metres float64) {
	var points []geo.Point
	for _, x := range shape {
		points = append(points, geo.Point(x))
	}
	a, b := points[0], points[1]
	middle = must(roads.Point((a.Lat()+b.Lat())/2, (a.Lon()+b.Lon())/2))
	return middle, geo.Distance(a, b) / 2 / geo.Length(points), geo.Length(points)
}

func TestSpreadAgreesWithTrips(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 12 {
		m := crookedTown(random, 10, 7)
		profile, shortest := []string{"car", "bike", "foot"}[round%3], round%4 == 3
		tab := m.open(profile, shortest)
		sources := somePlaces(t, tab, m, random, 6)[round%6:]
		opts := SpreadOptions{Within: bfs.Distance(300 + random.IntN(3000)), Inbound: round/6%2 == 1}

		var points []bfs.State
		var claimed []float64
		covered := map[int64]float64{} // metres, by way
		err := tab.Spread(t.Context(), sources, opts, func(r ReachedRoad) {
			middle, share, metres := halfway(r.Shape)
			covered[r.Way] += metres
			if share*metres > 1 {
				points, claimed = append(points, middle), append(claimed, float64(r.Near)+share*float64(r.Far-r.Near))
			}
		})
		if err != nil || len(points) == 0 {
			t.Fatalf("round %d: %d roads, %v", round, len(points), err)
		}
		for i, want := range nearest(t, tab, sources, points, opts.Inbound) {
			if math.Abs(claimed[i]-float64(want)) > 2 || want > opts.Within+2 {
				t.Errorf("round %d: %s is at %g, want %d", round, tab.Space().Name(points[i]), claimed[i], want)
			}
		}

		// Each way is covered as far as its points are within the limit.
		err = roads.Of(tab.Space()).Stretches(func(s roads.Stretch) {
			middle, _, metres := halfway(s.Shape)
			isWithin := nearest(t, tab, sources, []bfs.State{middle}, opts.Inbound)[0] < opts.Within-2
			if covered[s.Way] > metres+0.1 || isWithin && covered[s.Way] == 0 {
				t.Errorf("round %d: %g of %g m of way %d are reached", round, covered[s.Way], metres, s.Way)
			}
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}
