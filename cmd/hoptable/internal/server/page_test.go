package server

import (
	"encoding/binary"
	"encoding/json"
	"math"
	"net/http"
	"slices"
	"strings"
	"testing"

	"example.com/hoptable/bfs"
	"example.com/hoptable/table"
)

// These test the routes that the page asks. The tests of package page drive it in a browser.

func TestThePagesFilesAreGuarded(t *testing.T) {
	r := start(t, stored(t, towns()), defaultLimits())
	kinds := map[string]string{"/": "text/html", "/page/main.js": "text/javascript", "/page/map.css": "text/css"}
	for path, kind := range kinds {
		response, body := r.fetch(r.request("GET "+path, ""))
		header := response.Header
		if response.StatusCode != http.StatusOK || body == "" || !strings.HasPrefix(header.Get("Content-Type"), kind) ||
			!strings.HasPrefix(header.Get("Content-Security-Policy"), "default-src 'none';") ||
			header.Get("Referrer-Policy") != "no-referrer" {
			t.Errorf("%s gives %d %v", path, response.StatusCode, header)
		}
	}
	r.expect(t,
		exchange{"GET /page/page.go", "", 404, "the page has no file"},
		exchange{"GET /page/..%2Fpage.go", "", 404, "the page has no file"},
		exchange{"POST /", "", 405, "takes GET"})
}

// floats returns the cells of an answer in NumPy's format, which must have a shape.
func (r *running) floats(t *testing.T, line, shape string) []float32 {
	t.Helper()
	response, body := r.fetch(r.request(line, ""))
	header, data, _ := strings.Cut(body, "\n")
	if response.StatusCode != http.StatusOK || !strings.Contains(header, "'<f4'") || !strings.Contains(header, shape) {
		t.Fatalf("%s gives %d %q", line, response.StatusCode, header)
	}
	cells := make([]float32, len(data)/4)
	must(binary.Decode([]byte(data), binary.LittleEndian, cells))
	return cells
}

func TestRoadsAndTheirSpread(t *testing.T) {
	r := start(t, stored(t, byVan()), defaultLimits())
	const view = "bounds=-0.001,0.001,0.001,0.019&width=48" // of the road from 1 to 2, which is then 53 pixels long
	_, text := r.send(t, r.request("GET /v1/roads?names=true&"+view, ""))
	var got roadColumns
	must(0, json.Unmarshal([]byte(text), &got))
	if len(got.Rank) != 1 || got.Ranks[got.Rank[0]] != "local" || got.Open[0] != 3 || got.Names[got.Name[0]] != "" ||
		got.Samples[0] != 4 || got.Size[0] != 2 || !slices.Equal(got.Points[:3], []int64{0, 0, 0}) ||
		math.Abs(float64(got.Points[3])*got.Unit-0.02) > got.Unit {
		t.Errorf("the roads are %s", text)
	}

	// The samples are 742 m apart, and the source lies 557 m from the first.
	want := []float32{55.7, 18.5, 92.8, float32(math.Inf(1))}
	near := func(a, b float32) bool { return a == b || max(a-b, b-a) < 0.15 }
	if got := r.floats(t, "GET /v1/spread?source=0,0.005&within=2m&"+view, "(1, 4)"); !slices.EqualFunc(got, want, near) {
		t.Errorf("the spread is %v, want %v", got, want)
	}
	r.floats(t, "GET /v1/spread?source=0,0.005&within=inf&bounds=1,1,2,2&width=9", "(1, 0)")

	r.expect(t,
		exchange{"GET /v1/roads?bounds=0,0,1&width=9", "", 400, "bounds is SOUTH,WEST,NORTH,EAST"},
		exchange{"GET /v1/roads?bounds=0,0,1,north&width=9", "", 400, "is not a point"},
		exchange{"GET /v1/roads?bounds=1,0,0,1&width=9", "", 400, "the southern is the first\""},
		exchange{"GET /v1/roads?bounds=0,0,1,1", "", 400, "width is a whole number"},
		exchange{"GET /v1/roads?bounds=0,0,1,1&width=70000", "", 400, "1 to 65536 pixels"},
		exchange{"GET /v1/roads?names=some&" + view, "", 400, "names is true or false"},
		exchange{"GET /v1/spread?source=0,0&" + view, "", 400, "source and within are both needed"},
		exchange{"GET /v1/spread?source=0,0&within=2km&" + view, "", 400, "within: "},
		exchange{"GET /v1/spread?source=1,1&within=5&" + view, "", 404, "far_point"})
}

func TestOneRoadOneRouteAndASheet(t *testing.T) {
	small := defaultLimits()
	small.cells = 4
	start(t, stored(t, byVan()), small).expect(t,
		exchange{"GET /v1/road?point=0.0101,0.03", "", 200, `{"road":{"way_id":3,"name":"","class":"residential",` +
			`"metres":3332.1,"forward":{"open":true,"kmh":36},"backward":{"open":false,"kmh":null},"island":false,` +
			`"off_ground":false,"shape":[[0.04,0],[0.04,0.01],[0.02,0.01]]}}`},
		exchange{"GET /v1/road?point=0.0101,0.03&within=10", "", 200, `{"road":null}`},
		exchange{"GET /v1/road?point=0,0&within=NaN", "", 400, "within is a number of metres"},
		exchange{"GET /v1/road", "", 400, "point: "},
		exchange{"GET /v1/explain?source=0,0&target=0,0.02", "", 200, `{"stretches":[{"source":"0,0","target":"0,0.02",` +
			`"way_id":1,"name":"","class":"residential","kmh":36,"seconds":222.6,"metres":2226.4}]}`},
		exchange{"GET /v1/explain?source=0,0", "", 400, "both needed"},
		exchange{"POST /v1/export", `{"points": ["0,0", "0,0.02"], "names": ["=a", "b,c"]}`, 200,
			"source,'=a,\"b,c\"\n'=a,0,222.6\n\"b,c\",222.6,0"},
		exchange{"POST /v1/export", `{"points": ["0,0"], "names": []}`, 400, "0 names for 1 points"},
		exchange{"POST /v1/export", `{"points": []}`, 400, "one point or more"},
		exchange{"POST /v1/export", `{"points": ["0,0", "0,0", "0,0"]}`, 413, "3 × 3 cells are too many"})
}

func TestCells(t *testing.T) {
	open := []bool{true, true, false, false, false, true}
	space, _, err := bfs.FromGraph(bfs.Graph{Nodes: bfs.Cells(3, 2, open), Edges: []bfs.Edge{{From: 0, To: 1}}})
	r := start(t, stored(t, must(space, err)), defaultLimits())
	inf, wall := float32(math.Inf(1)), float32(math.NaN())
	for query, want := range map[string][]float32{
		"":           {inf, inf, wall, wall, wall, inf},
		"source=1:0": {1, 0, wall, wall, wall, inf},
	} {
		if got := r.floats(t, "GET /v1/cells?"+query, "(2, 3)"); slices.Compare(got, want) != 0 {
			t.Errorf("with %q the cells are %v, want %v", query, got, want)
		}
	}
	r.expect(t, exchange{"GET /v1/cells?source=2:0", "", 404, "unknown_state"})
}

func TestWhatThePageAsksOfAPuzzle(t *testing.T) {
	path := build(t, must(bfs.NewRange(0, 20, "x+1")), table.BuildOptions{Sources: []bfs.State{5}})
	r := start(t, open(t, path, table.Options{}), defaultLimits())
	r.expect(t,
		exchange{"GET /v1/stored?source=5", "", 200, `{"stored":true}`},
		exchange{"GET /v1/stored?source=6", "", 200, `{"stored":false}`},
		exchange{"GET /v1/stored?source=21", "", 404, "unknown_state"},
		exchange{"GET /v1/states?step=10", "", 200, `{"states":[0,10,20]}`},
		exchange{"GET /v1/states?offset=3&step=4&limit=2", "", 200, `{"states":[3,7]}`},
		exchange{"GET /v1/states?offset=1&step=2147483647", "", 200, `{"states":[1]}`},
		exchange{"GET /v1/states?step=0", "", 400, "step is a whole number, 1 or more"},
		exchange{"GET /v1/info?format=xml", "", 400, "format is json or text"},
		exchange{"GET /v1/cells", "", 422, "only a game map"},
		exchange{"GET /v1/roads?bounds=0,0,1,1&width=9", "", 422, "only roads"},
		exchange{"GET /v1/road?point=5", "", 422, "only roads"},
		exchange{"GET /v1/explain?source=5&target=6", "", 422, "only roads"},
		exchange{"POST /v1/export", `{"points": [5]}`, 422, "only roads"})
	_, text := r.send(t, r.request("GET /v1/info?format=text", ""))
	if !strings.Contains(text, "sources:         1 of 21\n") {
		t.Errorf("the description is\n%s", text)
	}
}
