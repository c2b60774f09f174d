package server

import (
	"cmp"
	"encoding/json"
	"fmt"
	"log"
	"math"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/hoptable/bfs/roads"
	"example.com/hoptable/internal/geo"
	"example.com/hoptable/table"
)

// A position is a longitude and a latitude.
type position [2]float64

func (p position) String() string { return fmt.Sprintf("%.7f,%.7f", p[0], p[1]) }

func (p position) metresTo(q position) float64 {
	a, _ := geo.At(p[1], p[0])
	b, _ := geo.At(q[1], q[0])
	return geo.Distance(a, b)
}

// drawTangle draws a few ways over a few nodes, which makes dead ends, rings, one-way traps,
// islands, private and closed roads. It also returns the awkward points: each node, the middle of each
// segment, and a point beside that.
func drawTangle(t *rapid.T) (osm string, closed roads.Changes, points []position) {
	nodes := []position{{8, 50}, {8.002, 50}, {8.001, 50.002}, {8.003, 50.0015}, {7.999, 50.003}, {8.004, 50.004}}
	osm = "<osm>"
	for i, p := range nodes {
		osm += fmt.Sprintf(`<node id="%d" lon="%g" lat="%g"/>`, i+1, p[0], p[1])
	}
	for way := range rapid.IntRange(1, 5).Draw(t, "ways") {
		refs := rapid.SliceOfNDistinct(rapid.IntRange(0, len(nodes)-1), 2, 4, rapid.ID).Draw(t, "nodes")
		if rapid.Bool().Draw(t, "ring") {
			refs = append(refs, refs[0])
		}
		osm += fmt.Sprintf(`<way id="%d">`, way+1)
		for i, ref := range refs {
			osm += fmt.Sprintf(`<nd ref="%d"/>`, ref+1)
			a, b := nodes[refs[max(i-1, 0)]], nodes[ref]
			middle := position{(a[0] + b[0]) / 2, (a[1] + b[1]) / 2}
			points = append(points, b, middle, position{middle[0], middle[1] + 0.0001})
		}
		oneway := rapid.SampledFrom([]string{"no", "yes", "-1"}).Draw(t, "oneway")
		access := rapid.SampledFrom([]string{"yes", "yes", "private", "customers"}).Draw(t, "access")
		const tags = `<tag k="highway" v="residential"/><tag k="oneway" v=%q/><tag k="access" v=%q/>` +
			`<tag k="name" v=%q/></way>`
		osm += fmt.Sprintf(tags, oneway, access, rapid.SampledFrom([]string{"", "A", "B"}).Draw(t, "name"))
		if rapid.IntRange(0, 4).Draw(t, "closed") == 4 {
			direction := rapid.SampledFrom([]roads.Direction{roads.Both, roads.Forward}).Draw(t, "direction")
			closed.Ways = append(closed.Ways, roads.WayChange{Way: int64(way + 1), Direction: direction})
		}
	}
	return osm + "</osm>", closed, points
}

// serveTangle draws a tangle and a traveller, and returns their server and the awkward points.
func serveTangle(t *testing.T, rt *rapid.T) (*server, []position) {
	osm, closed, points := drawTangle(rt)
	space, _, err := roads.Read(strings.NewReader(osm), roads.Options{
		Profile: roads.Builtin(rapid.SampledFrom([]string{"car", "bike", "foot"}).Draw(rt, "profile")),
		Changes: []roads.Changes{closed},
	})
	if err != nil {
		rt.Skip(err) // every road is closed
	}
	of := table.Live(space, table.Options{})
	if rapid.Bool().Draw(rt, "stored") {
		of = stored(t, space)
	}
	return newServer(of, defaultLimits(), log.New(t.Output(), "", 0)), points
}

func TestRoutesThroughDegenerateWaypoints(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		s, points := serveTangle(t, rt)
		for range 12 {
			few := rapid.SliceOfN(rapid.SampledFrom(points), 1, 3).Draw(rt, "points")
			if err := checkRoutes(s, rapid.SliceOfN(rapid.SampledFrom(few), 2, 5).Draw(rt, "waypoints")); err != nil {
				rt.Fatal(err)
			}
		}
	})
}

func TestTableAgreesWithRouteOnBearingsAndKerbs(t *testing.T) {
	anywhere := rapid.Custom(func(t *rapid.T) position {
		x, y := rapid.IntRange(0, 700).Draw(t, "x"), rapid.IntRange(0, 600).Draw(t, "y")
		return position{7.998 + float64(x)/1e5, 49.999 + float64(y)/1e5}
	})
	bearing := rapid.OneOf(rapid.Just(""), rapid.Custom(func(t *rapid.T) string {
		within := rapid.SampledFrom([]int{90, 45, 180}).Draw(t, "range")
		return fmt.Sprint(rapid.IntRange(0, 360).Draw(t, "bearing"), ",", within)
	}))
	approach := rapid.SampledFrom([]string{"", "curb", "opposite"})
	rapid.Check(t, func(rt *rapid.T) {
		s, awkward := serveTangle(t, rt)
		const n = 5
		points := rapid.SliceOfN(rapid.OneOf(anywhere, rapid.SampledFrom(awkward)), n, n).Draw(rt, "points")
		bearings := rapid.SliceOfN(bearing, n, n).Draw(rt, "bearings")
		approaches := rapid.SliceOfN(approach, n, n).Draw(rt, "approaches")
		snapping := rapid.SampledFrom([]string{"default", "any"}).Draw(rt, "snapping")
		options := func(bearings, approaches []string) string {
			const format = "&snapping=%s&bearings=%s&approaches=%s"
			return fmt.Sprintf(format, snapping, strings.Join(bearings, ";"), strings.Join(approaches, ";"))
		}
		matrix := askOSRM(s, "table", points, "annotations=duration,distance"+options(bearings, approaches))
		if matrix.Code == "NoSegment" {
			rt.Skip("no road has one of the bearings")
		}
		for cell := range n * n {
			i, j := cell/n, cell%n
			ofPair := options([]string{bearings[i], bearings[j]}, []string{approaches[i], approaches[j]})
			route := askOSRM(s, "route", []position{points[i], points[j]}, inDetail+ofPair)
			var want []costs
			if matrix.Durations[i][j] != nil {
				want = append(want, matrix.cell(i, j))
			}
			if problem := route.problem(want, 1, false); problem != "" {
				rt.Fatalf("from %d to %d: %s\n%+v\nthe table has %v", i, j, problem, route, want)
			}
			if want != nil && !slices.Equal(route.Waypoints, []osrmWaypoint{matrix.Sources[i], matrix.Sources[j]}) {
				rt.Fatalf("from %d to %d: waypoints %v, in the table %v", i, j, route.Waypoints, matrix.Sources)
			}
		}
	})
}

// The second point and the third lie two centimetres apart, which weighs nothing.
func TestAStandingVehicleKeepsItsAnnotationsInStep(t *testing.T) {
	s := newServer(stored(t, byVan()), defaultLimits(), log.New(t.Output(), "", 0))
	if err := checkRoutes(s, []position{{0.005, 0}, {0.0070001, 0}, {0.0070003, 0}, {0.015, 0}}); err != nil {
		t.Error(err)
	}
}

// A private lane joins 1 and 2, as does a street round by 3. Beyond 2, that goes on to 4.
func TestAWaypointAtAPrivateLaneOpensNoShortCut(t *testing.T) {
	const osm = `<osm><node id="1" lon="0" lat="0"/><node id="2" lon="0.002" lat="0"/>
	<node id="3" lon="0.001" lat="0.005"/><node id="4" lon="0.004" lat="0"/>
	<way id="1"><nd ref="1"/><nd ref="2"/><tag k="highway" v="residential"/><tag k="access" v="private"/></way>
	<way id="2"><nd ref="1"/><nd ref="3"/><nd ref="2"/><nd ref="4"/><tag k="highway" v="residential"/></way></osm>`
	for _, access := range []string{"private", "customers"} {
		text := strings.NewReader(strings.Replace(osm, "private", access, 1))
		space, _, err := roads.Read(text, roads.Options{Profile: roads.Builtin("foot")})
		s := newServer(stored(t, must(space, err)), defaultLimits(), log.New(t.Output(), "", 0))
		if err := checkRoutes(s, []position{{0, 0}, {0, 0}, {0.004, 0}}); err != nil {
			t.Error(err)
		}
	}
}

type costs struct{ Duration, Distance, Weight float64 }

func (c costs) plus(d costs) costs {
	return costs{c.Duration + d.Duration, c.Distance + d.Distance, c.Weight + d.Weight}
}

func (c costs) differs(d costs) bool {
	return math.Abs(c.Duration-d.Duration)+math.Abs(c.Distance-d.Distance)+math.Abs(c.Weight-d.Weight) > 0.01
}

type osrmWaypoint struct {
	Name     string
	Location position
}

// An osrmAnswer has the members of both a table and a route. Its geometry is GeoJSON's.
type osrmAnswer struct {
	Code                 string
	Durations, Distances [][]*float64
	Sources, Waypoints   []osrmWaypoint
	Routes               []struct {
		costs
		Legs     []osrmLeg
		Geometry struct{ Coordinates []position }
	}
}

type osrmLeg struct {
	costs
	Steps []struct {
		costs
		Geometry struct{ Coordinates []position }
		Maneuver struct {
			Type     string
			Location position
		}
	}
	Annotation struct{ Duration, Distance, Weight, Speed []float64 }
}

func askOSRM(s *server, service string, waypoints []position, options string) (answer osrmAnswer) {
	list := strings.ReplaceAll(strings.Trim(fmt.Sprint(waypoints), "[]"), " ", ";")
	request, response := s.direct("/"+service+"/v1/any/"+list+"?"+options), httptest.NewRecorder()
	s.ServeHTTP(response, request)
	trackState(connOf(request), http.StateClosed)
	must(0, json.Unmarshal(response.Body.Bytes(), &answer))
	return answer
}

// cell returns one that has a way, from a table of the quickest routes.
func (a osrmAnswer) cell(from, to int) costs {
	return costs{*a.Durations[from][to], *a.Distances[from][to], *a.Durations[from][to]}
}

// inDetail asks for all that [osrmAnswer.problem] looks at.
const inDetail = "overview=full&geometries=geojson&steps=true&annotations=true"

// checkRoutes holds the routes through some waypoints against their matrix.
func checkRoutes(s *server, waypoints []position) error {
	matrix := askOSRM(s, "table", waypoints, "annotations=duration,distance")
	if matrix.Code != "Ok" {
		return fmt.Errorf("the table of %v gives %s", waypoints, matrix.Code)
	}
	var shortest []costs // of the legs, as far as there is a way
	for i := 1; i < len(waypoints) && matrix.Durations[i-1][i] != nil; i++ {
		shortest = append(shortest, matrix.cell(i-1, i))
	}
	for _, straight := range []bool{false, true} {
		options := fmt.Sprint(inDetail, "&continue_straight=", straight)
		route := askOSRM(s, "route", waypoints, options)
		// Not to turn round matters only between two legs that go somewhere.
		bound := straight && len(slices.Compact(slices.Clone(waypoints))) > 2
		if problem := route.problem(shortest, len(waypoints)-1, bound); problem != "" {
			return fmt.Errorf("%v with %s: %s\n%+v\nthe table has %v", waypoints, options, problem, route, shortest)
		}
		if route.Code != "Ok" {
			continue
		}
		inOneLeg := askOSRM(s, "route", waypoints, fmt.Sprint(options, "&waypoints=0;", len(waypoints)-1))
		if problem := inOneLeg.problem([]costs{route.Routes[0].costs}, 1, false); problem != "" {
			return fmt.Errorf("%v in one leg, with %s: %s\n%+v", waypoints, options, problem, inOneLeg)
		}
	}
	return nil
}

// problem says what is wrong with a route. One that is bound not to turn round may have longer
// legs than the shortest, or no way at all.
func (a osrmAnswer) problem(shortest []costs, legs int, bound bool) string {
	switch {
	case a.Code == "NoRoute" && (bound || len(shortest) < legs):
		return ""
	case a.Code != "Ok" || len(shortest) < legs || len(a.Routes[0].Legs) != legs:
		return "the route and the table differ on whether there is a way"
	}
	route := a.Routes[0]
	var sum costs
	for i, leg := range route.Legs {
		if leg.Duration < shortest[i].Duration-0.01 || !bound && leg.differs(shortest[i]) {
			return fmt.Sprint("the table contradicts leg ", i)
		}
		sum = sum.plus(leg.costs)
	}
	if sum.differs(route.costs) {
		return "the legs do not add up"
	}
	line, drawn := route.Geometry.Coordinates, 0.0
	for i := 1; i < len(line); i++ {
		drawn += line[i-1].metresTo(line[i])
	}
	if len(line) < 2 || math.Abs(drawn-route.Distance) > 1+route.Distance/500 {
		return fmt.Sprintf("the line is %.1f m long", drawn)
	}
	for _, w := range a.Waypoints {
		i := slices.IndexFunc(line, func(p position) bool { return p.metresTo(w.Location) < 0.1 })
		if i < 0 {
			return fmt.Sprint("the line does not go on to ", w.Location)
		}
		line = line[i:]
	}
	line = route.Geometry.Coordinates
	for i, leg := range route.Legs {
		segments := len(leg.Annotation.Distance)
		if segments >= len(line) {
			return "there are more annotations than segments"
		}
		if problem := cmp.Or(leg.annotationProblem(line), leg.stepProblem(line[:segments+1])); problem != "" {
			return fmt.Sprintf("in leg %d, %s", i, problem)
		}
		line = line[segments:]
	}
	if len(line) > 1 {
		return "there are more segments than annotations"
	}
	return ""
}

// annotationProblem says what is wrong with the annotations of a leg that begins a line.
func (l osrmLeg) annotationProblem(line []position) string {
	var sum costs
	a := l.Annotation
	for i, metres := range a.Distance {
		if math.Abs(metres-line[i].metresTo(line[i+1])) > 0.3 {
			return fmt.Sprint("the distance is wrong for segment ", i)
		}
		if math.Abs(a.Speed[i]*a.Duration[i]-metres) > 0.2+0.1*a.Speed[i]+0.05*a.Duration[i] {
			return fmt.Sprint("the speed is wrong for segment ", i)
		}
		sum = sum.plus(costs{a.Duration[i], metres, a.Weight[i]})
	}
	if sum.differs(l.costs) {
		return "the annotations do not add up"
	}
	return ""
}

// stepProblem says what is wrong with the steps of a leg that has a line.
func (l osrmLeg) stepProblem(line []position) string {
	var sum costs
	var joined []position
	for i, step := range l.Steps {
		kind := step.Maneuver.Type
		if (kind == "depart") != (i == 0) || (kind == "arrive") != (i == len(l.Steps)-1) {
			return fmt.Sprintf("step %d is to %s", i, kind)
		}
		shape := step.Geometry.Coordinates
		if len(shape) < 2 || shape[0] != step.Maneuver.Location || i > 0 && shape[0] != joined[len(joined)-1] {
			return fmt.Sprintf("step %d begins in the wrong place", i)
		}
		sum, joined = sum.plus(step.costs), append(joined, shape...)
	}
	if !slices.Equal(slices.Compact(joined), slices.Compact(slices.Clone(line))) {
		return "the steps leave the line"
	}
	if sum.differs(l.costs) {
		return "the steps do not add up"
	}
	return ""
}
