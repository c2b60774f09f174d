package roads_test

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/roads"
	"example.com/hoptable/table"
)

func TestTwoPointsOnOneStreet(t *testing.T) {
	corners := []xy{{0, 0}, {500, 0}, {500, 200}, {0, 200}}
	for _, block := range []*sketch{
		draw(corners...).way(1, oneway, 1, 2).way(2, street, 2, 3, 4, 1),
		draw(corners...).way(1, oneway, 1, 2, 3, 4, 1),
	} {
		r := block.by(t, "car")
		r.wantMetres(xy{100, -30}, xy{400, 20}, 300)
		r.wantMetres(xy{400, 20}, xy{100, -30}, 1100)
		r.wantMetres(xy{400, 20}, xy{400, 20}, 0)
		r.wantMetres(xy{-10, -20}, xy{-30, -5}, 0) // both land on the corner
	}
}

// On a slanting street, the degrees of a snapped point are rounded to a spot beside the line.
func TestAPointIsAtZeroFromWhereItLands(t *testing.T) {
	r := draw(xy{0, 0}, xy{500, 170}, xy{0, 400}).way(1, oneway, 1, 2, 3, 1).by(t, "car")
	for east := 100.0; east < 400; east += 0.7 {
		point := xy{east, 0}
		landed := r.locate(table.LocateOptions{}, point)[0].On()
		lat, lon := roads.LatLon(landed)
		sixDecimals := must(roads.Point(math.Round(1e6*lat)/1e6, math.Round(1e6*lon)/1e6))
		for _, on := range []bfs.State{landed, sixDecimals} {
			_, there := measures(t, r.Table, r.point(point), on)
			_, back := measures(t, r.Table, on, r.point(point))
			if max(there, back) > 0.1 {
				t.Fatalf("from %v to where it lands is %g m, and back %g m", point, there, back)
			}
		}
	}
}

func TestTheWalkToTheRoadCounts(t *testing.T) {
	for profile, kmh := range map[string]float64{"foot": 5, "bike": 14.4} {
		r := bypass(street, "").by(t, profile)
		r.wantMetres(xy{-100, -30}, xy{200, -40}, 370)
		r.wantSeconds(xy{-100, -30}, xy{200, -40}, 70*3.6/5+300*3.6/kmh)
		r.wantMetres(xy{-100, -30}, xy{-100, 40}, 70)
		r.wantMetres(xy{-100, -30}, xy{-100, -30}, 0)
	}
}

func TestIslands(t *testing.T) {
	s := bypass(street, "")
	s.node(8, xy{-150, -50}, "").node(9, xy{-50, -50}, "").way(5, street, 8, 9)   // joined to nothing
	s.node(10, xy{300, -300}, "").way(6, oneway, 4, 10)                           // no way out
	s.node(11, xy{9000, 0}, "").node(12, xy{15000, 0}, "").way(7, street, 11, 12) // a town of its own
	r := s.by(t, "car")
	r.wantMetres(xy{-100, -50}, xy{300, -200}, 400)
	r.wantMetres(xy{10000, 0}, xy{11000, 0}, 1000)
	r.wantMetres(west, xy{11000, 0}, -1)
	if r.Islands != 2 {
		t.Errorf("%d islands, want 2", r.Islands)
	}
	draw(xy{0, 0}, xy{100, 0}).way(1, oneway, 1, 2).by(t, "car").wantMetres(xy{20, 0}, xy{70, 0}, 50)
}

func TestACutOffTownKeepsItsPoints(t *testing.T) {
	for _, c := range []struct {
		tags         string
		length, want float64
	}{{street, 6000, -1}, {street, 2000, 0}, {street + ",access=private", 6000, 0}} {
		s := draw(xy{0, 0}, xy{50000, 0}, xy{0, 150}, xy{c.length, 150}).way(1, street, 1, 2).way(2, c.tags, 3, 4)
		s.by(t, "car").wantMetres(xy{100, 150}, xy{100, 0}, c.want)
	}
}

func TestAWayIsNotJoinedAcrossAMissingNode(t *testing.T) {
	s := bypass(street, "")
	s.nodes = s.nodes[:len(s.nodes)-1]
	r := s.by(t, "car")
	wantPassed(r, "")
	if r.MissingNodes != 1 {
		t.Errorf("%d missing nodes, want 1", r.MissingNodes)
	}
}

func TestAcrossThe180thMeridian(t *testing.T) {
	ends := func() *sketch { return (&sketch{lon: 180}).node(1, xy{-500, 0}, "").node(2, xy{500, 0}, "") }
	cut := ends().way(1, street, 1, 3).way(2, street, 4, 2)
	cut.nodes = append(cut.nodes, `<node id="3" lat="0" lon="180"/><node id="4" lat="0" lon="-180"/>`)
	for _, s := range []*sketch{ends().way(1, street, 1, 2), cut} {
		r := s.by(t, "foot")
		r.wantMetres(xy{-300, 10}, xy{200, -20}, 530)
		r.wantMetres(xy{200, 0}, xy{0, 0}, 200)
		r.wantMetres(xy{-200, 0}, xy{0, 0}, 200)
		if sw, ne := roads.Of(r.Space()).Bounds(); sw != s.point(xy{-500, 0}) || ne != s.point(xy{500, 0}) {
			t.Errorf("bounds %s to %s", r.Space().Name(sw), r.Space().Name(ne))
		}
	}
}

func TestTheSnapLimit(t *testing.T) {
	s := &sketch{lon: 20}
	r := s.node(1, xy{0, 0}, "").node(2, xy{900, 0}, "").way(7, street, 1, 2).by(t, "car")
	far := s.point(xy{300, 1200})
	_, locating := r.Locate(t.Context(), []bfs.State{far}, table.LocateOptions{})
	_, asking := r.Distance(s.point(xy{}), far)
	for _, err := range []error{locating, asking} {
		e, ok := errors.AsType[*roads.FarError](err)
		if !ok || !errors.Is(err, bfs.ErrState) || e.Swapped || math.Abs(e.Metres-1200) > 0.1 || !strings.Contains(err.Error(), r.Space().Name(far)) {
			t.Errorf("a far point: %v", err)
		}
	}
	for _, name := range []string{"20.001,0", "120,5"} {
		if _, err := r.Places(t.Context(), table.LocateOptions{}, name); !strings.Contains(fmt.Sprint(err), "look swapped") {
			t.Errorf("%s: %v", name, err)
		}
	}
	for _, name := range []string{"", "5", "0,20,1", "NaN,20", "0,181"} {
		if _, err := r.Space().State(name); !errors.Is(err, bfs.ErrState) {
			t.Errorf("%q: %v", name, err)
		}
	}
	if _, err := r.Distance(math.MaxInt64, far); !errors.Is(err, bfs.ErrState) {
		t.Errorf("a number that is no point: %v", err)
	}
	places := must(r.Locate(t.Context(), []bfs.State{s.point(xy{}), far}, table.LocateOptions{Limit: new(math.Inf(1))}))
	if metres := must(r.RouteThrough(t.Context(), places, table.RouteOptions{}))[0].Along(); metres != 3000 {
		t.Errorf("without a limit, the trip has %d dm", metres)
	}
	if snap := must(r.Snap(places))[1]; snap.On != s.point(xy{300, 0}) || snap.Way != 7 || math.Abs(snap.Metres-1200) > 0.1 {
		t.Errorf("it lands at %+v", snap)
	}
}

func TestNearestRoads(t *testing.T) {
	r := bypass(street, "").by(t, "car")
	for _, c := range []struct {
		k      int
		metres float64
		want   string
	}{{3, 1000, "4:10 2:30 1:32 "}, {1, 1000, "4:10 "}, {9, 31, "4:10 2:30 "}, {9, 5, ""}} {
		got := ""
		places, _ := r.Nearby(r.point(xy{10, 30}), c.k, table.LocateOptions{Limit: &c.metres})
		for _, snap := range must(r.Snap(places)) {
			got += fmt.Sprintf("%d:%.0f ", snap.Way, snap.Metres)
		}
		if got != c.want {
			t.Errorf("%d within %g m: %s, want %s", c.k, c.metres, got, c.want)
		}
	}
}
