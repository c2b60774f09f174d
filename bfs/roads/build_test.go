package roads

import (
	"fmt"
	"io"
	"math"
	"strings"
	"testing"

	"example.com/hoptable/internal/geo"
)

// layOut returns the stretches of a map, with what only a build has of them.
func layOut(t *testing.T, body string, o Options) *layout {
	t.Helper()
	text := "<osm>" + body + "</osm>"
	traveller, err := newTraveller(o, new(Report))
	if err != nil {
		t.Fatal(err)
	}
	file := &mapFile{content: io.NewSectionReader(strings.NewReader(text), 0, int64(len(text)))}
	l, err := readLayout(file, "", traveller, o)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

// lane returns a map of one way, with tags that are written key=value with commas between.
func lane(tags string) string {
	text := `<way id="1"><nd ref="1" lat="0" lon="0"/><nd ref="2" lat="0" lon="0.01"/>`
	for tag := range strings.SplitSeq(tags, ",") {
		k, v, _ := strings.Cut(tag, "=")
		text += fmt.Sprintf("<tag k=%q v=%q/>", k, v)
	}
	return text + "</way>"
}

func TestWhereAPointShouldNotLand(t *testing.T) {
	for tags, want := range map[string]string{
		"highway=service,tunnel=yes":                     "off ground",
		"highway=service,tunnel=building_passage":        "off ground",
		"highway=service,bridge=viaduct":                 "off ground",
		"highway=service,location=underground":           "off ground",
		"highway=service,service=parking_aisle,layer=-2": "off ground",
		"highway=service,covered=yes,layer=-1":           "off ground",
		"highway=service,level=3":                        "off ground",
		"highway=service,tunnel=no,bridge=no":            "",
		"highway=service,covered=yes":                    "",
		"highway=primary,layer=-1":                       "",
		"highway=trunk":                                  "",
		"highway=trunk,motorroad=yes":                    "motorway",
		"highway=motorway_link":                          "motorway",
		"route=ferry,motorcar=yes":                       "ferry",
	} {
		s := layOut(t, lane(tags), Options{}).stretches[0]
		if s.OffGround != (want == "off ground") || s.Motorway != (want == "motorway") ||
			s.NoStop != (want == "ferry") {
			t.Errorf("%s: %+v, want %q", tags, s, want)
		}
	}
}

func TestStreets(t *testing.T) {
	for tags, want := range map[string]geo.Street{
		"highway=track,name=Mühlweg,ref=7": {Name: "Mühlweg", Class: "track", Speeds: [2]float32{12, 12}},
		"route=ferry,ref=F1":               {Name: "F1", Class: "ferry", Speeds: [2]float32{10, 10}},
		"highway=service,junction=roundabout": {
			Class: "service", Speeds: [2]float32{14.4, 4}, Pushed: [2]bool{false, true}, Roundabout: true,
		},
	} {
		if got := *layOut(t, lane(tags), Options{Profile: Builtin("bike")}).stretches[0].Street; got != want {
			t.Errorf("%s: %+v, want %+v", tags, got, want)
		}
	}
}

// roundabout returns one of so many ways, whose ids begin at a number.
func roundabout(id int, lon float64, clockwise bool, ways int) (text string) {
	const corners = 8
	for w := range ways {
		text += fmt.Sprintf(`<way id="%d">`, id+w)
		for i := w * corners / ways; i <= (w+1)*corners/ways; i++ {
			north, east := math.Sincos(2 * math.Pi * float64(i%corners) / corners)
			if clockwise {
				north = -north
			}
			text += fmt.Sprintf(`<nd ref="%d" lat="%.7f" lon="%.7f"/>`, id+i%corners, 51+north/5000, lon+east/5000)
		}
		text += `<tag k="highway" v="primary"/><tag k="junction" v="roundabout"/></way>`
	}
	return text
}

func TestTheSideOfTheTraffic(t *testing.T) {
	mostlyLeft := roundabout(10, 0, false, 1)
	for i := 1; i <= 4; i++ {
		mostlyLeft += roundabout(10+10*i, float64(i)/100, true, 2)
	}
	reversed := strings.Replace(roundabout(10, 0, false, 1), "</way>", `<tag k="oneway" v="-1"/></way>`, 1)
	for name, c := range map[string]struct {
		body string
		side Side
		want string
	}{
		"clockwise":           {roundabout(10, 0, true, 1), "", "left by roundabouts"},
		"in straight pieces":  {roundabout(10, 0, true, 8), "", "left by roundabouts"},
		"anticlockwise":       {roundabout(10, 0, false, 4), "", "right by roundabouts"},
		"against its nodes":   {reversed, "", "left by roundabouts"},
		"one drawn backwards": {mostlyLeft, "", "left by roundabouts"},
		"two shores":          {roundabout(10, 0, true, 1) + roundabout(20, 2, false, 1), "", "left and right by roundabouts"},
		"none":                {lane("highway=primary"), "", "right by default"},
		"told":                {roundabout(10, 0, true, 1), Right, "right by option"},
	} {
		l := layOut(t, c.body, Options{DriveOn: c.side})
		got := l.mode.Recipe.Traffic + " by " + l.mode.Recipe.TrafficBy
		if got != c.want || l.stretches[0].KeepLeft != strings.HasPrefix(c.want, "left") {
			t.Errorf("%s: %s, want %s", name, got, c.want)
		}
	}
}

func TestTheMapsDate(t *testing.T) {
	edited := strings.Replace(lane("highway=primary"), `id="1"`, `id="1" timestamp="2025-03-04T10:00:00Z"`, 1)
	for body, want := range map[string]string{
		lane("highway=primary"): "",
		edited:                  "2025-03-04",
		`<meta osm_base="2026-11-30T20:21:02Z"/>` + edited: "2026-11-30",
	} {
		if got := layOut(t, body, Options{}).mode.Recipe.MapDate; got != want {
			t.Errorf("%s: %q, want %q", body, got, want)
		}
	}
}

func FuzzTags(f *testing.F) {
	for _, value := range []string{`10'6"`, "2,75 m", "no @ (Mo-Fr 7:00-9:00 AND weight>7.5); yes @ delivery", "@;)@"} {
		f.Add(value)
	}
	truck := Builtin("truck")
	f.Fuzz(func(t *testing.T, value string) {
		traveller, _ := newTraveller(Options{Profile: truck}, new(Report))
		for _, key := range []string{"maxheight", "maxweight", "maxspeed", "hgv", "hgv:conditional", "maxspeed:conditional"} {
			e := &element{tags: tags{{"highway", "primary"}, {key, value}}}
			traveller.control(e)
			if both, _ := traveller.passages(e); !(both[0].kmh >= 0 && both[0].kmh <= maxSpeed) {
				t.Errorf("%s=%s gives %g km/h", key, value, both[0].kmh)
			}
		}
	})
}
