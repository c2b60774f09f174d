package osrm

import (
	"cmp"
	"context"
	"fmt"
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
	places               []table.Place
	overview, geometries string
	hold                 func(bytes int64) error
	table.RouteOptions
}

// What a route is planned to take.
const (
	legBytes   = 1024
	legPoints  = 512 // of the geometry, on a trip across a city
	pointBytes = 64  // with its text
)

func planRoute(r *request) *Plan {
	t := &tour{request: r}
	if r.options["overview"] == "by_legs" {
		r.lack("overview")
	}
	t.overview = r.choice("overview", "simplified", "full", "false")
	t.geometries = r.choice("geometries", "polyline", "polyline6", "geojson")
	straight := r.choice("continue_straight", "default", "true", "false")
	t.Straight = straight == "true" || straight == "default" && r.roads.HasTurns()
	r.lack("steps", "false")
	r.lack("annotations", "false")
	r.lack("alternatives", "false", "0")
	r.lack("waypoints")
	if len(r.points) < 2 {
		r.failf("InvalidOptions", "a route needs two coordinates or more")
	}
	legs := int64(len(r.points))
	plan := &Plan{Places: len(r.points), Bytes: legs * legBytes, Begin: t.begin}
	if t.overview != "false" {
		plan.Room = min(legs*legPoints*pointBytes, 32<<20)
	}
	return plan
}

func (t *tour) begin(ctx context.Context, hold func(int64) error) (_ *Answer, err error) {
	t.hold = hold
	t.places, err = t.locate(ctx)
	return newAnswer(t.append, t.waypoints("waypoints", t.places)), err
}

func (t *tour) append(ctx context.Context, b []byte) ([]byte, error) {
	legs, err := t.table.RouteThrough(ctx, t.places, t.RouteOptions)
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(legs, func(leg *bfs.Route) bool { return leg.Distance() == bfs.Unreachable }); i >= 0 {
		return nil, errorf("NoRoute", "there is no route from coordinate %d to coordinate %d", i, i+1)
	}
	b = append(b, `"routes":[{`...)
	if t.overview != "false" {
		shape, err := t.shape(ctx, legs)
		if err != nil {
			return nil, err
		}
		b = append(t.appendGeometry(append(b, `"geometry":`...), shape), ',')
	}
	var distance, along bfs.Distance
	b = output.AppendArray(append(b, `"legs":`...), legs, func(b []byte, leg *bfs.Route) []byte {
		distance, along = distance+leg.Distance(), along+leg.Along()
		b = append(b, `{"steps":[],"summary":"",`...)
		return append(t.appendCosts(b, leg.Distance(), leg.Along()), '}')
	})
	weightName, _ := secondsAndMetres(t.request, "duration", "distance")
	b = t.appendCosts(append(b, `,"weight_name":"`+weightName+`",`...), distance, along)
	return append(b, "}],"...), nil
}

func (t *tour) appendCosts(b []byte, distance, along bfs.Distance) []byte {
	format := func(d bfs.Distance) string { return strconv.FormatFloat(float64(d)/tenths, 'f', -1, 64) }
	seconds, metres := secondsAndMetres(t.request, distance, along)
	return fmt.Appendf(b, `"weight":%s,"duration":%s,"distance":%s`, format(distance), format(seconds), format(metres))
}

// shape joins those of the legs. It has two points at least, as a line must.
func (t *tour) shape(ctx context.Context, legs []*bfs.Route) ([]bfs.State, error) {
	const pixels = 1000 // across a map that shows all waypoints
	var extent float64
	for _, at := range t.places {
		extent = max(extent, metresBetween(t.places[0].On(), at.On()))
	}
	shape := []bfs.State{t.places[0].On()}
	for _, leg := range legs {
		path, err := leg.Path()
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
	if len(shape) == 1 {
		shape = append(shape, shape[0])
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
