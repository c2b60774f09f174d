package roads_test

import (
	"testing"
	"time"

	"example.com/hoptable/bfs/roads"
)

// at returns the options for a time in the week from Monday, 1 March 2027.
func at(day int, clock string) roads.Options {
	t := must(time.Parse("15:04", clock))
	return roads.Options{At: time.Date(2027, time.March, day, t.Hour(), t.Minute(), 0, 0, time.UTC)}
}

func TestConditionalTags(t *testing.T) {
	monday8, sunday8, anyTime := at(1, "08:00"), at(7, "08:00"), roads.Options{}
	for tags, want := range map[string][3]string{ // at those three
		"access:conditional=no @ (Mo-Fr 06:00-10:00)":                             {"", "<>", "<>"},
		"access:conditional=no@Mo-Fr 06:00-10:00; Su 07:00-09:00":                 {"", "", "<>"},
		"access:conditional=no @ (Mo-Su 00:00-24:00)":                             {"", "", ""},
		"access:conditional=no @ (Mar); yes @ (Su)":                               {"", "<>", "<>"},
		"access:conditional=no @ Mar; yes @ Su":                                   {"", "<>", "<>"},
		"access:conditional=no @ (Su AND weight>1.5)":                             {"<>", "", "<>"},
		"access:conditional=no @ (Su) and (weight>7.5)":                           {"<>", "<>", "<>"},
		"access:conditional=no @ wet; no @ PH":                                    {"<>", "<>", "<>"},
		"access=no,motorcar:conditional=yes @ (Sa-Su)":                            {"", "<>", ""},
		"motorcar=yes,access:conditional=no @ (Sa-Su)":                            {"<>", "<>", "<>"},
		"motor_vehicle:forward:conditional=no @ (07:00-09:00)":                    {"<", "<", "<>"},
		"oneway:conditional=-1 @ Mo":                                              {"<", "<>", "<>"},
		"oneway=yes,oneway:conditional=no @ Su":                                   {">", "<>", ">"},
		"oneway=reversible,oneway:conditional=yes @ (Mo-Fr); -1 @ (Sa-Su)":        {">", "<", ""},
		"maxheight:conditional=1.9 @ (2027 Feb 20-2027 Mar 05)":                   {"", "<>", "<>"},
		"access=no,access:conditional=yes @ (Mo 7:00-9:00); bus @ (Mo 7:00-9:00)": {"<>", "", ""},
	} {
		t.Run(tags, func(t *testing.T) {
			for i, o := range []roads.Options{monday8, sunday8, anyTime} {
				wantPassed(bypass(street+","+tags, "").open(t, o), want[i])
			}
		})
	}
	gate := bypass(street, "barrier=gate,access:conditional=no @ (20:00-07:00)")
	wantPassed(gate.open(t, at(2, "06:59")), "")
	wantPassed(gate.open(t, at(2, "07:00")), "<>")
}

func TestAConditionalSpeed(t *testing.T) {
	s := draw(xy{0, 0}, xy{1000, 0}).way(1, street+",maxspeed=90,maxspeed:conditional=45 @ (19:00-05:00)", 1, 2)
	s.open(t, at(1, "12:00")).wantSeconds(xy{0, 0}, xy{1000, 0}, 50)
	s.open(t, at(1, "02:00")).wantSeconds(xy{0, 0}, xy{1000, 0}, 100)
}

func TestATimedRestriction(t *testing.T) {
	for tags, want := range map[string][3]float64{ // on Monday, on Sunday, and with no time
		"restriction:conditional=no_left_turn @ (Mo-Fr 07:00-09:00)":                 {300, 100, 100},
		"restriction=no_left_turn,restriction:conditional=none @ Su":                 {300, 100, 300},
		"restriction=no_left_turn,day_on=Monday,day_off=Friday,hour_on=7,hour_off=9": {300, 100, 300},
		"restriction=no_left_turn,hour_on=16:00,hour_off=18:00":                      {100, 100, 300},
		"restriction=no_left_turn,hour_on=dawn":                                      {300, 300, 300},
	} {
		t.Run(tags, func(t *testing.T) {
			for i, o := range []roads.Options{at(1, "08:00"), at(7, "08:00"), {}} {
				crossing().restrict(tags, "from:w1 via:n5 to:w2").open(t, o).wantMetres(xy{0, -50}, xy{-50, 0}, want[i])
			}
		})
	}
}

func TestConditionsAreCounted(t *testing.T) {
	s := bypass(street+",access:conditional=no @ Su; no @ (weight>3),maxspeed:conditional=30 @ (sunset-sunrise)"+
		",parking:conditional=no @ Mo,horse:conditional=no @ Mo", "")
	for timed, o := range []roads.Options{at(1, "08:00"), {}} {
		r := s.open(t, o)
		if r.AppliedConditions != 2-timed || r.TimedConditions != timed || r.UnreadableConditions.Count != 1 {
			t.Errorf("at %v: %+v", o.At, r.Report)
		}
	}
}

func TestConditionsThatNoClockSettlesAreCountedApart(t *testing.T) {
	s := bypass(street+",access:conditional=no @ winter; no @ PH; no @ (Mo AND wet); no @ (Su; PH)", "")
	for timed, o := range []roads.Options{at(1, "08:00"), {}} {
		r := s.open(t, o)
		if r.UnsettledConditions != 3 || r.AppliedConditions != 1-timed || r.TimedConditions != timed {
			t.Errorf("at %v: %+v", o.At, r.Report)
		}
	}
}

func TestOpeningHours(t *testing.T) {
	const daily = ",opening_hours=Mo-Su 07:00-20:00"
	for _, s := range []*sketch{
		bypass(street+daily, ""), bypass("route=ferry,motorcar=yes"+daily, ""), bypass(street, "barrier=gate"+daily),
	} {
		wantPassed(s.open(t, at(2, "06:59")), "")
		wantPassed(s.open(t, at(2, "07:00")), "<>")
		wantPassed(s.by(t, "car"), "<>")
	}
	for _, s := range []*sketch{
		bypass(street+",amenity=marketplace"+daily, ""), bypass(street, "entrance=yes"+daily),
		bypass(street+",opening_hours=sunrise-sunset", ""),
	} {
		wantPassed(s.open(t, at(2, "03:00")), "<>")
	}
}
