package osrm

import (
	"cmp"
	"context"
	"errors"
	"math"
	"strconv"
	"strings"

	"github.com/twpayne/go-polyline"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/answer"
	"example.com/hoptable/internal/geo"
	"example.com/hoptable/internal/space"
	"example.com/hoptable/table"
)

// polylines are the codecs by OSRM's names for them. They have the latitude first.
var polylines = map[string]polyline.Codec{"polyline": {Dim: 2, Scale: 1e5}, "polyline6": {Dim: 2, Scale: 1e6}}

// readPoints reads LON,LAT;LON,LAT or a polyline.
func (r *request) readPoints(coordinates string) {
	name, rest, _ := strings.Cut(coordinates, "(")
	if codec, ok := polylines[name]; ok {
		encoded, closed := strings.CutSuffix(rest, ")")
		degrees, _, err := codec.DecodeFlatCoords(nil, []byte(encoded))
		if err != nil || !closed || len(degrees) == 0 {
			r.failf("InvalidQuery", "the coordinates are not a whole %s", name)
		}
		for i := 0; i < len(degrees) && r.err == nil; i += 2 {
			r.addPoint(degrees[i], degrees[i+1])
		}
		return
	}
	for point := range strings.SplitSeq(coordinates, ";") {
		first, second, _ := strings.Cut(point, ",")
		lon, errLon := strconv.ParseFloat(first, 64)
		lat, errLat := strconv.ParseFloat(second, 64)
		if errLon != nil || errLat != nil {
			r.failf("InvalidQuery", "coordinate %d is %.80q, not LON,LAT", len(r.points), point)
		}
		if r.err != nil {
			return
		}
		r.addPoint(lat, lon)
	}
}

func (r *request) addPoint(lat, lon float64) {
	p, ok := geo.At(lat, lon)
	switch {
	case !ok:
		r.failf("InvalidValue", "coordinate %d is not on the earth: its longitude is %g and its latitude %g", len(r.points), lon, lat)
	case len(r.points) == maxPoints:
		r.failf("TooBig", "a request may have %d coordinates", maxPoints)
	}
	r.points = append(r.points, p)
}

// noSegment has OSRM's own words, from whose end clients take the number.
func noSegment(i int) error {
	return errorf("NoSegment", "Could not find a matching segment for coordinate %d", i)
}

// snap checks the request, and finds each point's place on a road.
func (r *request) snap() (_ []geo.Spot, err error) {
	if err := r.check(); err != nil {
		return nil, err
	}
	spots := make([]geo.Spot, len(r.points))
	for i, p := range r.points {
		spots[i], err = r.roads.Network.Snap(p, r.radiuses[i])
		if _, far := errors.AsType[*geo.FarError](err); far {
			return nil, noSegment(i)
		}
		if err != nil {
			return nil, err
		}
	}
	return spots, nil
}

// stops are sites whose states are the numbers of some spots.
type stops struct {
	space.Sites
	spots []geo.Spot
}

// Locate puts the traveller on the road, since OSRM does not count the way there.
func (s stops) Locate(x bfs.State) (space.Spot, error) {
	at := s.spots[x]
	at.Point, at.Metres = at.On, 0
	return space.RoadSpot(at), nil
}

// among returns the table in which state i is spots[i].
func (r *request) among(spots []geo.Spot) *table.Table {
	return r.table.WithSites(stops{r.roads, spots})
}

// waypoints is the member that says where some points have landed.
func (r *request) waypoints(key string, spots []geo.Spot) piece {
	if r.skipWaypoints {
		return text("")
	}
	return func(_ context.Context, b []byte) ([]byte, error) {
		b = answer.AppendJSONArray(append(b, `"`+key+`":`...), spots, func(b []byte, at geo.Spot) []byte {
			b = appendPosition(append(b, `{"name":"","hint":"","location":`...), at.On)
			b = strconv.AppendFloat(append(b, `,"distance":`...), float64(at.Metres), 'f', 2, 64)
			return append(b, '}')
		})
		return append(b, ','), nil
	}
}

func appendPosition(b []byte, p geo.Point) []byte {
	b = strconv.AppendFloat(append(b, '['), p.Lon(), 'f', -1, 64)
	b = strconv.AppendFloat(append(b, ','), p.Lat(), 'f', -1, 64)
	return append(b, ']')
}

func planNearest(r *request) (*Answer, error) {
	number := r.whole("number", cmp.Or(r.take("number"), "1"), 1, math.MaxInt32)
	switch {
	case len(r.points) > 1:
		r.failf("InvalidOptions", "nearest takes one coordinate, not %d", len(r.points))
	case number > maxNearest:
		r.failf("TooBig", "number may be %d at most", maxNearest)
	}
	if err := r.check(); err != nil {
		return nil, err
	}
	spots, err := r.roads.Network.Nearest(r.points[0], number, r.radiuses[0])
	if err != nil || len(spots) == 0 {
		return nil, cmp.Or(err, noSegment(0))
	}
	return newAnswer(r.waypoints("waypoints", spots)), nil
}
