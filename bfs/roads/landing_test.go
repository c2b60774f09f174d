package roads_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/roads"
	"example.com/hoptable/table"
)

func (r router) locate(opts table.LocateOptions, at ...xy) []table.Place {
	var states []bfs.State
	for _, p := range at {
		states = append(states, r.point(p))
	}
	return must(r.Locate(r.t.Context(), states, opts))
}

func (r router) wayAt(at xy, opts table.LocateOptions) int64 {
	return must(r.Snap(r.locate(opts, at)))[0].Way
}

// legMetres returns those of each leg through some places, with -1 for no way.
func (r router) legMetres(places []table.Place, opts table.RouteOptions) string {
	var metres []float64
	for _, leg := range must(r.RouteThrough(r.t.Context(), places, opts)) {
		metres = append(metres, math.Floor(float64(leg.Along())/10+0.49))
		if leg.Along() == bfs.Unreachable {
			metres[len(metres)-1] = -1
		}
	}
	return fmt.Sprint(metres)
}

// beside has way 1 along the x axis, and a street 60 m north of it. They join at their ends.
func beside(tags string) *sketch {
	return draw(xy{0, 0}, xy{6000, 0}, xy{6000, 60}, xy{0, 60}).way(1, tags, 1, 2).way(2, street, 2, 3, 4, 1)
}

func TestAddressesKeepToOrdinaryRoads(t *testing.T) {
	const special, ordinary = 1, 2
	for _, c := range []struct {
		tags  string
		aside float64
		opts  table.LocateOptions
		want  int64
	}{
		{street, 20, table.LocateOptions{}, special},
		{street + ",tunnel=yes", 2, table.LocateOptions{}, ordinary},
		{street + ",tunnel=yes", 0.3, table.LocateOptions{}, special},
		{street + ",bridge=viaduct", -2, table.LocateOptions{}, ordinary},
		{"highway=motorway", 14, table.LocateOptions{}, special},
		{"highway=motorway", 16, table.LocateOptions{}, ordinary},
		{"highway=motorway_link", 16, table.LocateOptions{}, ordinary},
		{"highway=trunk,motorroad=yes", 16, table.LocateOptions{}, ordinary},
		{"highway=motorway,bridge=yes", 5, table.LocateOptions{}, ordinary},
		{street + ",tunnel=yes", 2, table.LocateOptions{Limit: new(50.0)}, special}, // it is all that there is
		{street + ",tunnel=yes", 2, table.LocateOptions{AnyRoad: true}, special},
		{street + ",tunnel=yes", 2, table.LocateOptions{Course: &table.Course{Bearing: 90, Range: 10}}, special},
		{oneway, 2, table.LocateOptions{Course: &table.Course{Bearing: 270, Range: 10}}, ordinary},
	} {
		if got := beside(c.tags).by(t, "car").wayAt(xy{3000, c.aside}, c.opts); got != c.want {
			t.Errorf("%g m from %s with %+v: way %d, want %d", c.aside, c.tags, c.opts, got, c.want)
		}
	}
}

func TestAnAddressRightAboveATunnelKeepsToItsOwnStreet(t *testing.T) {
	r := draw(xy{0, 0}, xy{900, 0}, xy{900, 8}, xy{0, 8}).way(1, street+",tunnel=yes", 1, 2).way(2, street, 2, 3, 4, 1).by(t, "foot")
	for aside, want := range map[float64]int64{0: 1, 0.05: 1, 0.3: 2} {
		if got := r.wayAt(xy{400, aside}, table.LocateOptions{}); got != want {
			t.Errorf("%g m from the tunnel: way %d, want %d", aside, got, want)
		}
	}
}

func TestOnlyARealIslandKeepsItsPoints(t *testing.T) {
	const mainland, island = 1, 2
	for _, c := range []struct {
		north float64
		opts  table.LocateOptions
		want  int64
	}{
		{190, table.LocateOptions{}, mainland},
		{210, table.LocateOptions{}, island},
		{190, table.LocateOptions{Limit: new(100.0)}, island},
		{190, table.LocateOptions{AnyRoad: true}, island},
		{900, table.LocateOptions{Mainland: true}, mainland},
		{900, table.LocateOptions{Mainland: true, AnyRoad: true}, mainland},
	} {
		s := draw(xy{0, 0}, xy{9000, 0}, xy{100, c.north}, xy{400, c.north}).way(mainland, street, 1, 2).way(island, street, 3, 4)
		if got := s.by(t, "car").wayAt(xy{200, c.north}, c.opts); got != c.want {
			t.Errorf("%g m out with %+v: way %d, want %d", c.north, c.opts, got, c.want)
		}
	}
	// A bridge that passes over an islet neither takes its points nor joins it to the mainland.
	s := draw(xy{0, 0}, xy{9000, 0}, xy{100, 500}, xy{400, 500}, xy{200, 0}, xy{200, 900})
	r := s.way(1, street, 1, 5, 2).way(2, street, 3, 4).way(3, street+",bridge=yes", 5, 6).by(t, "car")
	r.wantMetres(xy{203, 510}, xy{303, 500}, 100)
	r.wantMetres(xy{203, 510}, xy{1000, 0}, -1)
}

func TestAClosedRoadKeepsItsPoints(t *testing.T) {
	for _, profile := range []string{"car", "foot"} {
		r := beside(street).open(t, roads.Options{Profile: roads.Builtin(profile), Changes: []roads.Changes{{Ways: []roads.WayChange{{Way: 1}}}}})
		r.wantMetres(xy{100, 0}, xy{100, 60}, -1)
		r.wantMetres(xy{100, 60}, xy{100, 0}, -1)
		r.wantMetres(xy{100, 0}, xy{200, 0}, -1)
		r.wantMetres(xy{100, 0}, xy{100, 0}, 0)
	}
}

func TestNeighboursWalkStraightToEachOther(t *testing.T) {
	corners := []xy{{0, 0}, {500, 0}, {1000, 0}, {500, -3000}}
	r := draw(corners...).way(1, street, 1, 2).way(2, street, 2, 3).way(3, street, 3, 4, 1).by(t, "foot")
	r.wantMetres(xy{100, 300}, xy{103, 304}, 5)
	r.wantSeconds(xy{100, 300}, xy{103, 304}, 3.6)
	r.wantMetres(xy{498, 300}, xy{502, 300}, 4)      // where one way ends and the next begins
	r.wantMetres(xy{100, 10}, xy{130, 10}, 10+30+10) // the road is nearer than the neighbour
	walled := draw(corners...).node(5, xy{250, 0}, "barrier=wall").way(1, street, 1, 5, 2, 3, 4, 1).by(t, "foot")
	if _, metres := measures(t, walled.Table, r.point(xy{248, 30}), r.point(xy{252, 30})); metres < 6000 {
		t.Errorf("a walker passes a wall in %g m", metres)
	}
}

func TestATripOfNoLengthHasNoShape(t *testing.T) {
	r := beside(street).by(t, "car")
	route := must(r.Route(t.Context(), r.point(xy{100, -20}), r.point(xy{100, -50})))
	if path := must(route.Path()); route.Along() != 0 || len(path) != 1 || len(must(route.Stretches())) > 0 {
		t.Errorf("%d dm along %v", route.Along(), path)
	}
}

func TestTheKerb(t *testing.T) {
	// One street runs east between two dead ends, where a van can turn.
	s := draw(xy{0, 0}, xy{1000, 0}).way(1, street, 1, 2)
	south, further, across := xy{200, -10}, xy{700, -10}, xy{700, 10}
	for _, c := range []struct {
		traffic roads.Side
		side    table.Side
		want    string
	}{
		{roads.Right, table.EitherSide, "[500 0 500]"},
		{roads.Right, table.KerbSide, "[500 600 900]"},
		{roads.Left, table.KerbSide, "[1500 1400 1100]"},
		{roads.Right, table.FarSide, "[1500 1400 1100]"},
	} {
		r := s.open(t, roads.Options{DriveOn: c.traffic})
		stops := r.locate(table.LocateOptions{Side: c.side}, south, further, across, south)
		if got := r.legMetres(stops, table.RouteOptions{}); got != c.want {
			t.Errorf("side %d in traffic on the %s: %s, want %s", c.side, c.traffic, got, c.want)
		}
	}
	r := beside(oneway).by(t, "car")
	if got := r.legMetres(r.locate(table.LocateOptions{Side: table.KerbSide}, xy{100, 5}, xy{300, -5}), table.RouteOptions{}); got != "[200]" {
		t.Errorf("on a one-way street: %s", got)
	}
}

func TestTheKerbBeyondAHairpin(t *testing.T) {
	// The street runs east for 1,000 m and bends sharply left. So all that lands on the bend is on the right
	// of a van that comes from the west, also north of the first segment's line.
	r := draw(xy{0, 0}, xy{1000, 0}, xy{200, 600}).way(1, street, 1, 2, 3).open(t, roads.Options{DriveOn: roads.Right})
	for _, house := range []xy{{1010, -30}, {1030, -5}, {1030, 20}} {
		stops := r.locate(table.LocateOptions{Side: table.KerbSide}, xy{500, -10}, house)
		if got := r.legMetres(stops, table.RouteOptions{}); got != "[500]" {
			t.Errorf("to %v: %s", house, got)
		}
	}
}

func TestWaypoints(t *testing.T) {
	r := draw(xy{0, 0}, xy{1000, 0}, xy{0, 9000}, xy{9000, 9000}).way(1, street, 1, 2).way(2, street, 3, 4)
	car, a, b := r.by(t, "car"), xy{8200, 9000}, xy{8700, 9000}
	for want, c := range map[string]struct {
		stops    []xy
		straight bool
	}{
		"[500 500]":      {[]xy{a, b, a}, false},
		"[500 1100]":     {[]xy{a, b, a}, true},
		"[500 0 0 1100]": {[]xy{a, b, b, b, a}, true},
		"[0 0]":          {[]xy{a, a, a}, true},
		"[500 -1 -1 0]":  {[]xy{a, b, {500, 0}, a, a}, true},
	} {
		got := car.legMetres(car.locate(table.LocateOptions{}, c.stops...), table.RouteOptions{Straight: c.straight})
		// Turning at the end of the street before the waypoint is as long as after it.
		if got != want && (!c.straight || got != strings.NewReplacer("[500", "[1100", "1100]", "500]").Replace(want)) {
			t.Errorf("%v: %s, want %s", c, got, want)
		}
	}
}

func TestAPlaceBelongsToItsTable(t *testing.T) {
	r, other := beside(street).by(t, "car"), beside(street).by(t, "foot")
	for _, place := range []table.Place{other.locate(table.LocateOptions{}, xy{100, 0})[0], {}} {
		if _, err := r.Targets(t.Context(), []table.Place{place}); !errors.Is(err, bfs.ErrState) {
			t.Errorf("%+v: %v", place, err)
		}
	}
}

func TestStretchesNameTheirStreets(t *testing.T) {
	s := draw(xy{0, 0}, xy{500, 0}, xy{500, 300}, xy{900, 0})
	s.way(7, street+",name=Long Acre", 1, 2, 4).way(8, "highway=steps", 2, 3)
	r := s.by(t, "bike")
	var got []string
	for _, s := range must(must(r.Route(t.Context(), r.point(xy{100, -50}), r.point(xy{500, 200}))).Stretches()) {
		got = append(got, fmt.Sprintf("%t %d %q %q %g %t %.0f", s.OffRoad, s.Way, s.Name, s.Class, s.Speed, s.Pushed, float64(s.Metres)/10))
	}
	want := `true 0 "" "" 5 false 50; false 7 "Long Acre" "residential" 14.4 false 400; false 8 "" "steps" 2 true 200`
	if strings.Join(got, "; ") != want {
		t.Errorf("got %q", got)
	}
}

func TestStretchesAddUpToTheirRoute(t *testing.T) {
	for seed := range uint64(12) {
		random := rand.New(rand.NewPCG(seed, 7))
		w := newTown(random, seed%2 == 0, seed%4 == 0)
		profile := roads.Builtin([]string{"car", "bike"}[seed%2])
		r := w.open(t, roads.Options{Profile: profile, Shortest: seed%3 == 0})
		for i := range 100 {
			ends := r.locate(table.LocateOptions{Side: table.Side(i % 3)}, w.places[i%len(w.places)], xy{random.Float64() * 900, random.Float64() * 900})
			random.Shuffle(2, func(i, j int) { ends[i], ends[j] = ends[j], ends[i] })
			route := must(r.RouteThrough(t.Context(), ends, table.RouteOptions{}))[0]
			want, got := [2]bfs.Distance{max(route.Distance(), 0), max(route.Along(), 0)}, [2]bfs.Distance{}
			if seed%3 == 0 {
				want[0], want[1] = want[1], want[0]
			}
			for _, s := range must(route.Stretches()) {
				got[0], got[1] = got[0]+s.Seconds, got[1]+s.Metres
				drawn := 0.0
				for k := range s.Shape[1:] {
					drawn += gap(placeOf(s.Shape[k]), placeOf(s.Shape[k+1]))
				}
				if math.Abs(drawn-float64(s.Metres)/10) > 0.5 {
					t.Fatalf("seed %d: %+v is drawn with %g m", seed, s, drawn)
				}
			}
			if got != want {
				t.Fatalf("seed %d: the stretches of %v have %v, want %v", seed, ends, got, want)
			}
		}
	}
}
