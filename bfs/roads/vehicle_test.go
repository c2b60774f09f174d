package roads_test

import (
	"errors"
	"strings"
	"testing"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/roads"
)

var lorry = roads.Options{
	Profile: roads.Builtin("truck"),
	Vehicle: roads.Vehicle{Height: 3.6, Width: 2.4, Length: 10, Weight: 12, Axle: 8},
}

// The conversions are by the international foot and pound: 3.6 m is 11' 9.7", and 12 t is
// 26,455 lb, 13.2 short tons or 11.8 long tons.
func TestLimitsOnAWayOrANode(t *testing.T) {
	for tags, want := range map[string]string{
		"maxheight=3.6":                         "<>",
		"maxheight=360 cm":                      "<>",
		"maxheight=3.59":                        "",
		"maxheight=3.5m":                        "",
		`maxheight=11'9"`:                       "",
		`maxheight=11'10"`:                      "<>",
		"maxheight=11'":                         "",
		"maxheight=11' 10":                      "<>",
		"maxheight=11 ft 9 in":                  "",
		"maxheight=11′10″":                      "<>",
		"maxheight=12 ft":                       "<>",
		"maxheight=4.2;3.4":                     "",
		"maxheight=default":                     "<>",
		"maxheight=4,maxheight:physical=3.5":    "",
		"maxheight:backward=3":                  ">",
		"maxheight=3,maxheight:backward=4":      "<",
		"maxwidth:physical=2.3":                 "",
		"maxlength=9.5":                         "",
		"maxweight=12 t":                        "<>",
		"maxweight=11999 kg":                    "",
		"maxweight=26000 lbs":                   "",
		"maxweight=27000 lbs":                   "<>",
		"maxweight=13 st":                       "",
		"maxweight=14 st":                       "<>",
		"maxweight=12 lt":                       "<>",
		"maxweightrating:hgv=7.5":               "",
		"maxweight=7.5,maxweight:hgv=none":      "<>",
		"maxweight:hgv:forward=7.5":             "<",
		"maxweight:bus=7.5":                     "<>",
		"maxaxleload=7":                         "",
		"hgv=no":                                "",
		"hgv:backward=no":                       ">",
		"goods=no":                              "",
		"motorcar=no":                           "",
		"motorcar=no,hgv=yes":                   "<>",
		"motor_vehicle=no,motorcar=yes":         "",
		"hgv:conditional=no @ (length>=10)":     "",
		"hgv:conditional=no @ (length>10)":      "<>",
		"access:conditional=no @ (height>3 m)":  "",
		"access:conditional=no @ (axleload<10)": "",
	} {
		t.Run(tags, func(t *testing.T) {
			wantPassed(bypass(street+","+tags, "").open(t, lorry), want)
			wantPassed(bypass(street, tags).open(t, lorry), want)
		})
	}
}

func TestALimitExceptForAccessIsLikeAPrivateRoad(t *testing.T) {
	for _, exception := range []string{
		"maxweight:conditional=none @ destination", "maxweight:hgv:conditional=none @ (delivery)",
		"maxweight:conditional=18 @ (destination; delivery)", "maxweight:destination=none",
	} {
		r := bypass(street+",maxweight=7.5,"+exception, "").open(t, lorry)
		wantPassed(r, "")
		r.wantMetres(west, xy{70, 0}, 170)
		r.wantMetres(xy{30, 0}, east, 170)
	}
	// Here the road is closed, so the point moves to its end.
	bypass(street+",maxweight=7.5,maxweight:conditional=10 @ destination", "").open(t, lorry).
		wantMetres(west, xy{20, 10}, 110)
}

func TestALimitThatCannotBeReadIsCounted(t *testing.T) {
	r := bypass(street+",maxheight=low,maxwidth=none", "maxweight=3500").open(t, lorry)
	wantPassed(r, "<>")
	if got := r.UnreadableLimits; got.Count != 2 || got.Example != `way 2, with "maxheight=low"` {
		t.Errorf("unreadable: %+v", got)
	}
}

func TestALorryHasItsOwnSpeedsAndTurns(t *testing.T) {
	road := draw(xy{0, 0}, xy{1000, 0}).way(1, "highway=primary,maxspeed=100,maxspeed:hgv=45", 1, 2)
	road.open(t, lorry).wantSeconds(xy{0, 0}, xy{1000, 0}, 100)
	for tags, metres := range map[string]float64{
		"restriction:hgv=no_left_turn":                        300,
		"type=restriction:hgv,restriction=no_left_turn":       300,
		"restriction=no_left_turn,except=hgv":                 100,
		"restriction=no_left_turn,except=motorcar":            300,
		"restriction:conditional=no_left_turn @ (length>8)":   300,
		"restriction:conditional=no_left_turn @ (weight>18t)": 100,
	} {
		crossing().restrict(tags, "from:w1 via:n5 to:w2").open(t, lorry).wantMetres(xy{0, -50}, xy{-50, 0}, metres)
	}
}

func TestParseVehicle(t *testing.T) {
	got, err := roads.ParseVehicle("height=350cm, Weight=7500 kg,length=25'")
	if want := (roads.Vehicle{Height: 3.5, Weight: 7.5, Length: 7.62}); got != want || err != nil {
		t.Errorf("%+v and %v, want %+v", got, err, want)
	}
	for list, want := range map[string]string{
		"height=350":        "no road vehicle has height=350: want metres",
		"weight=7500":       "no road vehicle has weight=7500: want tonnes",
		"height=3,5":        "decimal point",
		"height=0":          "above 0",
		"height=-2":         "above 0",
		"mass=3":            `not "mass"`,
		"height=3,height=4": "twice",
	} {
		if _, err := roads.ParseVehicle(list); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v, want %s", list, err, want)
		}
	}
}

func TestSpeedAndAvoid(t *testing.T) {
	for _, c := range []struct {
		profile, tags string
		speed, want   float64 // km/h
	}{
		{"foot", street, 3.6, 3.6},
		{"foot", street + ",surface=sand", 4, 2},
		{"foot", street + ",surface=sand", 6, 3},
		{"bike", street, 18, 18},
		{"bike", "highway=track", 18, 15},
		{"bike", "highway=footway", 18, 4},
		{"car", "highway=primary", 50, 50},
		{"car", street, 50, 25},
		{"truck", "highway=motorway,maxspeed=130", 0, 85},
		{"truck", "highway=motorway,maxspeed=130", 90, 90},
	} {
		r := draw(xy{0, 0}, xy{1000, 0}).way(1, c.tags, 1, 2).
			open(t, roads.Options{Profile: roads.Builtin(c.profile), Speed: c.speed})
		r.wantSeconds(xy{100, 0}, xy{900, 0}, 800*3.6/c.want)
	}
	walker := roads.Options{Profile: roads.Builtin("foot"), Speed: 3.6}
	bypass(street, "").open(t, walker).wantSeconds(xy{-100, -30}, east, 330)

	for class, ways := range map[string][2]string{ // one of the class, and one that is not
		"toll":     {street + ",toll:motorcar=yes", street + ",toll=yes,toll:motorcar=no"},
		"motorway": {"highway=motorway_link", "highway=trunk"},
		"ferry":    {"route=ferry,motorcar=yes", street},
		"tunnel":   {street + ",tunnel=yes", street + ",tunnel=building_passage"},
		"unpaved":  {street + ",surface=gravel", street + ",surface=sett"},
	} {
		wantPassed(bypass(ways[0], "").by(t, "car"), "<>")
		wantPassed(bypass(ways[0], "").open(t, roads.Options{Avoid: []string{class}}), "")
		wantPassed(bypass(ways[1], "").open(t, roads.Options{Avoid: []string{class}}), "<>")
	}
	wantPassed(bypass(street, "barrier=toll_booth").open(t, roads.Options{Avoid: []string{"toll"}}), "")
}

func TestShortest(t *testing.T) {
	s := bypass(street+",maxspeed=1", "")
	s.by(t, "foot").wantMetres(west, east, 300)
	slow := []roads.Changes{{Ways: []roads.WayChange{{Way: 2, Speed: roads.Speed{KMH: 0.36}}}}}
	s.open(t, roads.Options{Changes: slow}).wantMetres(west, east, 6300)
	r := s.open(t, roads.Options{Changes: slow, Shortest: true})
	if first, second := measures(t, r.Table, r.point(west), r.point(east)); first != 300 || second != 1028.8 {
		t.Errorf("the measures are %g and %g, want 300 m and 1028.8 s", first, second)
	}
}

func TestAnOptionThatCannotBeObeyedIsNamed(t *testing.T) {
	for _, c := range []struct {
		roads.Options
		want string
	}{
		{roads.Options{Profile: roads.Builtin("foot"), Vehicle: roads.Vehicle{Height: 2}}, "Vehicle"},
		{roads.Options{Vehicle: roads.Vehicle{Width: 190}}, "Vehicle"},
		{roads.Options{Vehicle: roads.Vehicle{Axle: 5}}, "Vehicle"},
		{roads.Options{Speed: -1}, "Speed"},
		{roads.Options{Avoid: []string{"hills"}}, "Avoid"},
		{roads.Options{DriveOn: "port"}, "DriveOn"},
	} {
		_, _, err := roads.Read(strings.NewReader(crossing().xml()), c.Options)
		if e, ok := errors.AsType[*roads.OptionError](err); !ok || e.Option != c.want || !errors.Is(err, bfs.ErrSpace) {
			t.Errorf("%+v: %v, want an error about %s", c.Options, err, c.want)
		}
	}
}

func TestTheBestLaneHolds(t *testing.T) {
	o := roads.Options{Profile: roads.Builtin("truck")} // 4 m high, and of 26 t
	for tags, want := range map[string]string{
		"maxheight:lanes=3.2|3.8":                "",
		"maxheight:lanes=3.2|4.2":                "<>",
		"maxheight:lanes=3.2|none":               "<>",
		"maxheight:lanes=3.2|":                   "<>",
		"maxheight:lanes=3.2|,maxheight=3.8":     "",
		"maxheight:lanes=3.2|4.2,maxheight=3.2":  "<>",
		"maxweight:lanes:forward=3.5|7.5":        "<",
		"maxwidth:lanes=2|2.2":                   "",
		"maxweight:hgv:lanes=7.5|40,maxweight=5": "<>",
	} {
		t.Run(tags, func(t *testing.T) { wantPassed(bypass(street+","+tags, "").open(t, o), want) })
	}
}

func TestALimitThatNoVehicleCouldMeetIsUnreadable(t *testing.T) {
	r := bypass(street+",maxweight=7.500 kg,maxheight=0.04,maxwidth:lanes=2|wide", "").by(t, "car")
	wantPassed(r, "<>")
	if r.UnreadableLimits.Count != 3 {
		t.Errorf("unreadable: %+v", r.UnreadableLimits)
	}
}

func TestATollIsAvoidedByThoseWhoPayIt(t *testing.T) {
	for tags, open := range map[string][4]string{ // by car, truck, bike and foot
		street + ",toll=yes":                                {"", "", "<>", "<>"},
		street + ",toll=yes,toll:motor_vehicle=no":          {"<>", "<>", "<>", "<>"},
		street + ",toll:motor_vehicle=yes,toll:motorcar=no": {"<>", "", "<>", "<>"},
		street + ",toll:hgv=yes":                            {"<>", "", "<>", "<>"},
		street + ",toll:forward=yes":                        {"<", "<", "<>", "<>"},
		street + ",toll=yes,toll:hgv:forward=no":            {"", ">", "<>", "<>"},
		street + ",toll=yes,toll:bicycle=yes":               {"", "", "", "<>"},
		"highway=path,toll=yes":                             {"", "", "", ""},
		"route=ferry,motor_vehicle=yes,toll=yes":            {"", "", "", ""},
	} {
		for i, profile := range []string{"car", "truck", "bike", "foot"} {
			o := roads.Options{Profile: roads.Builtin(profile), Avoid: []string{"toll"}}
			t.Run(profile+","+tags, func(t *testing.T) { wantPassed(bypass(tags, "").open(t, o), open[i]) })
		}
	}
}
