package osrm

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/answer"
	"example.com/hoptable/internal/geo"
	"example.com/hoptable/internal/graph"
	"example.com/hoptable/table"
)

// A tour is the answer of the route service.
type tour struct {
	*request
	spots                []geo.Spot
	overview, geometries string
	straight             bool // no turning round at a waypoint
}

func planRoute(r *request) (_ *Answer, err error) {
	t := &tour{request: r}
	if r.options["overview"] == "by_legs" {
		r.lack("overview")
	}
	t.overview = r.choice("overview", "simplified", "full", "false")
	t.geometries = r.choice("geometries", "polyline", "polyline6", "geojson")
	straight := r.choice("continue_straight", "default", "true", "false")
	t.straight = straight == "true" || straight == "default" && r.roads.Network.Turns
	r.lack("steps", "false")
	r.lack("annotations", "false")
	r.lack("alternatives", "false", "0")
	r.lack("waypoints")
	if len(r.points) < 2 {
		r.failf("InvalidOptions", "a route needs two coordinates or more")
	}
	t.spots, err = r.snap()
	return newAnswer(t.append, r.waypoints("waypoints", t.spots)), err
}

// A pass is one way through a waypoint, and the best tour that ends so.
type pass struct {
	geo.Spot
	before          *pass
	seconds, metres bfs.Distance // since the start
}

// passes returns the ways through a waypoint. One who may not turn round there goes in
// either direction along its road, or along any of those that meet there.
func (t *tour) passes(waypoint int) (passes []*pass, err error) {
	at := t.spots[waypoint]
	if !t.straight || waypoint == 0 || waypoint == len(t.spots)-1 {
		return []*pass{{Spot: at}}, nil
	}
	const mostRoads = 16
	meeting, err := t.roads.Network.Nearest(at.On, mostRoads, 0)
	if len(meeting) < 2 {
		meeting = []geo.Spot{at}
	}
	for _, road := range meeting {
		passes = append(passes, &pass{Spot: road.Heading(graph.Forward)}, &pass{Spot: road.Heading(graph.Backward)})
	}
	return passes, err
}

// advance returns the passes through a waypoint that can be reached from those through the
// one before, each by its best tour.
func (t *tour) advance(ctx context.Context, before []*pass, waypoint int) ([]*pass, error) {
	passes, err := t.passes(waypoint)
	if err != nil {
		return nil, err
	}
	var seconds, metres [1]bfs.Distance
	for _, to := range passes {
		for _, from := range before {
			_, err := t.among([]geo.Spot{from.Spot, to.Spot}).LookupAlong(ctx, []table.Pair{{Source: 0, Target: 1}}, seconds[:], metres[:])
			if err := cmp.Or(err, ctx.Err()); err != nil {
				return nil, err
			}
			next := pass{to.Spot, from, from.seconds + seconds[0], from.metres + metres[0]}
			if seconds[0] != bfs.Unreachable && (to.before == nil || quicker(&next, to) < 0) {
				*to = next
			}
		}
	}
	return slices.DeleteFunc(passes, func(p *pass) bool { return p.before == nil }), nil
}

func quicker(a, b *pass) int {
	return cmp.Or(cmp.Compare(a.seconds, b.seconds), cmp.Compare(a.metres, b.metres))
}

// legs returns the pass at the end of each leg of the best tour. The direction at one
// waypoint binds the next leg, so none is settled until the last is known.
func (t *tour) legs(ctx context.Context) (legs []*pass, err error) {
	passes := []*pass{{Spot: t.spots[0]}}
	for i := 1; i < len(t.spots); i++ {
		if t.spots[i].On == t.spots[i-1].On && i > 1 { // the traveller stays just as they are
			for k, p := range passes {
				passes[k] = &pass{p.Spot, p, p.seconds, p.metres}
			}
			continue
		}
		passes, err = t.advance(ctx, passes, i)
		if err != nil || len(passes) == 0 {
			return nil, cmp.Or(err, errorf("NoRoute", "there is no route from coordinate %d to coordinate %d", i-1, i))
		}
	}
	for p := slices.MinFunc(passes, quicker); p.before != nil; p = p.before {
		legs = append(legs, p)
	}
	slices.Reverse(legs)
	return legs, nil
}

func (t *tour) append(ctx context.Context, b []byte) ([]byte, error) {
	legs, err := t.legs(ctx)
	if err != nil {
		return nil, err
	}
	b = append(b, `"routes":[{`...)
	if t.overview != "false" {
		shape, err := t.shape(ctx, legs)
		if err != nil {
			return nil, err
		}
		b = append(t.appendGeometry(append(b, `"geometry":`...), shape), ',')
	}
	b = answer.AppendJSONArray(append(b, `"legs":`...), legs, func(b []byte, p *pass) []byte {
		b = append(b, `{"steps":[],"summary":"",`...)
		return append(appendCosts(b, p.seconds-p.before.seconds, p.metres-p.before.metres), '}')
	})
	last := legs[len(legs)-1]
	b = appendCosts(append(b, `,"weight_name":"duration",`...), last.seconds, last.metres)
	return append(b, "}],"...), nil
}

func appendCosts(b []byte, seconds, metres bfs.Distance) []byte {
	format := func(d bfs.Distance) string { return strconv.FormatFloat(float64(d)/tenths, 'f', -1, 64) }
	return fmt.Appendf(b, `"weight":%[1]s,"duration":%[1]s,"distance":%s`, format(seconds), format(metres))
}

// shape joins those of the legs. It has two points at least, as a line must.
func (t *tour) shape(ctx context.Context, legs []*pass) ([]geo.Point, error) {
	const pixels = 1000 // across a map that shows all waypoints
	var extent float64
	for _, at := range t.spots {
		extent = max(extent, geo.Distance(t.spots[0].On, at.On))
	}
	shape := []geo.Point{t.spots[0].On}
	for _, p := range legs {
		route, err := t.among([]geo.Spot{p.before.Spot, p.Spot}).Route(ctx, 0, 1)
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		path, err := route.Path()
		if err != nil {
			return nil, err
		}
		leg := make([]geo.Point, len(path))
		for i, x := range path {
			leg[i] = geo.Point(x)
		}
		if t.overview == "simplified" {
			leg = geo.Simplify(leg, extent/pixels)
		}
		shape = append(shape, leg[1:]...)
		if len(shape) > maxShape {
			return nil, errorf("TooBig", "the geometry has over %d points: ask for less at a time, or for overview=false", maxShape)
		}
	}
	if len(shape) == 1 {
		shape = append(shape, shape[0])
	}
	return shape, nil
}

func (t *tour) appendGeometry(b []byte, shape []geo.Point) []byte {
	codec, ok := polylines[t.geometries]
	if !ok {
		b = append(b, `{"type":"LineString","coordinates":`...)
		return append(answer.AppendJSONArray(b, shape, appendPosition), '}')
	}
	degrees := make([]float64, 0, 2*len(shape))
	for _, p := range shape {
		degrees = append(degrees, p.Lat(), p.Lon())
	}
	encoded, _ := codec.EncodeFlatCoords(nil, degrees) // it fails only for an odd number
	quoted, _ := json.Marshal(string(encoded))         // a string cannot fail
	return append(b, quoted...)
}
