package roads_test

import (
	"errors"
	"strings"
	"testing"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/roads"
)

func TestTagsOpenAndCloseAWay(t *testing.T) {
	// Each way is passed along it (>), against it (<), in both directions or in neither.
	for profile, ways := range map[string]map[string]string{
		"car": {
			"highway=trunk":                               "<>",
			"highway=motorway_link":                       "<>",
			"highway=motorway,oneway=no":                  "<>",
			"highway=primary,junction=circular":           ">",
			"highway=primary,oneway=true":                 ">",
			"highway=primary,oneway=reverse":              "<",
			"highway=primary,oneway=alternating":          "<>",
			"highway=primary,oneway=reversible":           "",
			oneway + ",oneway:motor_vehicle=no":           "<>",
			oneway + ",oneway:bicycle=no":                 ">",
			"highway=proposed":                            "",
			"highway=cycleway,access=yes":                 "",
			"highway=track":                               "",
			"highway=track,motor_vehicle=yes":             "<>",
			"highway=service,area=yes":                    "",
			"highway=service,service=emergency_access":    "",
			street + ",vehicle=no":                        "",
			street + ",vehicle=no,motor_vehicle=yes":      "<>",
			street + ",access=no,bus=yes":                 "",
			street + ",access=customers":                  "",
			street + ",access=no,motorcar=unknown":        "",
			street + ",motorcar=agricultural;forestry":    "",
			street + ",motorcar=forestry; yes":            "<>",
			street + ",access:forward=no":                 "<",
			street + ",vehicle:forward=destination":       "<",
			street + ",motorcar=yes,vehicle:forward=no":   "<>",
			street + ",motorcar=no,motorcar:backward=yes": "<",
			"route=ferry":                                 "",
			"route=ferry,foot=yes":                        "",
			"route=ferry,access=yes":                      "",
			"route=ferry,ferry=footway":                   "",
			"route=ferry,ferry=primary":                   "<>",
			"route=ferry,ferry=primary,motorcar=no":       "",
			"route=ferry,motor_vehicle=yes,duration=3":    "<>",
			"route=ferry,motorcar=yes,duration=PT2H":      "",
			"route=ferry,motor_vehicle=no":                "",
			street + ",motor_vehicle=staff":               "",
			street + ",maxwidth=1.8":                      "",
			street + ",maxheight=2":                       "<>",
			street + ",maxweight=1.5":                     "",
			street + ",hov=designated":                    "",
			"highway=track,access=permissive":             "<>",
			"route=shuttle_train,oneway=yes":              ">",
		},
		"bike": {
			"route=ferry,foot=yes":                               "<>",
			"route=ferry,bicycle=dismount":                       "<>",
			"route=ferry,foot=yes,bicycle=no":                    "",
			street + ",access=private,foot=yes":                  "<>",
			street + ",access=no,foot=yes":                       "<>",
			street + ",access=no,bicycle=dismount":               "<>",
			street + ",vehicle=destination":                      "",
			"highway=footway":                                    "<>",
			"highway=footway,foot=no":                            "",
			"highway=footway,foot=no,bicycle=yes":                "<>",
			"highway=path,access=private":                        "",
			"highway=primary,motorroad=yes":                      "",
			"highway=primary,motorroad=yes,bicycle=yes":          "<>",
			street + ",motor_vehicle=no":                         "<>",
			street + ",bicycle=dismount":                         "<>",
			street + ",access=no":                                "",
			oneway:                                               "<>",
			oneway + ",foot=no":                                  ">",
			oneway + ",foot=no,cycleway=opposite_lane":           "<>",
			oneway + ",foot=no,cycleway:left:oneway=-1":          "<>",
			oneway + ",foot=no,bicycle:backward=yes":             "<>",
			street + ",foot=no,oneway:bicycle=-1":                "<",
			"highway=bridleway":                                  "",
			"highway=bridleway,foot=designated":                  "<>",
			"highway=path,sac_scale=alpine_hiking":               "",
			"highway=steps,conveying=backward":                   "<",
			"highway=primary,motorroad=yes,cycleway:right=track": "<>",
			street + ",foot=no,junction=roundabout":              ">",
		},
		"foot": {
			"route=ferry":                                    "<>",
			"route=ferry,motorcar=yes":                       "<>",
			"route=ferry,motorcar=yes,foot=no":               "",
			"highway=pedestrian,area=yes":                    "<>",
			"highway=cycleway":                               "",
			"highway=cycleway,foot=designated":               "<>",
			"highway=trunk,motorroad=yes":                    "",
			"highway=footway,conveying=backward":             "<",
			"highway=steps,conveying=yes,oneway=yes":         ">",
			"highway=steps,conveying=reversible":             "<>",
			"highway=cycleway,segregated=yes":                "<>",
			"highway=path,sac_scale=mountain_hiking":         "<>",
			"highway=path,sac_scale=demanding_alpine_hiking": "",
			"highway=path,via_ferrata_scale=2":               "",
			street + ",access=destination":                   "<>",
			street + ",foot=destination":                     "",
			"highway=steps,oneway:foot=yes":                  ">",
			street + ",junction=roundabout":                  "<>",
			street + ",vehicle=no":                           "<>",
			street + ",access=private":                       "",
			street + ",access=no,foot=yes":                   "<>",
		},
	} {
		for tags, want := range ways {
			t.Run(profile+","+tags, func(t *testing.T) { wantPassed(bypass(tags, "").by(t, profile), want) })
		}
	}
}

func wantPassed(r router, directions string) {
	r.t.Helper()
	metres := map[bool]float64{true: 300, false: 6300}
	r.wantMetres(west, east, metres[strings.Contains(directions, ">")])
	r.wantMetres(east, west, metres[strings.Contains(directions, "<")])
}

func TestBarriers(t *testing.T) {
	for tags, passing := range map[string]string{
		"barrier=block":                               "bike foot",
		"barrier=cycle_barrier":                       "bike foot",
		"barrier=toll_booth":                          "car bike foot",
		"barrier=lift_gate":                           "car bike foot",
		"barrier=bollard,motor_vehicle=yes":           "car bike foot",
		"barrier=gate,motor_vehicle=no":               "bike foot",
		"barrier=gate,access=private":                 "",
		"barrier=gate,locked=yes":                     "",
		"barrier=gate,access=no,foot=yes":             "bike foot",
		"barrier=gate,access=private,foot=yes":        "bike foot",
		"barrier=turnstile,bicycle=dismount":          "bike foot",
		"barrier=turnstile":                           "foot",
		"highway=crossing,access=no":                  "car bike foot",
		"barrier=turnstile,access=no,foot=yes":        "foot",
		"barrier=kerb,kerb=raised":                    "bike foot",
		"barrier=kerb,kerb=flush":                     "car bike foot",
		"barrier=height_restrictor,maxheight=1.9":     "bike foot",
		"barrier=bollard,motorcar=unknown":            "bike foot",
		"barrier=bollard,access=yes":                  "bike foot",
		"barrier=cycle_barrier,access=permissive":     "bike foot",
		"barrier=stile,access=yes":                    "foot",
		"barrier=kissing_gate,access=yes,bicycle=yes": "bike foot",
		"barrier=fence,access=yes":                    "foot",
		"barrier=fence":                               "",
	} {
		for _, profile := range []string{"car", "bike", "foot"} {
			t.Run(profile+","+tags, func(t *testing.T) {
				wantPassed(
					bypass(street, tags).by(t, profile),
					map[bool]string{true: "<>"}[strings.Contains(passing, profile)],
				)
			})
		}
	}
}

func TestSpeeds(t *testing.T) {
	for _, c := range []struct {
		profile, tags  string
		along, against float64 // km/h
	}{
		{"car", street, 25, 25},
		{"car", street + ",maxspeed=50", 40, 40},
		{"car", street + ",maxspeed=50 km/h", 40, 40},
		{"car", street + ",maxspeed=25 mph", 32.187, 32.187},
		{"car", street + ",maxspeed=25mph", 32.187, 32.187},
		{"car", street + ",maxspeed=10 knots", 14.816, 14.816},
		{"car", street + ",maxspeed=70;50", 40, 40},
		{"car", street + ",maxspeed=RO:urban", 40, 40},
		{"car", street + ",maxspeed=DE:rural", 80, 80},
		{"car", street + ",maxspeed=DE:zone30", 24, 24},
		{"car", street + ",maxspeed=FR:zone:20", 16, 16},
		{"car", street + ",maxspeed=none", 112, 112},
		{"car", street + ",maxspeed=walk", 4.8, 4.8},
		{"car", street + ",maxspeed=signals", 25, 25},
		{"car", street + ",maxspeed=0", 25, 25},
		{"car", street + ",maxspeed=50,maxspeed:backward=30", 40, 24},
		{"car", street + ",maxspeed=90,maxspeed:advisory=50", 40, 40},
		{"car", "highway=primary,maxspeed=100,surface=cobblestone", 30, 30},
		{"car", "highway=primary,source:maxspeed=IT:urban", 40, 40},
		{"car", "highway=primary,zone:maxspeed=DE:30", 24, 24},
		{"car", "highway=primary,maxspeed=70,zone:traffic=DE:urban", 56, 56},
		{"car", "highway=primary,maxspeed:type=sign", 65, 65},
		{"car", street + ",maxspeed=90,maxspeed:advisory:backward=50", 72, 40},
		{"foot", street + ",maxspeed=2", 5, 5},
		{"bike", street + ",maxspeed=50", 14.4, 14.4},
		{"bike", street + ",maxspeed=10", 10, 10},
		{"bike", street + ",bicycle=dismount", 4, 4},
		{"bike", street + ",access=private,foot=yes", 4, 4},
		{"bike", street + ",access=private", 14.4, 14.4},
		{"bike", "highway=pedestrian,bicycle=yes", 10, 10},
		{"bike", street + ",surface=cobblestone:flattened", 10, 10},
		{"bike", "highway=elevator", 2, 2},
		{"bike", oneway, 14.4, 4},
		{"foot", street + ",maxspeed=50", 5, 5},
	} {
		t.Run(c.profile+","+c.tags, func(t *testing.T) {
			r := draw(xy{0, 0}, xy{1000, 0}).way(1, c.tags, 1, 2).by(t, c.profile)
			r.wantSeconds(xy{100, 0}, xy{900, 0}, 800*3.6/c.along)
			r.wantSeconds(xy{900, 0}, xy{100, 0}, 800*3.6/c.against)
		})
	}
}

func TestAFerryTakesItsDuration(t *testing.T) {
	for duration, seconds := range map[string]float64{
		"20": 1200, "00:20": 1200, "1:05": 3900, "01:05:30": 3930, "PT1H5M": 3900, "P1DT1H": 90000, "soon": 1440,
		"45 min": 2700, "1h": 3600, "1 h 30": 5400, "1.5 Hours": 5400, "2 hrs 5 mins": 7500, "90 s": 90, "1 day": 86400,
		"20-30": 1440, "P1DTx": 1440, "0": 1440,
	} {
		r := draw(xy{-500, 0}, xy{0, 0}, xy{1000, 0}, xy{4000, 0}, xy{4500, 0}).
			way(1, street, 1, 2).
			way(2, "route=ferry,motorcar=yes,duration="+duration, 2, 3, 4).way(3, street, 4, 5).by(t, "car")
		r.wantSeconds(xy{0, 0}, xy{4000, 0}, seconds)
		r.wantMetres(xy{-100, 0}, xy{600, 0}, 100) // nobody stands on a ferry
		if counted := r.UnreadableDurations.Count == 1; counted != (seconds == 1440) {
			t.Errorf("%s: unreadable are %+v", duration, r.UnreadableDurations)
		}
	}
}

func TestSignalsAndTurnsCostTime(t *testing.T) {
	const metre = 3.6 / 25
	r := bypass(street, "highway=traffic_signals,traffic_signals:direction=backward").by(t, "car")
	r.wantSeconds(west, east, 300*metre)
	r.wantSeconds(east, west, 300*metre+2)
	r.wantSeconds(west, xy{0, 100}, 200*metre+3.7)
	r.wantSeconds(west, xy{0, 0}, 100*metre) // a trip to a junction does not turn there
	r.wantSeconds(xy{0, 100}, xy{0, 0}, 100*metre)
	r.wantSeconds(xy{0, 0}, xy{0, 100}, 100*metre)
	r.wantSeconds(xy{0, 2900}, xy{50, 3000}, 150*metre) // a bend is no turn
}

func TestAnEditedProfile(t *testing.T) {
	car, _ := roads.ProfileText("car")
	text := "\ufeff" + strings.ReplaceAll(
		car+"name van\nroad 36 highway=residential # a later line wins\n",
		"\n",
		"\r\n",
	)
	r := bypass(street, "").open(t, roads.Options{Profile: must(roads.ReadProfile(strings.NewReader(text)))})
	r.wantSeconds(west, east, 30)
	if name := roads.Of(r.Space()).Profile(); name != "van" {
		t.Errorf("the profile is named %q", name)
	}
	if network := roads.Of(
		r.Space(),
	); network.HasProfile(roads.Builtin("car")) ||
		!network.HasProfile(must(roads.ReadProfile(strings.NewReader(text+"# a remark")))) {
		t.Error("the network does not know its profile by the rules")
	}
	for text, want := range map[string]string{
		"":                          "no rule for a road",
		"\nspeed 5 highway=path":    `line 2 of the profile: "speed": there is no such rule`,
		"road highway=path":         `expected a number from 0.1 to 1000, not "highway=path"`,
		"road NaN highway=path":     "expected a number",
		"road 5 path":               `expected a tag such as highway=primary, not "path"`,
		"road 5":                    "ends too soon",
		"road 5 a=b\nsignal 2 secs": `"secs" is one word too many`,
	} {
		if _, err := roads.ReadProfile(
			strings.NewReader(text),
		); !errors.Is(err, bfs.ErrSpace) ||
			!strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v, want %s", text, err, want)
		}
	}
	if roads.Builtin("horse") != nil {
		t.Error("there is a profile for a horse")
	}
}

func TestAddressesKeepToTheGround(t *testing.T) {
	for tags, onGround := range map[string]bool{
		"highway=footway,indoor=yes,level=0":             true,
		"highway=footway,indoor=yes,level=1":             false,
		"highway=footway,indoor=yes,level=-1;-2":         false,
		"highway=corridor,level=1":                       false,
		"highway=footway,level=-0.5":                     false,
		"highway=footway,level=12":                       false,
		"highway=footway,layer=-2":                       false,
		street + ",layer=-1":                             true,
		"highway=footway,covered=yes":                    true,
		"highway=primary,covered=yes":                    false,
		"highway=service,service=parking_aisle":          true,
		"highway=service,service=parking_aisle,layer=-1": false,
		"highway=service,parking=underground":            false,
	} {
		s := draw(xy{0, 0}, xy{1000, 0}, xy{1000, 60}, xy{0, 60}).way(1, tags, 1, 2).way(2, street, 2, 3, 4, 1)
		t.Run(tags, func(t *testing.T) {
			metres := map[bool]float64{true: 5 + 100 + 60, false: 55 + 100}
			s.by(t, "foot").wantMetres(xy{100, 5}, xy{0, 60}, metres[onGround])
		})
	}
}
