package server

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/roads"
	"example.com/hoptable/table"
)

// village lies where a hundredth of a degree is 1,113.2 m east and 1,105.7 m north. The
// road from 3 to 5 is one-way, and the one with f is joined to no other.
//
//	6-----f-------------------7
//
//	              5<----c-----4
//	   a          |           |
//	1-------b-----2-----------3
const village = `<osm>
<node id="1" lon="0" lat="0"/><node id="2" lon="0.02" lat="0"/><node id="3" lon="0.04" lat="0"/>
<node id="4" lon="0.04" lat="0.01"/><node id="5" lon="0.02" lat="0.01"/><node id="8" lon="0.01" lat="0"/>
<node id="6" lon="0" lat="0.5"/><node id="7" lon="0.06" lat="0.5"/>
<way id="1"><nd ref="1"/><nd ref="8"/><nd ref="2"/><nd ref="3"/><tag k="highway" v="residential"/></way>
<way id="2"><nd ref="2"/><nd ref="5"/><tag k="highway" v="residential"/></way>
<way id="3"><nd ref="3"/><nd ref="4"/><nd ref="5"/><tag k="highway" v="residential"/><tag k="oneway" v="yes"/></way>
<way id="4"><nd ref="6"/><nd ref="7"/><tag k="highway" v="residential"/></way>
</osm>`

// van goes 10 m a second, and pays only for turning round.
const van = "name van\naccess access\nallow yes\nroad 36 highway=residential\noneway oneway\nu_turn 30\n"

// points writes out the village's letters, as VROOM does. J is the junction 2.
var points = strings.NewReplacer(
	"@a", "0.005000,0.001000", "@b", "0.015000,0.000000", "@c", "0.030000,0.010000", "@f", "0.005000,0.502000", "@J", "0.020000,0.000000")

func villageBy(profile *roads.Profile) *bfs.Space {
	space, _, err := roads.Read(strings.NewReader(village), roads.Options{Profile: profile})
	return must(space, err)
}

func byVan() *bfs.Space { return villageBy(must(roads.ReadProfile(strings.NewReader(van)))) }

// dial sends a request as VROOM does, over a bare socket.
func (r *running) dial(line, body string) net.Conn {
	conn := must(net.Dial("tcp", r.address))
	must(0, conn.SetDeadline(time.Now().Add(time.Minute)))
	header := points.Replace(line) + " HTTP/1.1\r\nHost: 127.0.0.1\r\nAccept: */*\r\nConnection: close\r\n"
	if body != "" {
		header += fmt.Sprintf("Content-Length: %d\r\n", len(body))
	}
	must(io.WriteString(conn, header+"\r\n"+body))
	return conn
}

// bare reads as VROOM does: to the socket's end, and from the first brace to the last.
func (r *running) bare(t *testing.T, line, body string) (status int, object string) {
	t.Helper()
	conn := r.dial(line, body)
	text := string(must(io.ReadAll(conn)))
	must(0, conn.Close())
	object = text[strings.Index(text, "{") : strings.LastIndex(text, "}")+1]
	if !json.Valid([]byte(object)) {
		t.Fatalf("%.80s gives %.500s", line, text)
	}
	return must(strconv.Atoi(strings.Fields(text)[1])), object
}

var numbers = regexp.MustCompile(`[0-9.]+`)

// alike compares two texts, but allows their numbers what rounding to tenths can do.
func alike(got, want string) bool {
	if numbers.ReplaceAllString(got, "0") != numbers.ReplaceAllString(want, "0") {
		return false
	}
	wanted := numbers.FindAllString(want, -1)
	for i, number := range numbers.FindAllString(got, -1) {
		x, y := must(strconv.ParseFloat(number, 64)), must(strconv.ParseFloat(wanted[i], 64))
		if math.Abs(x-y) > min(y/300, 0.5+y/1e5) {
			return false
		}
	}
	return true
}

// answers takes pairs of a request, with any body after a space, and its answer's members.
func (r *running) answers(t *testing.T, pairs ...string) {
	t.Helper()
	for i := 0; i < len(pairs); i += 2 {
		line, body := split(pairs[i])
		want := `{` + pairs[i+1] + `"code":"Ok"}`
		if status, got := r.bare(t, line, body); status != http.StatusOK || !alike(got, want) {
			t.Errorf("%s\ngives %d %s\nwant  200 %s", pairs[i], status, got, want)
		}
	}
}

func split(request string) (line, body string) {
	path, body, posts := strings.Cut(request, " ")
	if posts {
		return "POST " + path, body
	}
	return "GET " + path, ""
}

// eachWay runs a test on a stored table and on live search, and with answers streamed.
func eachWay(t *testing.T, space *bfs.Space, test func(*running)) {
	streaming := defaultLimits()
	streaming.piece = 2
	test(start(t, stored(t, space), defaultLimits()))
	test(start(t, table.Live(space, table.Options{}), streaming))
}

func waypoint(lon, lat, metres float64) string {
	return fmt.Sprintf(`{"name":"","hint":"","location":[%g,%g],"distance":%g}`, lon, lat, metres)
}

var atA, atB, atC = waypoint(0.005, 0, 110.57), waypoint(0.015, 0, 0), waypoint(0.03, 0.01, 0)

func TestOSRMTable(t *testing.T) {
	const service, bare = "/table/v1/car/", "?skip_waypoints=true"
	const seconds, metres = `"durations":[[0,111.3,611.5],[111.3,0,500.2],[388.9,277.6,0]],`, `"distances":[[0,1113.2,6115.1],[1113.2,0,5001.9],[3888.7,2775.5,0]],`
	all := "[" + atA + "," + atB + "," + atC + "],"
	eachWay(t, byVan(), func(r *running) {
		r.answers(t,
			service+"@a;@b;@c", seconds+`"sources":`+all+`"destinations":`+all,
			service+"@a;@b;@c?radiuses=35000;35000;35000&annotations=duration,distance", seconds+metres+`"sources":`+all+`"destinations":`+all,
			service+"@a;@b;@c.json"+bare+"&annotations=distance&radiuses=111;;unlimited&hints=x;;y&bearings=;;&approaches=;unrestricted;", metres,
			service+"@a%3B@b%3B@c?sources=2&destinations=1%3B0%3B1", `"durations":[[277.6,388.9,277.6]],"sources":[`+atC+`],"destinations":[`+atB+","+atA+","+atB+"],",
			service+"polyline(gEg^fEo}@o}@w|A)"+bare, seconds,
			service+"polyline6(%3Foh\\%3F~oR)"+bare, `"durations":[[0,111.3],[111.3,0]],`,
			service+"polyline(?w|A?n}@).json"+bare, `"durations":[[0,111.3],[111.3,0]],`,
			service+"@a;@b;@f"+bare+"&sources=0;2&scale_factor=2", `"durations":[[0,222.6,null],[null,null,0]],`,
			service+"@a;@b"+bare+"&fallback_speed=20", `"durations":[[0,111.3],[111.3,0]],"fallback_speed_cells":[],`,
			service+"@a;@f"+bare+"&fallback_speed=20&scale_factor=0.5&annotations=distance,duration",
			`"durations":[[0,1384.9],[1384.9,0]],"distances":[[0,55397.7],[55397.7,0]],"fallback_speed_cells":[[0,1],[1,0]],`,
			service+"@a;@f"+bare+"&fallback_speed=20&fallback_coordinate=snapped&sources=1", `"durations":[[2764.4,0]],"fallback_speed_cells":[[0,0]],`,
			`/table/v1/car {"coordinates": [[0.005, 0.001], [0.015, 0], [0.03, 0.01]], "annotations": ["duration", "distance"],
				"radiuses": [200, null, "unlimited"], "sources": [0, 1, 2], "hints": [null, "x", null], "exclude": [], "skip_waypoints": true}`, seconds+metres,
			`/table/v1/car {"coordinates": "polyline(gEg^fEo}@o}@w|A)", "skip_waypoints": true}`, seconds,
		)
	})
}

// route takes the seconds and metres of each leg.
func route(geometry string, costs ...float64) string {
	const form = `"weight":%[1]g,"duration":%[1]g,"distance":%g`
	var legs []string
	var seconds, metres float64
	for i := 0; i < len(costs); i += 2 {
		legs = append(legs, fmt.Sprintf(`{"steps":[],"summary":"",`+form+`}`, costs[i], costs[i+1]))
		seconds, metres = seconds+costs[i], metres+costs[i+1]
	}
	if geometry != "" {
		geometry = `"geometry":` + geometry + ","
	}
	return `"routes":[{` + geometry + `"legs":[` + strings.Join(legs, ",") + `],"weight_name":"duration",` + fmt.Sprintf(form, seconds, metres) + `}],`
}

func lineString(positions string) string {
	return `{"type":"LineString","coordinates":[` + positions + `]}`
}

func TestOSRMRoute(t *testing.T) {
	const service, bare, drawn = "/route/v1/car/", "?skip_waypoints=true&overview=false", "?skip_waypoints=true&geometries=geojson"
	eachWay(t, byVan(), func(r *running) {
		r.answers(t,
			service+"@a;@b;@a?alternatives=false&steps=false&overview=full&continue_straight=false",
			route(`"?g^?g^?g^?f^?f^"`, 111.3, 1113.2, 111.3, 1113.2)+`"waypoints":[`+atA+","+atB+","+atA+"],",
			service+"@b;@a?skip_waypoints=true&geometries=polyline6", route(`"?oh\\?~oR"`, 111.3, 1113.2),
			service+"@c;@a"+drawn+"&overview=full", route(lineString("[0.03,0.01],[0.02,0.01],[0.02,0],[0.01,0],[0.005,0]"), 388.9, 3888.7),
			service+"@c;@a"+drawn, route(lineString("[0.03,0.01],[0.02,0.01],[0.02,0],[0.005,0]"), 388.9, 3888.7),
			service+"@b;@b"+drawn, route(lineString("[0.015,0],[0.015,0]"), 0, 0),
			// A van goes on until it may turn round, at 5, however often it stops.
			service+"@a;@b;@a"+drawn, route(lineString("[0.005,0],[0.015,0],[0.02,0],[0.02,0.01],[0.02,0],[0.005,0]"), 111.3, 1113.2, 473.8, 4437.9),
			service+"@a;@b;@b;@a"+bare, route("", 111.3, 1113.2, 0, 0, 473.8, 4437.9),
			service+"@a;@a;@b;@b"+bare, route("", 0, 0, 111.3, 1113.2, 0, 0),
			service+"@c;@J;0.03,0"+bare, route("", 221.9, 2218.9, 111.3, 1113.2),
			`/route/v1/car {"coordinates": [[0.005, 0], [0.015, 0], [0.005, 0]], "continue_straight": false, "overview": false, "skip_waypoints": true}`,
			route("", 111.3, 1113.2, 111.3, 1113.2),
		)
	})
}

// The point a lies north of its street, which is to the right of one who drives west.
func TestOSRMBearingsAndApproaches(t *testing.T) {
	const matrix, tour = "/table/v1/car/@a;@b?skip_waypoints=true", "/route/v1/car/@a;@b?skip_waypoints=true&overview=false"
	const leavingWest = `"durations":[[0,252.6],[111.3,0]],` // 556.6 m to the dead end, 30 s to turn, and 1,669.8 m back
	const leavingEast = `"durations":[[0,111.3],[252.6,0]],`
	eachWay(t, byVan(), func(r *running) {
		r.answers(t,
			matrix+"&approaches=curb;", leavingWest,
			matrix+"&approaches=opposite;curb", leavingEast,
			matrix+"&bearings=270,0;", leavingWest,
			matrix+"&bearings=0,100;", `"durations":[[0,111.3],[111.3,0]],`,
			matrix+"&bearings=90,10;&approaches=curb;", leavingEast,
			`/table/v1/car {"coordinates": [[0.005, 0.001], [0.015, 0]], "bearings": [[280, 10], null], "skip_waypoints": true}`, leavingWest,
			tour+"&approaches=curb;", route("", 252.6, 2226.4),
			tour+"&bearings=270,20;", route("", 252.6, 2226.4),
			"/nearest/v1/car/@a?bearings=0,10", `"waypoints":[`+waypoint(0.02, 0.001, 1669.8)+`],`,
		)
	})
}

func TestOSRMSnapsToAnyRoadIfAsked(t *testing.T) {
	tunnel := strings.Replace(village, `<tag k="oneway" v="yes"/>`, `<tag k="tunnel" v="yes"/>`, 1)
	space, _, err := roads.Read(strings.NewReader(tunnel), roads.Options{})
	start(t, stored(t, must(space, err)), defaultLimits()).answers(t,
		"/nearest/v1/car/0.025,0.0099", `"waypoints":[`+waypoint(0.02, 0.0099, 556.6)+`],`,
		"/nearest/v1/car/0.025,0.0099?snapping=any", `"waypoints":[`+waypoint(0.025, 0.01, 11.06)+`],`,
	)
}

func TestOSRMPassesPointsThatAreNoWaypoints(t *testing.T) {
	const request = "/route/v1/car/@a;@b;@J;@a?overview=false&continue_straight=false&waypoints="
	atJ := waypoint(0.02, 0, 0)
	start(t, stored(t, byVan()), defaultLimits()).answers(t,
		request+"0;3", route("", 334, 3339.6)+`"waypoints":[`+atA+","+atA+"],",
		request+"0;2;3", route("", 167, 1669.8, 167, 1669.8)+`"waypoints":[`+atA+","+atJ+","+atA+"],",
	)
}

func TestOSRMSaysWhatAnOldTableLacks(t *testing.T) {
	old := must(table.Open("../../../../table/testdata/v3/roads-labels.hop", table.Options{}))
	r := start(t, old, defaultLimits())
	const tour = "/route/v1/car/@a;@b?overview=false&bearings=90,10;&approaches=;"
	r.answers(t, tour, route("", 61.7, 1113.2)+`"waypoints":[`+atA+","+atB+"],")
	for _, option := range []string{"&steps=true", "&annotations=speed", "curb"} {
		status, got := r.bare(t, "GET "+tour+option, "")
		if status != http.StatusBadRequest || !strings.Contains(got, "NotImplemented") || !strings.Contains(got, "build it again") {
			t.Errorf("%s gives %d %s", option, status, got)
		}
	}
}

func TestOSRMDoesNotCountTheWalkToTheRoad(t *testing.T) {
	const bare = "?skip_waypoints=true&overview=false"
	space := villageBy(roads.Builtin("foot"))
	eachWay(t, space, func(r *running) {
		r.answers(t,
			"/table/v1/foot/@a;0.015,-0.5?skip_waypoints=true", `"durations":[[0,801.5],[801.5,0]],`,
			"/route/v1/foot/@a;@b;@a"+bare, route("", 801.5, 1113.2, 801.5, 1113.2),
			"/route/v1/foot/@a;@b;@a"+bare+"&continue_straight=true", route("", 801.5, 1113.2, 1603, 2226.4),
		)
	})
}

func TestOSRMGivesDurationsFromATableOfShortestRoutes(t *testing.T) {
	const bare = "?skip_waypoints=true"
	profile := must(roads.ReadProfile(strings.NewReader(van)))
	space, _, err := roads.Read(strings.NewReader(village), roads.Options{Profile: profile, Shortest: true})
	eachWay(t, must(space, err), func(r *running) {
		const costs = `"weight":1113.2,"duration":111.3,"distance":1113.2`
		r.answers(t,
			"/table/v1/car/@a;@b"+bare, `"durations":[[0,111.3],[111.3,0]],`,
			"/table/v1/car/@a;@b"+bare+"&annotations=distance,duration&scale_factor=2",
			`"durations":[[0,222.6],[222.6,0]],"distances":[[0,1113.2],[1113.2,0]],`,
			"/route/v1/car/@a;@b"+bare+"&overview=false",
			`"routes":[{"legs":[{"steps":[],"summary":"",`+costs+`}],"weight_name":"distance",`+costs+`}],`,
		)
	})
}

// islet has a long street of many blocks, and a lane 1,105.7 m north of it that is joined to none.
func islet() *bfs.Space {
	const blocks = 3000
	var osm strings.Builder
	osm.WriteString(`<osm><node id="9001" lat="0.01" lon="0.01"/><node id="9002" lat="0.01" lon="0.012"/>`)
	for i := range blocks + 1 {
		fmt.Fprintf(&osm, `<node id="%d" lat="0" lon="%.3f"/>`, i+1, float64(i)/1000)
	}
	const way = `<way id="%d"><nd ref="%[1]d"/><nd ref="%d"/><tag k="highway" v="residential"/></way>`
	for i := range blocks {
		fmt.Fprintf(&osm, way, i+1, i+2)
	}
	fmt.Fprintf(&osm, way+"</osm>", 9001, 9002)
	profile := must(roads.ReadProfile(strings.NewReader(van)))
	space, _, err := roads.Read(strings.NewReader(osm.String()), roads.Options{Profile: profile})
	return must(space, err)
}

func TestOnlyOSRMMovesAPointOffItsIsland(t *testing.T) {
	eachWay(t, islet(), func(r *running) {
		r.answers(t,
			"/nearest/v1/car/0.0105,0.01", `"waypoints":[`+waypoint(0.0105, 0, 1105.7)+`],`,
			"/nearest/v1/car/0.0105,0.01?snapping=any", `"waypoints":[`+waypoint(0.0105, 0, 1105.7)+`],`,
			"/table/v1/car/0.0105,0.01;0.0205,0?skip_waypoints=true", `"durations":[[0,111.3],[111.3,0]],`,
			"/route/v1/car/0.0105,0.01;0.0205,0?skip_waypoints=true&overview=false", route("", 111.3, 1113.2),
		)
		r.expect(t, exchange{"POST /v1/distances", `{"pairs": [["0.01,0.0105", "0,0.0205"]]}`, 200,
			`{"distances":[null],"metres":[null]}`})
	})
}

func TestOSRMNearest(t *testing.T) {
	start(t, stored(t, byVan()), defaultLimits()).answers(t,
		"/nearest/v1/car/@a", `"waypoints":[`+atA+`],`,
		"/nearest/v1/car/@a?number=2", `"waypoints":[`+atA+","+waypoint(0.02, 0.001, 1669.8)+`],`,
		"/nearest/v1/car/@a?number=2&radiuses=1500", `"waypoints":[`+atA+`],`,
		"/nearest/v1/car/@a?skip_waypoints=true", ``,
	)
}

func TestOSRMRefusals(t *testing.T) {
	l := defaultLimits()
	l.body = 100
	r := start(t, stored(t, byVan()), l)
	const matrix, tour = "/table/v1/car/@a;@b?", "/route/v1/car/@a;@b?"
	for code, requests := range map[string]map[string]string{
		"InvalidUrl":     {"/table/v1": "SERVICE"},
		"InvalidService": {"/matrix/v1/car/@a;@b": "matrix"},
		"InvalidVersion": {"/table/v2/car/@a;@b": "v2"},
		"InvalidQuery": {
			"/table/v1/car/": "coordinate 0", "/table/v1/car/@a;1": "coordinate 1", "/table/v1/car/polyline(gEg^fE)": "polyline",
			"/table/v1/car/polyline(gEg^": "polyline", "/table/v1/car [1]": "JSON", matrix + "source=0": "source", matrix + "sources": "sources",
			matrix + "sources=0&sources=1": "twice", matrix + "sources=0.5": "whole", matrix + "steps=false": "steps", matrix + "radiuses=NaN;1": "NaN",
			matrix + "annotations=speed": "speed", matrix + "sources=%zz": "%zz", tour + "overview=some": "some",
			`/table/v1/car {"coordinates": [[[0, 0]]]}`: "coordinate 0",
			matrix + "bearings=90;":                     "BEARING,RANGE", matrix + "approaches=kerb;": "kerb", matrix + "snapping=all": "all",
			tour + "annotations=time": "time", tour + "alternatives=some": "some", tour + "steps=1": "steps",
		},
		"InvalidValue": {
			"/table/v1/car/@a;0,91": "coordinate 1", "/table/v1/car/NaN,0": "coordinate 0", matrix + "exclude=toll": "exclude",
			tour + "waypoints=0": "the last", tour + "waypoints=1": "the first", tour + "waypoints=0;0;1": "rise",
		},
		"InvalidOptions": {
			matrix + "sources=2": "sources", matrix + "destinations=-1": "destinations", matrix + "radiuses=5": "1 radiuses", matrix + "radiuses=1;-1": "radiuses",
			matrix + "scale_factor=0": "scale_factor", matrix + "fallback_speed=0": "fallback_speed", "/route/v1/car/@a": "two",
			"/nearest/v1/car/@a;@b": "one", "/nearest/v1/car/@a?number=0": "number", tour + "waypoints=0;2": "waypoints",
			matrix + "bearings=361,0;": "bearings", matrix + "bearings=;0,181": "bearings", matrix + "approaches=curb": "1 approaches",
		},
		"NoSegment": {
			"/table/v1/car/@b;@a?radiuses=110;110": `"Could not find a matching segment for coordinate 1"`,
			tour + "radiuses=0;0":                  "coordinate 0", "/nearest/v1/car/@a?radiuses=110": "coordinate 0",
			matrix + "bearings=;45,10": "coordinate 1",
		},
		"NoRoute": {"/route/v1/car/@a;@b;@f": "coordinate 1 to coordinate 2"},
		"TooBig": {
			"/table/v1/car/" + strings.Repeat("0,0;", 25_000) + "0,0": "25000", matrix + "sources=" + strings.Repeat("0;", 25_000) + "0": "25000",
			"/nearest/v1/car/@a?number=101": "100", "/table/v1/car " + strings.Repeat(" ", 101): "body",
		},
		"NotImplemented": {
			"/match/v1/car/@a;@b": "match", "/trip/v1/car/@a;@b": "trip", "/tile/v1/car/tile(1,2,3).mvt": "tile", "/table/v1/car/@a.flatbuffers": "flatbuffers",
			tour + "annotations=speed,nodes": "nodes", tour + "annotations=datasources": "datasources", tour + "overview=by_legs": "by_legs",
		},
	} {
		for request, want := range requests {
			line, body := split(request)
			status, got := r.bare(t, line, body)
			if status != http.StatusBadRequest || !strings.HasPrefix(got, `{"code":"`+code+`","message":`) || !strings.Contains(got, want) {
				t.Errorf("%.80s\ngives %d %s\nwant  400, %s and %s", request, status, got, code, want)
			}
		}
	}
	r.expect(t, exchange{"GET /health", "", 404, "no such route"}, exchange{"GET /v2/info", "", 404, "no such route"})
	if _, got := start(t, stored(t, towns()), l).bare(t, "GET "+matrix, ""); !strings.Contains(got, "NotImplemented") {
		t.Errorf("a table without roads gives %s", got)
	}
}

func TestOSRMHasTheServersGuards(t *testing.T) {
	const path = "/table/v1/car/0,0"
	l := defaultLimits()
	s := newServer(stored(t, byVan()), l, nil)
	s.budget.held, s.budget.waiting = l.memory, l.memory
	s.local, s.secret = true, "/s"
	for url, want := range map[string]string{
		"http://localhost" + path:    `403 {"code":"Forbidden"`,
		"http://other.test/s" + path: `403 {"code":"Forbidden"`,
		"http://localhost/s" + path:  `503 {"code":"ServiceUnavailable"`, // there is no room
	} {
		response := httptest.NewRecorder()
		s.ServeHTTP(response, s.direct(url))
		if got := fmt.Sprint(response.Code, " ", response.Body); !strings.HasPrefix(got, want) {
			t.Errorf("%s gives %s", url, got)
		}
	}
}

// street returns the request for a table of n points, spread evenly from node 1 towards 2.
func street(n int) string {
	list := make([]string, n)
	for i := range list {
		list[i] = fmt.Sprintf("%.6f,0.000000", 0.02*float64(i)/float64(n))
	}
	return "GET /table/v1/car/" + strings.Join(list, ";") + "?radiuses=" + strings.Repeat("35000;", n-1) + "35000&annotations=duration,distance"
}

func TestOSRMStreamsTenThousandPoints(t *testing.T) {
	const n, rows = 10_000, 70
	request := street(n) + "&sources=0"
	for i := 1; i < rows; i++ {
		request += fmt.Sprint(";", 100*i)
	}
	_, text := start(t, stored(t, byVan()), defaultLimits()).bare(t, request, "")
	var got struct {
		Durations, Distances [][]float64
		Destinations         []struct{}
	}
	must(0, json.Unmarshal([]byte(text), &got))
	if len(got.Durations) != rows || len(got.Distances) != rows || len(got.Destinations) != n {
		t.Fatalf("got %d and %d rows, and %d destinations", len(got.Durations), len(got.Distances), len(got.Destinations))
	}
	for i := range rows {
		for j := range n {
			want := math.Abs(float64(100*i-j)) * 2226.39 / n
			if math.Abs(got.Distances[i][j]-want) > 0.2 || math.Abs(got.Durations[i][j]-want/10) > 0.2 {
				t.Fatalf("cell %d, %d has %g s and %g m, want %g m", i, j, got.Durations[i][j], got.Distances[i][j], want)
			}
		}
	}
}

// stalled returns a connection on which a long answer has begun.
func (r *running) stalled(t *testing.T) net.Conn {
	conn := r.dial(street(5000), "")
	t.Cleanup(func() { must(0, conn.Close()) })
	must(conn.Read(make([]byte, 1)))
	return conn
}

func wantBroken(t *testing.T, conn net.Conn) {
	t.Helper()
	text, err := io.ReadAll(conn)
	if err == nil || errors.Is(err, os.ErrDeadlineExceeded) || bytes.ContainsRune(text, '}') {
		t.Errorf("after %d bytes, the answer ends with error %v", len(text), err)
	}
}

func TestAFailureInMidStreamBreaksTheConnection(t *testing.T) {
	of := table.Live(byVan(), table.Options{})
	l := defaultLimits()
	l.working, l.small = 1, 0 // all requests share one slot
	r := start(t, of, l)
	conn := r.stalled(t)
	r.answers(t, "/nearest/v1/car/@a", `"waypoints":[`+atA+`],`) // so the stream keeps no slot
	must(0, of.Close())
	wantBroken(t, conn)
}

func TestAStreamThatIsNotReadEnds(t *testing.T) {
	l := defaultLimits()
	l.write = 200 * time.Millisecond
	r := start(t, stored(t, byVan()), l)
	conn := r.stalled(t)
	eventually(t, "the stream gives up its bytes", func() bool { return r.held() == 0 })
	wantBroken(t, conn)
}

func TestPointsInTheServersOwnRoutes(t *testing.T) {
	const b, c, far = `"0,0.015"`, `"0.01,0.03"`, `"0.25,0"`
	r := start(t, stored(t, byVan()), defaultLimits())
	for _, e := range []exchange{
		{"GET /v1/distance?source=0.01,0.03&target=0,0.015&path=true", "", 200,
			`{"source":` + c + `,"target":` + b + `,"seconds":277.6,"metres":2775.5,"path":[` + c + `,"0.01,0.02","0,0.02",` + b + `]}`},
		{"POST /v1/distances", `{"pairs": [[` + b + "," + c + `]]}`, 200, `{"distances":[500.2],"metres":[5001.9]}`},
		{"POST /v1/matrix", `{"sources": [` + b + `], "targets": [` + c + `], "measure": "metres"}`, 200, `{"distances":[[5001.9]]}`},
		{"POST /v1/near", `{"sources": [` + b + `], "within": 60}`, 200, `{"near":[{"source":` + b + `,"target":"0,0.02","seconds":55.7,"metres":556.6}]}`},
		{"POST /v1/next", `{"pairs": [[` + b + "," + c + `]]}`, 200, `{"next":["0,0.02"]}`},
		{"POST /v1/centrality", `{"sources": [` + b + `], "targets": [` + c + `]}`, 200,
			`{"centrality":[{"source":` + b + `,"reach":1,"sum":500.2,"eccentricity":500.2,"closeness":0.002,"harmonic":0.002}]}`},
		{"GET /v1/states?offset=4", "", 200, `{"states":["0.5,0","0.5,0.06"]}`},
	} {
		if status, got := r.send(t, r.request(e.line, e.body)); status != e.status || !alike(got, e.want) {
			t.Errorf("%s %s\ngives %d %s\nwant  %d %s", e.line, e.body, status, got, e.status, e.want)
		}
	}
	const refusal = "no such state: the point 0.25,0 is 26"
	r.expect(t,
		exchange{"GET /v1/distance?source=0,0&target=0.25,0", "", 404, refusal},
		exchange{"POST /v1/distances", `{"pairs": [[` + b + "," + far + `]]}`, 404, "pairs[0]: " + refusal},
		exchange{"POST /v1/matrix", `{"sources": [], "targets": [` + c + "," + far + `]}`, 404, "targets[1]: " + refusal},
	)
}
