package server

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"

	"github.com/twpayne/go-polyline"

	"example.com/hoptable/bfs/roads"
)

// The page that Leaflet Routing Machine runs in.
const pageOrigin = "http://127.0.0.1:3000"

// The headers that each client sends, beside Host and what a browser says of itself.
const (
	leaflet = "Connection: keep-alive\r\nAccept: */*\r\nOrigin: " + pageOrigin + "\r\nSec-Fetch-Site: same-site\r\n" +
		"Sec-Fetch-Mode: cors\r\nSec-Fetch-Dest: empty\r\nAccept-Encoding: gzip, deflate, br, zstd\r\n"
	routingpy = "Accept-Encoding: gzip, deflate, br, zstd\r\nAccept: */*\r\nConnection: keep-alive\r\n" +
		"Content-Type: application/json\r\n"
	vroom = "Accept: */*\r\nConnection: close\r\n"
)

// serveTown serves the manual's town by car and by bike, also to the page.
func serveTown(t *testing.T) *running {
	var editions []*edition
	for _, profile := range []string{"car", "bike"} {
		space, _, err := roads.Load("../../../../docs/town.osm", roads.Options{Profile: roads.Builtin(profile)})
		editions = append(editions, newEdition(profile, stored(t, must(space, err))))
	}
	return listen(t, serverOf(Options{Origins: []string{pageOrigin}}, defaultLimits(), editions...))
}

// These are the requests of Leaflet Routing Machine 3.2, routingpy 1.3 and VROOM 1.14 about a depot on
// High Street, a bakery on Back Lane and a house on East Road.
//
// The town is 860.3 m by 444.9 m. The depot is 71.7 m from its west side, and the bakery 215.1 m. A car goes
// 65 km/h on High Street and 25 elsewhere. A bicycle goes 4 m/s, and is pushed up Back Lane at 4 km/h.
func TestClientsRequestsAreAnswered(t *testing.T) {
	const (
		depotToBakery = "/route/v1/driving/-4.011,50.0001;-4.009,50.0041"
		carSteps      = `leg 200.7 s 1878.7 m "High Street, Back Lane"
			depart "High Street" driving 43.7 s 788.6 m, 3 points
			turn left "East Road" driving 64.1 s 444.9 m, 2 points
			turn left "Back Lane" driving 92.9 s 645.2 m, 3 points
			arrive "Back Lane" driving 0 s 0 m, 2 points
			at High Street, Back Lane`

		all      = "-4.011,50.0001;-4.009,50.0041;-4.0001,50.002"
		bearings = "bearings=90%2C90%3B270%2C90%3B0%2C90"
		carTour  = `leg 200.7 s 1878.7 m "" leg 174.9 s 1742.8 m "" at High Street, Back Lane, East Road`

		allPadded    = "-4.011000,50.000100;-4.009000,50.004100;-4.000100,50.002000"
		radiuses     = "&radiuses=35000;35000;35000"
		vroomsRoute  = "?alternatives=false&steps=false&overview=full&continue_straight=false" + radiuses
		vroomsMatrix = "?annotations=duration,distance" + radiuses
		carMatrix    = `seconds [[0 200.7 75.7] [99.1 0 174.9] [75.7 124.9 0]]
			metres [[0 1878.7 1011.1] [731.7 0 1742.8] [1011.1 867.6 0]]`
	)
	r := serveTown(t)
	for _, c := range []struct{ headers, request, want string }{
		{leaflet, depotToBakery + "?overview=false&alternatives=true&steps=true&hints=;", "route of 0 points " + carSteps},
		{leaflet, depotToBakery + "?overview=full&alternatives=true&steps=true&hints=;", "route of 6 points " + carSteps},

		{routingpy, "/route/v1/driving/" + all, "route of 8 points " + carTour},
		{routingpy, "/route/v1/driving/" + all + "?alternatives=3&geometries=polyline6&overview=simplified",
			"route of 8 points " + carTour},
		{routingpy, "/route/v1/bike/" + all + "?alternatives=true&annotations=true&" + bearings +
			"&continue_straight=true&geometries=geojson&overview=full&radiuses=500%3B500%3B500&steps=true",
			`route of 11 points
			leg 469.7 s 1878.7 m "High Street, Back Lane" speeds [4 4 4 4 4]
			depart "High Street" cycling 197.2 s 788.6 m, 3 points
			turn left "East Road" cycling 111.2 s 444.9 m, 2 points
			turn left "Back Lane" cycling 161.3 s 645.2 m, 3 points
			arrive "Back Lane" cycling 0 s 0 m, 2 points
			leg 435.7 s 1742.8 m "West Road, High Street" speeds [4 4 4 4 4]
			depart "Back Lane" cycling 53.8 s 215.1 m, 2 points
			turn left "West Road" cycling 111.2 s 444.9 m, 2 points
			turn left "High Street" cycling 215.1 s 860.3 m, 3 points
			turn left "East Road" cycling 55.6 s 222.5 m, 2 points
			arrive "East Road" cycling 0 s 0 m, 2 points
			at High Street, Back Lane, East Road`},
		{routingpy, "/table/v1/driving/" + all + "?annotations=duration%2Cdistance", carMatrix},
		{routingpy, "/table/v1/cycling/" + all + "?annotations=duration%2Cdistance&" + bearings +
			"&destinations=1%3B2&radiuses=500%3B500%3B500&sources=0", "seconds [[469.7 252.8]] metres [[1878.7 1011.1]]"},

		{vroom, "/table/v1/car/" + allPadded + vroomsMatrix, carMatrix},
		{vroom, "/table/v1/bike/" + allPadded + vroomsMatrix,
			`seconds [[0 322.7 252.8] [182.9 0 435.7] [252.8 216.9 0]]
			metres [[0 731.7 1011.1] [731.7 0 1742.8] [1011.1 867.6 0]]`},
		{vroom, "/route/v1/car/-4.011000,50.000100;-4.000100,50.002000;-4.011000,50.000100" + vroomsRoute,
			`route of 7 points leg 75.7 s 1011.1 m "" leg 75.7 s 1011.1 m "" at High Street, East Road, High Street`},
		{vroom, "/route/v1/bike/-4.011000,50.000100;-4.009000,50.004100;-4.009000,50.004100" + vroomsRoute,
			`route of 5 points leg 322.7 s 731.7 m "" leg 0 s 0 m "" at High Street, Back Lane, Back Lane`},
	} {
		response, body := r.replay(c.request, c.headers)
		if got := gist(body); response.StatusCode != http.StatusOK || !alike(got, oneLine(c.want)) {
			t.Errorf("%s\ngives %s\nwant  %s\n%s", c.request, got, oneLine(c.want), body)
		}
		if allowed := response.Header.Get("Access-Control-Allow-Origin"); c.headers == leaflet && allowed != pageOrigin {
			t.Errorf("%s may be read by %q", c.request, allowed)
		}
		if c.headers == vroom && response.TransferEncoding != nil {
			t.Errorf("%s comes %v, which VROOM cannot read", c.request, response.TransferEncoding)
		}
	}
}

// A lane leads east to a roundabout. From its second exit, steps lead north to a ferry.
const quay = `<osm>
<node id="1" lon="-0.01" lat="0"/><node id="2" lon="-0.001" lat="0"/><node id="3" lon="0" lat="-0.001"/>
<node id="4" lon="0" lat="0.001"/><node id="5" lon="0" lat="-0.01"/><node id="6" lon="0" lat="0.002"/>
<node id="7" lon="0" lat="0.003"/><node id="8" lon="0" lat="0.004"/><node id="9" lon="0.001" lat="0"/>
<way id="1"><nd ref="1"/><nd ref="2"/><tag k="highway" v="residential"/><tag k="name" v="Rua &quot;São&quot;"/></way>
<way id="2"><nd ref="2"/><nd ref="3"/><nd ref="9"/><nd ref="4"/><nd ref="2"/>
	<tag k="highway" v="residential"/><tag k="junction" v="roundabout"/></way>
<way id="3"><nd ref="3"/><nd ref="5"/><tag k="highway" v="residential"/></way>
<way id="4"><nd ref="4"/><nd ref="6"/><tag k="highway" v="residential"/><tag k="name" v="Quay"/></way>
<way id="5"><nd ref="6"/><nd ref="7"/><tag k="route" v="ferry"/><tag k="bicycle" v="yes"/><tag k="foot" v="yes"/></way>
<way id="6"><nd ref="7"/><nd ref="8"/><tag k="highway" v="steps"/></way>
</osm>`

func TestOSRMStepsHaveManoeuvresAndModes(t *testing.T) {
	for profile, want := range map[string]string{
		"bike": `depart "Rua \"São\"" cycling; roundabout slight right 2 "Quay" cycling; turn straight "" ferry; ` +
			`turn straight "" pushing bike; arrive "" pushing bike`,
		"foot": `depart "Rua \"São\"" walking; roundabout slight left 1 "Quay" walking; turn straight "" ferry; ` +
			`turn straight "" walking; arrive "" walking`,
	} {
		space, _, err := roads.Read(strings.NewReader(quay), roads.Options{Profile: roads.Builtin(profile)})
		r := start(t, stored(t, must(space, err)), defaultLimits())
		_, text := r.bare(t, "GET /route/v1/any/-0.005,0;0,0.0035?steps=true", "")
		var answer clientsAnswer
		must(0, json.Unmarshal([]byte(text), &answer))
		var got []string
		for _, step := range answer.Routes[0].Legs[0].Steps {
			got = append(got, step.String())
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%s:\n got %s\nwant %s", profile, strings.Join(got, "; "), want)
		}
	}
}

func (r *running) replay(request, headers string) (*http.Response, []byte) {
	conn := must(net.Dial("tcp", r.address))
	must(fmt.Fprintf(conn, "GET %s HTTP/1.1\r\nHost: %s\r\n%s\r\n", request, r.address, headers))
	response := must(http.ReadResponse(bufio.NewReader(conn), nil))
	body := must(io.ReadAll(response.Body))
	must(0, conn.Close())
	return response, body
}

// A clientsAnswer has what the clients read.
type clientsAnswer struct {
	Durations, Distances [][]float64
	Waypoints            []osrmWaypoint
	Routes               []struct {
		Geometry pointCount
		Legs     []struct {
			costs
			Summary    string
			Steps      []clientsStep
			Annotation struct{ Speed []float64 }
		}
	}
}

type clientsStep struct {
	costs
	Name, Mode string
	Geometry   pointCount
	Maneuver   struct {
		Type, Modifier string
		Exit           json.Number
	}
}

func (s clientsStep) String() string {
	return oneLine(fmt.Sprintf("%s %s %s %q %s", s.Maneuver.Type, s.Maneuver.Modifier, s.Maneuver.Exit, s.Name, s.Mode))
}

// A pointCount is that of a polyline, or of a line in GeoJSON.
type pointCount int

func (n *pointCount) UnmarshalJSON(data []byte) error {
	var encoded string
	if json.Unmarshal(data, &encoded) == nil {
		points, _, err := polyline.DecodeCoords([]byte(encoded))
		*n = pointCount(len(points))
		return err
	}
	var line struct{ Coordinates []position }
	err := json.Unmarshal(data, &line)
	*n = pointCount(len(line.Coordinates))
	return err
}

// gist returns an answer in a few words.
func gist(body []byte) string {
	var a clientsAnswer
	must(0, json.Unmarshal(body, &a))
	if a.Durations != nil {
		return fmt.Sprint("seconds ", a.Durations, " metres ", a.Distances)
	}
	var text string
	for _, route := range a.Routes {
		text += fmt.Sprintf("route of %d points ", route.Geometry)
		for _, leg := range route.Legs {
			text += fmt.Sprintf("leg %g s %g m %q ", leg.Duration, leg.Distance, leg.Summary)
			if leg.Annotation.Speed != nil {
				text += fmt.Sprint("speeds ", leg.Annotation.Speed, " ")
			}
			for _, step := range leg.Steps {
				text += fmt.Sprintf("%v %g s %g m, %d points ", step, step.Duration, step.Distance, step.Geometry)
			}
		}
	}
	var streets []string
	for _, w := range a.Waypoints {
		streets = append(streets, w.Name)
	}
	return text + "at " + strings.Join(streets, ", ")
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
