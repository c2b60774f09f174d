package osrm

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strconv"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/roads"
	"example.com/hoptable/cmd/hoptable/internal/output"
	"example.com/hoptable/internal/geo"
	"example.com/hoptable/table"
)

// A tour is the answer of the route service.
type tour struct {
	*request
	table.RouteOptions
	stops                []int // the indexes of the points at which legs begin and end
	overview, geometries string
	steps                bool
	annotations          []string

	places []table.Place
	routes []*bfs.Route // from each place to the next
	hold   func(bytes int64) error
	// detailPoints counts the points of the steps or annotations so far.
	detailPoints int
}

// What a route is planned to take.
const (
	legBytes    = 1024
	legPoints   = 512 // of the geometry, on a trip across a city
	pointBytes  = 64  // with its text
	detailBytes = 512 // of a point in steps or annotations, with its share of their text
)

func planRoute(r *request) *Plan {
	t := &tour{request: r}
	if len(r.points) < 2 {
		r.failf("InvalidOptions", "a route needs two coordinates or more")
	}
	if r.options["overview"] == "by_legs" {
		r.lack("overview", "by_legs")
	}
	t.overview = r.choice("overview", "simplified", "full", "false")
	t.geometries = r.choice("geometries", "polyline", "polyline6", "geojson")
	straight := r.choice("continue_straight", "default", "true", "false")
	t.Straight = straight == "true" || straight == "default" && r.roads.HasTurns()
	t.stops = r.stops()
	t.annotations = r.annotations()
	t.steps = r.choice("steps", "false", "true") == "true"
	if t.steps {
		r.needStreets("steps")
	}
	// The protocol promises no alternative, so any number of them is answered with the one route.
	if n := r.take("alternatives"); n != "" && n != "true" && n != "false" {
		r.whole("alternatives", n, 0, math.MaxInt32)
	}

	var perPoint int64
	if t.overview != "false" {
		perPoint += pointBytes
	}
	if t.detailed() {
		perPoint += detailBytes
	}
	legs := int64(len(r.points))
	room := min(legs*legPoints*perPoint, 32<<20)
	return &Plan{Places: len(r.points), Bytes: legs * legBytes, Room: room, Begin: t.begin}
}

// stops takes the points that are waypoints. A route passes the others within a leg.
func (r *request) stops() []int {
	stops := r.indexes("waypoints")
	if r.err != nil {
		return nil
	}
	for i := 1; i < len(stops); i++ {
		if stops[i] <= stops[i-1] {
			r.failf("InvalidValue", "waypoints must rise, and %d comes after %d", stops[i], stops[i-1])
		}
	}
	if last := len(r.points) - 1; stops[0] != 0 || stops[len(stops)-1] != last {
		r.failf("InvalidValue", "waypoints must have the first coordinate and the last, 0 and %d", last)
	}
	return stops
}

func (t *tour) begin(ctx context.Context, hold func(int64) error) (_ *Answer, err error) {
	t.hold = hold
	t.places, err = t.locate(ctx)
	if err != nil {
		return nil, err
	}
	return newAnswer(t.append, t.waypoints("waypoints", pick(t.places, t.stops))), nil
}

func (t *tour) append(ctx context.Context, b []byte) (_ []byte, err error) {
	t.routes, err = t.table.RouteThrough(ctx, t.places, t.RouteOptions)
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(t.routes, func(r *bfs.Route) bool { return r.Distance() == bfs.Unreachable }); i >= 0 {
		return nil, errorf("NoRoute", "there is no route from coordinate %d to coordinate %d", i, i+1)
	}
	b = append(b, `"routes":[{`...)
	if t.overview != "false" {
		shape, err := t.shape(ctx)
		if err != nil {
			return nil, err
		}
		b = append(t.appendGeometry(append(b, `"geometry":`...), shape), ',')
	}
	b, err = t.appendLegs(ctx, append(b, `"legs":`...))
	if err != nil {
		return nil, err
	}
	weightName, _ := secondsAndMetres(t.request, "duration", "distance")
	b = append(append(append(b, `,"weight_name":"`...), weightName...), `",`...)
	return append(t.appendSums(b, t.routes), "}],"...), nil
}

// appendSums appends the costs of some routes together.
func (t *tour) appendSums(b []byte, routes []*bfs.Route) []byte {
	var distance, along bfs.Distance
	for _, route := range routes {
		distance, along = distance+route.Distance(), along+route.Along()
	}
	seconds, metres := secondsAndMetres(t.request, distance, along)
	return t.appendCosts(b, seconds, metres)
}

func (t *tour) appendCosts(b []byte, seconds, metres bfs.Distance) []byte {
	b = appendTenths(append(b, `"weight":`...), t.weight(seconds, metres))
	b = appendTenths(append(b, `,"duration":`...), seconds)
	return appendTenths(append(b, `,"distance":`...), metres)
}

// weight returns the measure that a route has least of.
func (t *tour) weight(seconds, metres bfs.Distance) bfs.Distance {
	if t.roads.Shortest() {
		return metres
	}
	return seconds
}

func appendTenths(b []byte, d bfs.Distance) []byte {
	return strconv.AppendFloat(b, float64(d)/tenths, 'f', -1, 64)
}

// shape joins those of the routes. Each leg has a segment at least, even if it goes nowhere.
func (t *tour) shape(ctx context.Context) ([]bfs.State, error) {
	const pixels = 1000 // across a map that shows all waypoints
	var extent float64
	for _, at := range t.places {
		extent = max(extent, metresBetween(t.places[0].On(), at.On()))
	}
	shape := []bfs.State{t.places[0].On()}
	for leg := range len(t.stops) - 1 {
		before := len(shape)
		for _, route := range t.routes[t.stops[leg]:t.stops[leg+1]] {
			path, err := route.Path()
			if err := cmp.Or(err, ctx.Err()); err != nil {
				return nil, err
			}
			if t.overview == "simplified" {
				path = geo.Simplify(path, extent/pixels)
			}
			if len(shape)+len(path[1:]) > maxShape {
				const format = "the geometry has over %d points: ask for less at a time, or for overview=false"
				return nil, errorf("TooBig", format, maxShape)
			}
			if err := t.hold(pointBytes * int64(len(path))); err != nil {
				return nil, err
			}
			shape = append(shape, path[1:]...)
		}
		if len(shape) == before {
			shape = append(shape, shape[before-1])
		}
	}
	return shape, nil
}

func metresBetween(a, b bfs.State) float64 { return geo.Distance(geo.Point(a), geo.Point(b)) }

func (t *tour) appendGeometry(b []byte, shape []bfs.State) []byte {
	codec, ok := polylines[t.geometries]
	if !ok {
		b = append(b, `{"type":"LineString","coordinates":`...)
		return append(output.AppendArray(b, shape, output.AppendPosition), '}')
	}
	degrees := make([]float64, 0, 2*len(shape))
	for _, p := range shape {
		lat, lon := roads.LatLon(p)
		degrees = append(degrees, lat, lon)
	}
	encoded, _ := codec.EncodeFlatCoords(nil, degrees) // it fails only for an odd number
	return output.AppendJSON(b, string(encoded))
}
