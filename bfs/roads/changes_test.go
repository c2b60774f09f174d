package roads_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/roads"
	"example.com/hoptable/table"
)

func changed(sets ...roads.Changes) roads.Options { return roads.Options{Changes: sets} }

func wayAt(way int64, direction roads.Direction, speed roads.Speed) roads.Changes {
	return roads.Changes{Ways: []roads.WayChange{{Way: way, Direction: direction, Speed: speed}}}
}

func segmentAt(from, to int64, kmh float64) roads.Changes {
	return roads.Changes{Segments: []roads.SegmentChange{{From: from, To: to, KMH: kmh}}}
}

// strip returns a ring round the x axis, between two places on it.
func (s *sketch) strip(west, east, halfWidth float64) (ring [][2]float64) {
	for _, corner := range []xy{{west, -halfWidth}, {east, -halfWidth}, {east, halfWidth}, {west, halfWidth}} {
		ring = append(ring, [2]float64{s.lon + corner[0]/metresEast, corner[1] / metresNorth})
	}
	return ring
}

func areaAt(speed roads.Speed, rings ...[][2]float64) roads.Changes {
	return roads.Changes{Areas: []roads.AreaChange{{Rings: rings, Speed: speed}}}
}

var shut, metreASecond, halfSpeed = roads.Speed{}, roads.Speed{KMH: 3.6}, roads.Speed{Factor: 0.5}

func TestChangesCloseRoads(t *testing.T) {
	s := bypass(street, "")
	wantPassed(s.open(t, changed(wayAt(2, roads.Both, shut))), "")
	wantPassed(s.open(t, changed(wayAt(2, roads.Forward, shut))), "<")
	wantPassed(s.open(t, changed(segmentAt(3, 7, 0))), ">")
	wantPassed(s.open(t, changed(areaAt(shut, s.strip(60, 61, 5)))), "")
	wantPassed(
		s.open(t, changed(areaAt(shut, s.strip(-500, 500, 50), s.strip(-300, 400, 40)), wayAt(4, roads.Both, shut))),
		"<>",
	)
	wantPassed(s.open(t, changed(wayAt(2, roads.Both, shut), wayAt(2, roads.Backward, halfSpeed))), "<")
	wantPassed(bypass(oneway, "").open(t, changed(wayAt(2, roads.Both, metreASecond))), ">")
}

func TestChangesSetSpeeds(t *testing.T) {
	s := bypass(street+",maxspeed=45", "") // 10 s for the 100 m
	for name, c := range map[string]struct {
		roads.Options
		along, against float64
	}{
		"way":       {changed(wayAt(2, roads.Both, metreASecond)), 100, 100},
		"factor":    {changed(wayAt(2, roads.Backward, halfSpeed)), 10, 20},
		"later":     {changed(wayAt(2, roads.Both, metreASecond), wayAt(2, roads.Forward, halfSpeed)), 20, 100},
		"segment":   {changed(segmentAt(2, 7, 3.6)), 55, 10},
		"overruled": {changed(segmentAt(2, 7, 3.6), wayAt(2, roads.Both, halfSpeed)), 20, 20},
		"share":     {changed(areaAt(metreASecond, s.strip(30, 60, 5))), 37, 37},
		"hole":      {changed(areaAt(metreASecond, s.strip(10, 40, 5), s.strip(20, 30, 2))), 28, 28},
		"overlap":   {changed(areaAt(metreASecond, s.strip(10, 30, 5)), areaAt(halfSpeed, s.strip(20, 40, 5))), 21, 21},
		"top speed": {roads.Options{Speed: 18, Changes: []roads.Changes{segmentAt(2, 7, 90)}}, 20, 20},
	} {
		t.Run(name, func(t *testing.T) {
			r := s.open(t, c.Options)
			r.wantSeconds(xy{0, 0}, xy{100, 0}, c.along)
			r.wantSeconds(xy{100, 0}, xy{0, 0}, c.against)
		})
	}
	// A jam stays where it is, though no junction marks its end.
	s.open(t, changed(segmentAt(2, 7, 3.6))).wantSeconds(xy{60, 0}, xy{100, 0}, 4)

	far := (&sketch{lon: 180}).node(1, xy{-500, 0}, "").node(2, xy{500, 0}, "").way(1, street+",maxspeed=45", 1, 2)
	far.open(t, changed(areaAt(metreASecond, far.strip(-100, 100, 5)))).wantSeconds(xy{-500, 0}, xy{500, 0}, 280)
}

func TestTheOpenPartOfAClosedStreetCanBeLeft(t *testing.T) {
	for _, profile := range []string{"car", "foot"} {
		s := bypass(street, "")
		o := changed(areaAt(shut, s.strip(70, 80, 5)))
		o.Profile = roads.Builtin(profile)
		r := s.open(t, o)
		r.wantMetres(xy{30, 0}, west, 130)
		r.wantMetres(east, xy{30, 0}, 6230)
		r.wantMetres(xy{75, 0}, west, -1)
	}
}

func TestADriverTurnsRoundAtAClosure(t *testing.T) {
	const straight = "from:w1 via:n5 to:w3"
	closed := changed(wayAt(3, roads.Both, shut))
	crossing().restrict("restriction=only_straight_on", straight).
		open(t, closed).
		wantMetres(xy{0, -50}, xy{-50, 0}, 100)

	// The only way to turn left is to turn round further on, which is now at the closure.
	s := draw(xy{0, -100}, xy{-100, 0}, xy{0, 100}, xy{0, 900}, xy{0, 0}).
		way(1, street, 1, 5).way(2, street, 5, 2).way(4, street, 5, 3).way(3, street, 3, 4).
		restrict("restriction=no_left_turn", "from:w1 via:n5 to:w2")
	s.open(t, closed).wantMetres(xy{0, -50}, xy{-50, 0}, 300)
}

func TestChangesNeverMoveAPoint(t *testing.T) {
	for seed := range uint64(6) {
		random := rand.New(rand.NewPCG(seed, 2))
		w := newTown(random, true, true)
		var closures roads.Changes
		for range 12 {
			closures.Ways = append(closures.Ways, roads.WayChange{Way: int64(1 + random.IntN(len(w.ways)))})
		}
		closures.Areas = areaAt(shut, w.strip(300, 320, 500)).Areas
		points := make([]bfs.State, 100)
		for i := range points {
			points[i] = w.point(xy{random.Float64() * 900, random.Float64() * 900})
		}
		o := roads.Options{Profile: roads.Builtin([]string{"car", "foot"}[seed%2])}
		before := must(w.open(t, o).Locate(t.Context(), points, table.LocateOptions{}))
		o.Changes = []roads.Changes{closures}
		after := must(w.open(t, o).Locate(t.Context(), points, table.LocateOptions{}))
		for i := range points {
			if a, b := before[i].On(), after[i].On(); a != b {
				t.Fatalf("seed %d: a point moves from %v to %v", seed, placeOf(a), placeOf(b))
			}
		}
	}
	everything := bypass(street, "")
	everything.open(t, changed(areaAt(shut, everything.strip(-900, 900, 5000)))).wantMetres(west, east, -1)
}

func TestChangesThatCannotBeMade(t *testing.T) {
	s := bypass(street, "").way(9, "highway=footway", 1, 5)
	for want, c := range map[string]struct {
		roads.Changes
		unknown int
	}{
		"way 99":                            {wayAt(99, roads.Both, shut), 1},
		"the segment from node 2 to node 3": {segmentAt(2, 3, 10), 1},
		"way 1":                             {wayAt(1, roads.Both, roads.Speed{KMH: -5}), 0},
		"way 2":                             {wayAt(2, roads.Both, roads.Speed{Factor: 50}), 0},
		"the segment from node 1 to node 2": {segmentAt(1, 2, math.NaN()), 0},
		"polygon 1":                         {areaAt(shut, [][2]float64{{5e5, 4e6}, {6e5, 4e6}, {6e5, 5e6}}), 0},
	} {
		o := changed(c.Changes)
		_, _, err := roads.Read(strings.NewReader(s.xml()), o)
		e, ok := errors.AsType[*roads.ChangeError](err)
		if !ok || e.Subject != want || e.Unknown != c.unknown || !errors.Is(err, bfs.ErrSpace) {
			t.Errorf("%s: %v", want, err)
		}
		o.SkipUnknown = true
		_, report, err := roads.Read(strings.NewReader(s.xml()), o)
		if report.UnknownChanges != c.unknown || (err == nil) != (c.unknown > 0) {
			t.Errorf("%s, skipping: %d skipped, and %v", want, report.UnknownChanges, err)
		}
	}
	r := s.open(t, changed(wayAt(9, roads.Both, shut), segmentAt(5, 1, 10), areaAt(shut, s.strip(-990, -900, 5))))
	if r.IdleChanges != 3 {
		t.Errorf("%d changes touch no road of a car, want 3", r.IdleChanges)
	}
}

func TestTheSpeedOfTrafficLiftsNobodyAboveTheirPace(t *testing.T) {
	for _, c := range []struct {
		profile, tags    string
		speed, kmh, want float64
	}{
		{"foot", street, 0, 90, 5},
		{"foot", street, 3.6, 90, 3.6},
		{"foot", street, 0, 2, 2},
		{"foot", street + ",surface=sand", 0, 4, 4},
		{"foot", "route=ferry", 0, 36, 36},
		{"bike", street, 0, 90, 14.4},
		{"bike", street, 20, 90, 20},
		{"bike", "highway=footway", 0, 90, 5},
		{"car", street, 0, 120, 120},
	} {
		o := changed(wayAt(2, roads.Both, roads.Speed{KMH: c.kmh}))
		o.Profile, o.Speed = roads.Builtin(c.profile), c.speed
		s := draw(xy{-500, 0}, xy{0, 0}, xy{1000, 0}, xy{1500, 0}).way(1, street, 1, 2).way(3, street, 3, 4)
		s.way(2, c.tags, 2, 3).open(t, o).wantSeconds(xy{0, 0}, xy{1000, 0}, 3600/c.want)
	}
}
