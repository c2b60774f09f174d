package roads_test

import (
	"testing"

	"example.com/hoptable/bfs/roads"
)

// riverside has a long street, and 150 m north of it a short one. The only link has a node in its middle.
func riverside(linkTags, nodeTags string) *sketch {
	return draw(xy{-3000, 0}, xy{0, 0}, xy{3000, 0}, xy{0, 150}, xy{1000, 150}).node(6, xy{0, 75}, nodeTags).
		way(1, street, 1, 2).way(2, linkTags, 2, 6, 4).way(3, street, 4, 5).way(4, street, 2, 3)
}

var southBank, northBank = xy{900, 0}, xy{900, 152}

func TestAPointBehindAClosureStaysAndHasNoWay(t *testing.T) {
	night := at(2, "23:00")
	avoiding := func(class string) roads.Options { return roads.Options{Avoid: []string{class}} }
	for name, c := range map[string]struct {
		link, node string
		o          roads.Options
	}{
		"a tunnel":        {street + ",tunnel=yes", "", avoiding("tunnel")},
		"a gated tunnel":  {street + ",tunnel=yes", "barrier=gate,access=private", avoiding("tunnel")},
		"a ferry":         {"route=ferry,motorcar=yes", "", avoiding("ferry")},
		"a toll gate":     {street, "barrier=toll_booth,toll:foot=yes", avoiding("toll")},
		"closed at night": {street + ",access:conditional=no @ (22:00-06:00)", "", night},
		"open by day":     {street + ",access=no,access:conditional=yes @ (06:00-22:00)", "", night},
		"a gate at night": {street, "barrier=gate,access:conditional=no @ (22:00-06:00)", night},
		"out of hours":    {"route=ferry,motorcar=yes,opening_hours=06:00-22:00", "", night},
		"one way":         {street + ",access:forward:conditional=no @ (22:00-06:00)", "", night},
	} {
		for _, profile := range []string{"car", "foot"} {
			t.Run(name+","+profile, func(t *testing.T) {
				c.o.Profile = roads.Builtin(profile)
				r := riverside(c.link, c.node).open(t, c.o)
				r.wantMetres(southBank, northBank, -1)
				r.wantMetres(xy{100, 150}, xy{900, 150}, 800)
			})
		}
	}
	turns := riverside(street, "")
	for _, from := range []string{"from:w1", "from:w4"} {
		turns.restrict("restriction:conditional=no_entry @ (22:00-06:00)", from+" via:n2 to:w2")
	}
	turns.open(t, night).wantMetres(southBank, northBank, -1)
}

func TestAPointOnAnAvoidedRoadTakesAnOpenOne(t *testing.T) {
	for _, profile := range []string{"car", "foot"} {
		o := roads.Options{Profile: roads.Builtin(profile), Avoid: []string{"unpaved"}}
		r := riverside(street+",surface=gravel", "barrier=gate,access=private").open(t, o)
		r.wantMetres(southBank, xy{0, 60}, map[string]float64{"car": 900, "foot": 960}[profile])
	}
}

func TestAPointBehindALowBarMovesToItsStreet(t *testing.T) {
	r := riverside(street+",toll=yes", "maxheight=1.8").open(t, roads.Options{Avoid: []string{"toll"}})
	r.wantMetres(xy{800, 0}, northBank, 100)
}

func TestAPrivateRoadLeadsBehindAnAvoidedOne(t *testing.T) {
	s := riverside(street+",toll=yes", "").way(5, street+",access=destination", 3, 5)
	s.open(t, roads.Options{Avoid: []string{"toll"}}).wantMetres(southBank, northBank, 2100+2005.6+100)
}
