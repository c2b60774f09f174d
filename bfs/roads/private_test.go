package roads_test

import "testing"

const private = street + ",access=private"

func TestARampDoesNotShutAPublicFerry(t *testing.T) {
	const ferry = "route=ferry,motorcar=yes,duration=2"
	for name, c := range map[string]struct {
		ferry, ramp, gate string
		want              float64
	}{
		"customers":     {ferry, "highway=service,access=customers", "", 1400},
		"private":       {ferry, private, "", 1400},
		"gate":          {ferry, street, "barrier=lift_gate,access=customers", 1400},
		"paying":        {ferry + ",access=customers", "highway=service,access=customers", "", 1400},
		"locked":        {ferry, street, "barrier=gate,locked=yes", 19200},
		"private ferry": {"route=ferry,vehicle=private,foot=private", private, "", 19200},
	} {
		for _, profile := range []string{"car", "foot"} {
			t.Run(name+","+profile, func(t *testing.T) {
				s := draw(
					xy{0, 0},
					xy{100, 0},
					xy{1100, 0},
					xy{1200, 0},
					xy{0, 8900},
					xy{1200, 8900},
					xy{-200, 0},
					xy{1400, 0},
				)
				s.node(9, xy{50, 0}, c.gate).way(1, c.ramp, 1, 9, 2).way(2, c.ferry, 2, 3).way(3, c.ramp, 3, 4)
				r := s.way(4, street, 7, 1, 5, 6, 4, 8).by(t, profile)
				r.wantMetres(xy{-100, 0}, xy{1300, 0}, c.want)
				r.wantMetres(xy{1300, 0}, xy{-100, 0}, c.want)
			})
		}
	}
}

func TestATownBehindAPrivateLinkKeepsItsPrivateRoads(t *testing.T) {
	for _, profile := range []string{"car", "bike", "foot"} {
		s := bypass(private, "").node(8, xy{-300, 0}, "").node(9, xy{-30000, 0}, "")
		r := s.way(5, street+",motor_vehicle=destination,access=private", 1, 8).way(6, street, 8, 9).by(t, profile)
		r.wantMetres(west, east, 6300)
		r.wantMetres(xy{-400, 0}, east, 6600)
		r.wantMetres(east, xy{-400, 0}, 6600)
		r.wantMetres(xy{-400, 0}, xy{30, 0}, 430)
	}
}

func TestATownBetweenTwoPrivateLinksIsNoShortCut(t *testing.T) {
	s := draw(xy{0, 0}, xy{100, 0}, xy{2100, 0}, xy{2200, 0}, xy{0, 9000}, xy{2200, 9000})
	r := s.way(1, private, 1, 2).way(2, street, 2, 3).way(3, private, 3, 4).way(4, street, 1, 5, 6, 4).by(t, "car")
	r.wantMetres(xy{0, 100}, xy{2200, 100}, 20000)
	r.wantMetres(xy{0, 100}, xy{2000, 0}, 2100)
	r.wantMetres(xy{2200, 100}, xy{200, 0}, 2100)
}

func TestNobodySlipsThroughAGateBesideThem(t *testing.T) {
	for _, profile := range []string{"car", "bike", "foot"} {
		for _, tags := range [][2]string{
			{street, "barrier=gate,access=private"}, {street, "barrier=gate,locked=yes"}, {private, "barrier=gate,locked=yes"},
		} {
			t.Run(profile+","+tags[0]+","+tags[1], func(t *testing.T) {
				r := bypass(tags[0], tags[1]).by(t, profile)
				r.wantMetres(xy{40, 0}, xy{60, 0}, 6180)
				r.wantMetres(xy{40, 0}, east, 6240)
				r.wantMetres(west, xy{60, 0}, 6240)
			})
		}
		// Where there is no other way, whoever goes there has the key.
		r := draw(
			xy{-900, 0},
			xy{100, 0},
		).node(3, xy{0, 0}, "barrier=gate,locked=yes").
			way(1, street, 1, 3, 2).
			by(t, profile)
		r.wantMetres(xy{-50, 0}, xy{50, 0}, 100)
		r.wantMetres(xy{50, 0}, xy{-50, 0}, 100)
	}
}

func TestAnUnknownAccessValueIsForLocalTraffic(t *testing.T) {
	r := bypass(street+",access=members", "").by(t, "car")
	wantPassed(r, "")
	r.wantMetres(west, xy{70, 0}, 170)
}
