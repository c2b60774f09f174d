package roads_test

import (
	"slices"
	"testing"
)

// crossing has four dead ends of 100 m, the ways 1 to 4 to the south, west, north and
// east of node 5. A turn that is forbidden takes a U-turn in another, and 200 m more.
func crossing() *sketch {
	return draw(xy{0, -100}, xy{-100, 0}, xy{0, 100}, xy{100, 0}, xy{0, 0}).
		way(1, street, 1, 5).way(2, street, 5, 2).way(3, street, 3, 5).way(4, street, 5, 4)
}

func TestRestrictionsThroughANode(t *testing.T) {
	const left = "from:w1 via:n5 to:w2"
	for _, c := range []struct {
		tags, members  string
		left, straight float64
		unused         bool
	}{
		{"restriction=no_left_turn", left, 300, 100, false},
		{"restriction=only_left_turn", left, 100, 300, false},
		{"restriction:motorcar=no_left_turn", left, 300, 100, false},
		{"restriction:motor_vehicle=no_left_turn", left, 300, 100, false},
		{"type=restriction:motorcar,restriction=no_left_turn", left, 300, 100, false},
		{"restriction=no_left_turn,except=bicycle;psv", left, 300, 100, false},
		{"restriction=no_left_turn,except=psv; motorcar", left, 100, 100, false},
		{"restriction:hgv=no_left_turn", left, 100, 100, false},
		{"type=restriction:hgv,restriction=no_left_turn", left, 100, 100, false},
		{"restriction=no_left_turn_on_red", left, 100, 100, false},
		{"restriction=no_exit", left + " to:w3", 300, 300, false},
		{"restriction=no_entry", "from:w4 " + left, 300, 100, false},
		{"restriction=no_u_turn", "from:w1 via:n5 to:w1", 100, 100, false},
		{"restriction:conditional=no_left_turn @ (07:00-09:00)", left, 100, 100, false},
		{"restriction=no_left_turn,hour_on=7,hour_off=9", left, 300, 100, false},
		{"restriction=only_left_turn,day_on=Monday,day_off=Friday", left, 100, 300, false},
		{"restriction=no_left_turn", "from:w1 to:w2", 100, 100, true},
		{"restriction=no_left_turn", "from:w1 via:n3 to:w2", 100, 100, true},
		{"restriction=only_left_turn", "from:w1 via:n5 to:w99", 100, 100, true},
		{"restriction=give_way", left, 100, 100, true},
	} {
		t.Run(c.tags+","+c.members, func(t *testing.T) {
			s := crossing().restrict(c.tags, c.members)
			r := s.by(t, "car")
			r.wantMetres(xy{0, -50}, xy{-50, 0}, c.left)
			r.wantMetres(xy{0, -50}, xy{0, 50}, c.straight)
			r.wantMetres(xy{-50, 0}, xy{0, -50}, 100)
			if slices.Equal(r.UnusedRestrictions, []int64{1}) != c.unused {
				t.Errorf("unused: %v", r.UnusedRestrictions)
			}
			s.by(t, "foot").wantMetres(xy{0, -50}, xy{-50, 0}, 100)
		})
	}
}

func TestAUTurnCostsTime(t *testing.T) {
	r := crossing().restrict("restriction=only_straight_on", "from:w1 via:n5 to:w3").by(t, "car")
	r.wantSeconds(xy{0, -50}, xy{-50, 0}, 300*3.6/25+27.5+3.7)
}

func TestTwoRestrictionsAtOneJunction(t *testing.T) {
	r := crossing().restrict("restriction=only_straight_on", "from:w3 via:n5 to:w1").
		restrict("restriction=no_left_turn", "from:w1 via:n5 to:w2").
		by(t, "car")
	r.wantMetres(xy{0, -50}, xy{-50, 0}, 300)
	r.wantMetres(xy{0, 50}, xy{-50, 0}, 500)
}

// comb is a street of the ways 1 to 4 from west to east, each 100 m. The ways 5 to 7 are
// dead ends of 100, 150 and 300 m that lead north from its junctions.
func comb() *sketch {
	return draw(xy{0, 0}, xy{100, 0}, xy{200, 0}, xy{300, 0}, xy{400, 0}, xy{100, 100}, xy{200, 150}, xy{300, 300}).
		way(1, street, 1, 2).way(2, street, 2, 3).way(3, street, 4, 3).way(4, street, 4, 5).
		way(5, street, 2, 6).way(6, street, 3, 7).way(7, street, 4, 8)
}

func TestRestrictionsThroughWays(t *testing.T) {
	for _, via := range []string{"via:w2 via:w3", "via:w3 via:w2"} {
		r := comb().restrict("restriction=no_left_turn", "from:w1 "+via+" to:w7").by(t, "car")
		r.wantMetres(xy{50, 0}, xy{300, 50}, 500)
		r.wantMetres(xy{50, 0}, xy{350, 0}, 300)
		r.wantMetres(xy{50, 0}, xy{250, 0}, 200)    // it ends within the manoeuvre
		r.wantMetres(xy{150, 0}, xy{300, 50}, 200)  // it begins there
		r.wantMetres(xy{100, 50}, xy{300, 50}, 300) // it comes another way
	}
	r := comb().restrict("restriction=only_straight_on", "from:w1 via:w2 to:w3").by(t, "car")
	r.wantMetres(xy{50, 0}, xy{200, 50}, 600)
	r.wantMetres(xy{50, 0}, xy{100, 50}, 700)
	r.wantMetres(xy{100, 50}, xy{200, 50}, 200)

	// One manoeuvre begins within another, and both hold.
	r = comb().restrict("restriction=no_left_turn", "from:w1 via:w2 via:w3 to:w7").
		restrict("restriction=no_straight_on", "from:w2 via:w3 to:w4").by(t, "car")
	r.wantMetres(xy{50, 0}, xy{350, 0}, 600)
	r.wantMetres(xy{50, 0}, xy{300, 50}, 500)
}

func TestAPrivateRoadIsNoShortCut(t *testing.T) {
	for _, profile := range []string{"car", "bike", "foot"} {
		t.Run(profile, func(t *testing.T) {
			r := bypass(street+",access=private", "").by(t, profile)
			r.wantMetres(west, east, 6300)
			r.wantMetres(west, xy{80, 0}, 180)
			r.wantMetres(xy{20, 0}, east, 180)
			r.wantMetres(xy{20, 0}, xy{80, 0}, 60)

			// A public street lies behind a private drive, or behind a gate.
			for way, node := range map[string]string{street + ",access=destination": "", street: "barrier=gate,access=private"} {
				r = bypass(
					street,
					"",
				).node(8, xy{300, -100}, node).
					node(9, xy{300, -200}, "").
					node(10, xy{300, -400}, "").
					way(5, way, 4, 8, 9).
					way(6, street, 9, 10).
					by(t, profile)
				r.wantMetres(west, xy{300, -300}, 700)
				r.wantMetres(xy{300, -300}, west, 700)
			}
		})
	}
}

func TestATripBeginsOnAPrivateRoadThatNoTurnLeadsTo(t *testing.T) {
	for _, c := range [][2]string{{"no_straight_on", "from:w1 via:w2 to:w3"}, {"no_entry", "from:w1 via:n2 to:w2"}} {
		r := draw(xy{0, 0}, xy{200, 0}, xy{400, 0}, xy{1400, 0}, xy{0, 1000}).
			way(1, street, 1, 2).
			way(2, street+",access=destination", 2, 3).way(3, street, 3, 4).way(4, street, 1, 5, 4).
			restrict("restriction="+c[0], c[1]).by(t, "car")
		r.wantMetres(xy{300, 0}, xy{900, 0}, 600)
	}
}

func TestATripThatBeginsOnAViaWayTakesNoShortCut(t *testing.T) {
	s := bypass(street+",access=private", "").node(8, xy{-400, 0}, "").way(5, street, 8, 1)
	s.restrict("restriction=no_straight_on", "from:w5 via:w1 to:w2").by(t, "car").wantMetres(west, east, 6300)
}
