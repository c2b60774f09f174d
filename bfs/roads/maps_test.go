package roads_test

import (
	"fmt"
	"html"
	"math"
	"strings"
	"testing"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/roads"
	"example.com/hoptable/table"
)

// A sketch is a small map. Places are metres east and north of where the equator meets
// a meridian, at which a degree has these lengths on WGS 84.
type sketch struct {
	nodes, ways, relations []string
	lon                    float64
}

const metresNorth, metresEast = 110574.276, 111319.491

type xy [2]float64

func (s *sketch) degrees(at xy) (lat, lon float64) {
	return at[1] / metresNorth, math.Remainder(s.lon+at[0]/metresEast, 360)
}

func (s *sketch) point(at xy) bfs.State { return must(roads.Point(s.degrees(at))) }

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// xmlTags takes tags that are written key=value with commas between.
func xmlTags(tags string) (text string) {
	for tag := range strings.SplitSeq(tags, ",") {
		if k, v, ok := strings.Cut(tag, "="); ok {
			text += fmt.Sprintf(`<tag k="%s" v="%s"/>`, k, html.EscapeString(v))
		}
	}
	return text
}

func (s *sketch) node(id int64, at xy, tags string) *sketch {
	lat, lon := s.degrees(at)
	s.nodes = append(s.nodes, fmt.Sprintf(`<node id="%d" lat="%.7f" lon="%.7f">%s</node>`, id, lat, lon, xmlTags(tags)))
	return s
}

// draw begins a sketch with nodes that are numbered from 1.
func draw(places ...xy) *sketch {
	s := new(sketch)
	for i, at := range places {
		s.node(int64(i+1), at, "")
	}
	return s
}

func (s *sketch) way(id int, tags string, nodes ...int64) *sketch {
	text := fmt.Sprintf(`<way id="%d">`, id)
	for _, node := range nodes {
		text += fmt.Sprintf(`<nd ref="%d"/>`, node)
	}
	s.ways = append(s.ways, text+xmlTags(tags)+"</way>")
	return s
}

// restrict takes members that are written like "from:w1 via:n2 to:w3".
func (s *sketch) restrict(tags, members string) *sketch {
	text := fmt.Sprintf(`<relation id="%d">`, len(s.relations)+1)
	for member := range strings.FieldsSeq(members) {
		role, ref, _ := strings.Cut(member, ":")
		text += fmt.Sprintf(
			`<member type=%q ref=%q role=%q/>`,
			map[byte]string{'n': "node", 'w': "way"}[ref[0]],
			ref[1:],
			role,
		)
	}
	if !strings.Contains(tags, "type=") {
		tags += ",type=restriction"
	}
	s.relations = append(s.relations, text+xmlTags(tags)+"</relation>")
	return s
}

// xml has the kinds in the wrong order, which must not matter.
func (s *sketch) xml() string {
	return "<osm>\n" + strings.Join(
		s.relations,
		"\n",
	) + strings.Join(
		s.ways,
		"\n",
	) + strings.Join(
		s.nodes,
		"\n",
	) + "\n</osm>\n"
}

// A router answers live on a sketch.
type router struct {
	*sketch
	*table.Table
	roads.Report
	t *testing.T
}

func (s *sketch) open(t *testing.T, o roads.Options) router {
	t.Helper()
	space, report, err := roads.Read(strings.NewReader(s.xml()), o)
	if err != nil {
		t.Fatal(err)
	}
	return router{s, table.Live(space, table.Options{}), report, t}
}

func (s *sketch) by(t *testing.T, profile string) router {
	t.Helper()
	return s.open(t, roads.Options{Profile: roads.Builtin(profile)})
}

// measures returns -1 for both if there is no route.
func measures(t *testing.T, tab *table.Table, from, to bfs.State) (seconds, metres float64) {
	t.Helper()
	var first, along [1]bfs.Distance
	if _, err := tab.LookupAlong(
		t.Context(),
		[]table.Pair{{Source: from, Target: to}},
		first[:],
		along[:],
	); err != nil {
		t.Fatal(err)
	}
	if first[0] == bfs.Unreachable {
		return -1, -1
	}
	return float64(first[0]) / 10, float64(along[0]) / 10
}

func (r router) wantMetres(from, to xy, want float64) {
	r.t.Helper()
	if _, got := measures(r.t, r.Table, r.point(from), r.point(to)); math.Abs(got-want) > 0.5 {
		r.t.Errorf("from %v to %v: %g m, want %g", from, to, got, want)
	}
}

func (r router) wantSeconds(from, to xy, want float64) {
	r.t.Helper()
	if got, _ := measures(r.t, r.Table, r.point(from), r.point(to)); math.Abs(got-want) > 0.25 {
		r.t.Errorf("from %v to %v: %g s, want %g", from, to, got, want)
	}
}

const (
	street = "highway=residential"
	oneway = street + ",oneway=yes"
)

// bypass has a way of 100 m, with a node in its middle, between two streets. A third
// street leads round it. A trip from west to east is 300 m through it and 6,300 m round.
func bypass(wayTags, nodeTags string) *sketch {
	return draw(xy{-200, 0}, xy{0, 0}, xy{100, 0}, xy{300, 0}, xy{0, 3000}, xy{100, 3000}).node(7, xy{50, 0}, nodeTags).
		way(1, street, 1, 2).way(2, wayTags, 2, 7, 3).way(3, street, 3, 4).way(4, street, 2, 5, 6, 3)
}

var west, east = xy{-100, 0}, xy{200, 0}
