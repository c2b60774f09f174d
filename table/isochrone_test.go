package table

import (
	"errors"
	"io/fs"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/reference"
)

// mergedAreas returns the areas of some sources together, which must be valid. The limits rise.
func mergedAreas(t *testing.T, tab *Table, sources []Place, inbound bool, within ...bfs.Distance) (areas []Area) {
	t.Helper()
	opts := IsochroneOptions{Within: within, Inbound: inbound, Merge: true}
	err := tab.Isochrones(t.Context(), sources, opts, func(_ int, found []Area) error {
		areas = found
		return reference.CheckAreas(found)
	})
	if err != nil {
		t.Fatal(err)
	}
	return areas
}

func TestIsochronesHoldTheJunctionsWithinTheirLimits(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for round := range 12 {
		m := crookedTown(random, 20, []float64{7, 7, 7, 180}[round%4])
		profile, inbound := []string{"car", "bike", "foot"}[round%3], round/3%2 == 1
		tab := m.open(profile, round == 7)
		sources, junctions := somePlaces(t, tab, m, random, 3)[round/4:], must(tab.Space().States())
		distances := nearest(t, tab, sources, junctions, inbound)
		rising := slices.Sorted(slices.Values(distances))
		limits := []bfs.Distance{0, rising[10], rising[100], rising[100] + 1, rising[250], math.MaxInt64 - 1}

		for k, area := range mergedAreas(t, tab, sources, inbound, limits...) {
			var within, missed, strays float64
			for i, d := range distances {
				switch inside := reference.Inside(area, junctions[i]); {
				case d <= limits[k] && inside:
					within++
				case d <= limits[k]:
					within, missed = within+1, missed+1
				case inside && float64(d) > 1.2*float64(limits[k]):
					strays++
				}
			}
			if max(missed, strays) > 0.02*within {
				t.Errorf("round %d, limit %d: %g junctions, %g missed, %g strays", round, k, within, missed, strays)
			}
		}
	}
}

// A street leads east for 2 km, and after its first kilometre it is of some other kind. Then a street
// of 1 km follows.
func TestWhichLandAnIsochroneClaims(t *testing.T) {
	const street, wholeWay = "highway=residential", 1e6
	for _, c := range []struct {
		profile, middle string
		metres          bfs.Distance
		inbound         bool
		inside, outside [][2]float64
	}{
		{"car", street, 1500, false, [][2]float64{{1470, 0}, {1400, 180}}, [][2]float64{{1530, 0}, {1400, 230}}},
		{"foot", street, 1500, false, [][2]float64{{1470, 0}, {1400, 70}}, [][2]float64{{1530, 0}, {1400, 130}}},
		{"car", street + " oneway=-1", wholeWay, false, [][2]float64{{950, 0}}, [][2]float64{{1100, 0}, {2500, 0}}},
		{"car", street + " oneway=-1", wholeWay, true, [][2]float64{{1100, 0}, {2500, 0}}, nil},
		{"car", street + " tunnel=yes", wholeWay, false, [][2]float64{{2500, 100}}, [][2]float64{{1500, 0}}},
		{"foot", street + " bridge=yes", wholeWay, false, [][2]float64{{2500, 100}}, [][2]float64{{1500, 0}}},
		{"foot", "route=ferry", wholeWay, false, [][2]float64{{2500, 100}}, [][2]float64{{1500, 0}}},
		{"car", "highway=motorway oneway=no", wholeWay, false, [][2]float64{{1500, 0}}, [][2]float64{{1500, 100}}},
	} {
		m := new(roadMap)
		a, b, d, e := m.node(0, 0), m.node(1000, 0), m.node(2000, 0), m.node(3000, 0)
		m.way(street, a, b)
		m.way(c.middle, b, d)
		m.way(street, d, e)
		tab := m.open(c.profile, true)
		source := must(tab.Locate(t.Context(), []bfs.State{m.point(0, 0)}, LocateOptions{}))
		area := mergedAreas(t, tab, source, c.inbound, 10*c.metres)[0]
		for i, at := range slices.Concat(c.inside, c.outside) {
			if got := reference.Inside(area, m.point(at[0], at[1])); got != (i < len(c.inside)) {
				t.Errorf("%s with %s: that %v is inside is %v", c.profile, c.middle, at, got)
			}
		}
	}
}

// A driver's area ends 200 m from the street. The land beyond belongs to no later limit either.
func TestLongerLimitsLeaveNoRimAroundShorterOnes(t *testing.T) {
	m := new(roadMap)
	last := m.node(0, 0)
	for east := 250.0; east <= 30_000; east += 250 {
		next := m.node(east, 0)
		m.way("highway=residential", last, next)
		last = next
	}
	tab := m.open("car", true)
	source := must(tab.Locate(t.Context(), []bfs.State{m.point(0, 0)}, LocateOptions{}))
	areas := mergedAreas(t, tab, source, false, 30_000, 60_000, 120_000, 240_000)
	for north := 5.0; north < 1000; north += 10 {
		at := m.point(1500, north)
		first, last := reference.Inside(areas[0], at), reference.Inside(areas[3], at)
		if first != last || math.Abs(north-200) > 40 && first != (north < 200) {
			t.Errorf("%g m from the street, the first area has the land: %v, and the last: %v", north, first, last)
		}
	}
}

func TestAnIsochroneHasAHoleWhereNothingIsReached(t *testing.T) {
	m := new(roadMap)
	first := m.node(0, 0)
	m.way("highway=residential", first, m.node(1000, 0), m.node(1000, 1000), m.node(0, 1000), first)
	tab := m.open("foot", false)
	source := must(tab.Locate(t.Context(), []bfs.State{m.point(500, -300)}, LocateOptions{}))
	areas := mergedAreas(t, tab, source, false, 2000, 36000) // the walk to the road takes 216 s
	if areas[0] == nil || len(areas[0]) > 0 {
		t.Errorf("before the road is reached, the area is %v", areas[0])
	}
	ring := areas[1]
	hasHole := len(ring) == 1 && len(ring[0]) == 2 && !reference.Inside(ring, m.point(500, 500))
	if !hasHole || !reference.Inside(ring, source[0].State()) {
		t.Errorf("the area round the block is %v", ring)
	}
}

// Each map has a short street at each of some latitudes, and a source on each street.
func TestAMergedIsochroneIsTrueAtEveryLatitude(t *testing.T) {
	for _, degrees := range [][]float64{{1, 89.99}, {-35, 1, 70}, {70, 70.9, 71.8, 72.7, 73.6, 74.5, 75.4, 76.3}} {
		m := new(roadMap)
		at := func(lat, east float64) (eastOnEquator, north float64) {
			return east / math.Cos(lat*math.Pi/180), lat * 110574.276
		}
		var points []bfs.State
		for _, lat := range degrees {
			m.way("highway=residential", m.node(at(lat, 0)), m.node(at(lat, 500)))
			points = append(points, m.point(at(lat, 0)))
		}
		tab := m.open("car", false)
		sources := must(tab.Locate(t.Context(), points, LocateOptions{}))
		opts := IsochroneOptions{Within: []bfs.Distance{6000}, Merge: true, MaxBytes: 64 << 20}
		err := tab.Isochrones(t.Context(), sources, opts, func(_ int, areas []Area) error {
			for _, lat := range degrees { // a driver's area ends 200 m from the road
				near, far := m.point(at(lat, 685)), m.point(at(lat, 715))
				if !reference.Inside(areas[0], near) || reference.Inside(areas[0], far) {
					t.Errorf("among %v, the area at %g° does not end 200 m east of its street", degrees, lat)
				}
			}
			return reference.CheckAreas(areas)
		})
		if err != nil {
			t.Errorf("at %v: %v", degrees, err)
		}
	}
}

func TestIsochronesOfAnOlderFormat(t *testing.T) {
	tab := openFrozen(t, 3, "roads-labels")
	places := must(tab.Places(t.Context(), LocateOptions{}, "0.0001,0.005", "0,0.015")) // 62 s apart
	areas := mergedAreas(t, tab, places[:1], false, 550, 700)
	if reference.Inside(areas[0], places[1].State()) || !reference.Inside(areas[1], places[1].State()) {
		t.Errorf("the areas are %v", areas)
	}
}

func TestIsochronesRefuse(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	m := crookedTown(random, 10, 7)
	tab, other := m.open("car", false), m.open("foot", false)
	sources, minute := somePlaces(t, tab, m, random, 2), []bfs.Distance{600}
	for i, c := range []struct {
		table *Table
		opts  IsochroneOptions
		want  error
	}{
		{tab, IsochroneOptions{}, fs.ErrInvalid},
		{tab, IsochroneOptions{Within: []bfs.Distance{600, -1}}, fs.ErrInvalid},
		{tab, IsochroneOptions{Within: minute, MaxBytes: 50_000}, ErrMaxBytes},
		{other, IsochroneOptions{Within: minute}, bfs.ErrState},
		{Live(bfs.Classic(), Options{}), IsochroneOptions{Within: minute}, errors.ErrUnsupported},
	} {
		err := c.table.Isochrones(t.Context(), sources, c.opts, func(int, []Area) error { return nil })
		if !errors.Is(err, c.want) {
			t.Errorf("case %d: %v, want %v", i, err, c.want)
		}
	}
}
