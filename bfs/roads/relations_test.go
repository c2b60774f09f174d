package roads_test

import (
	"math"
	"strings"
	"testing"

	"example.com/hoptable/bfs/roads"
)

// piazza has a square of 100 m by 80 m between two streets, whose outline is the ways 2 and 5.
// A trip from west to east is 380 m along that, 300 m across, and 6,500 m by the road round it.
func piazza(tags string) *sketch {
	return draw(xy{-200, 0}, xy{0, 0}, xy{100, 0}, xy{300, 0}, xy{0, 40}, xy{100, 40}, xy{0, -40}, xy{100, -40},
		xy{-200, 2900}, xy{300, 2900}).
		way(1, street, 1, 2).way(3, street, 3, 4).way(4, street, 1, 9, 10, 4).
		way(2, "", 2, 5, 6, 3).way(5, "barrier=kerb", 2, 7, 8, 3).
		restrict("type=multipolygon,"+tags, "outer:w2 outer:w5 inner:w6")
}

func TestASquareThatIsARelation(t *testing.T) {
	piazza("highway=pedestrian").by(t, "foot").wantMetres(west, east, 380)
	piazza("highway=pedestrian").by(t, "bike").wantMetres(west, east, 380)
	piazza("highway=service").by(t, "car").wantMetres(west, east, 6500)
	piazza("highway=pedestrian,foot=no").by(t, "foot").wantMetres(west, east, 6500)
	piazza("landuse=grass").by(t, "foot").wantMetres(west, east, 6500)

	cut := piazza("highway=pedestrian")
	cut.nodes = append(cut.nodes[:4], cut.nodes[5:]...)
	cut.by(t, "foot").wantMetres(west, east, 300)
}

func TestAProfileCanCrossSquares(t *testing.T) {
	foot, _ := roads.ProfileText("foot")
	o := roads.Options{
		Profile: must(roads.ReadProfile(strings.NewReader(strings.Replace(foot, "# cross", "cross", 1)))),
	}
	piazza("highway=pedestrian").open(t, o).wantMetres(west, east, 300)

	pond := piazza("highway=pedestrian").node(11, xy{40, -20}, "").node(12, xy{60, -20}, "").node(13, xy{50, 20}, "")
	pond.way(6, "natural=water", 11, 12, 13, 11).open(t, o).wantMetres(west, east, 380)

	plain := draw(xy{0, 0}, xy{100, 0}, xy{100, 100}, xy{0, 100}, xy{-200, 0}, xy{300, 100})
	plain.way(1, "highway=pedestrian,area=yes", 1, 2, 3, 4, 1).way(2, street, 5, 1).way(3, street, 3, 6)
	plain.open(t, o).wantMetres(west, xy{200, 100}, 200+100*math.Sqrt2)
}

func TestAHoleOnWhichAWayEndsIsJoinedToTheOutline(t *testing.T) {
	stairwell := func() *sketch {
		return piazza("highway=pedestrian").node(11, xy{30, 0}, "").node(12, xy{60, -20}, "").node(13, xy{60, 0}, "").
			way(6, "", 11, 12, 13, 11)
	}
	stairwell().by(t, "foot").wantMetres(west, east, 380)

	underpass := stairwell().node(14, xy{60, 100}, "").node(15, xy{60, 600}, "").
		way(7, "highway=footway,tunnel=yes", 13, 14).way(8, "highway=footway", 14, 15).by(t, "foot")
	underpass.wantMetres(west, xy{60, 200}, 100+60+200)
	underpass.wantMetres(east, xy{60, 200}, 100+40+200)
}

func TestAFerryThatIsARelation(t *testing.T) {
	const route = "type=route,route=ferry,duration=00:30"
	for name, c := range map[string]struct {
		way, relation string
		seconds       float64
	}{
		"all on the relation": {"", route + ",motorcar=yes", 1800},
		"duration alone":      {"route=ferry,motorcar=yes", route, 1800},
		"access alone":        {"route=ferry", "type=route,route=ferry,motor_vehicle=yes", 1440},
		"own duration":        {"route=ferry,motorcar=yes,duration=5", route, 600},
		"a faster foot ferry": {"route=ferry,motorcar=yes", route + ",motorcar=no", 1440},
		"passengers only":     {"", route, -1},
		"the way forbids":     {"route=ferry,motorcar=no", route + ",motorcar=yes", -1},
	} {
		t.Run(name, func(t *testing.T) {
			r := draw(xy{-6000, 0}, xy{0, 0}, xy{1000, 0}, xy{4000, 0}, xy{10000, 0}).
				way(1, street, 1, 2).way(2, c.way, 2, 3).way(3, c.way, 3, 4).way(4, street, 4, 5).
				restrict(c.relation, "forward:w2 backward:w2 :w3 platform:w77 stop:n2").by(t, "car")
			r.wantSeconds(xy{0, 0}, xy{4000, 0}, c.seconds)
		})
	}
}

func TestALargeMapWithoutRelationsIsNoticed(t *testing.T) {
	s := draw(xy{0, 0})
	for i := 1; i <= 1000; i++ {
		s.node(int64(i+1), xy{float64(10 * i), 0}, "").way(i, street, int64(i), int64(i+1))
	}
	if !s.by(t, "car").NoRelations || crossing().by(t, "car").NoRelations {
		t.Error("only a large map should be noticed")
	}
	if s.restrict("type=route", ":w1").by(t, "car").NoRelations {
		t.Error("the map has a relation")
	}
}
