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
	"example.com/hoptable/bfs/roads"
	"example.com/hoptable/cmd/hoptable/internal/output"
	"example.com/hoptable/table"
)

// polylines are the codecs by OSRM's names for them. They have the latitude first.
var polylines = map[string]polyline.Codec{"polyline": {Dim: 2, Scale: 1e5}, "polyline6": {Dim: 2, Scale: 1e6}}

// maxPolylinePoint is the most letters that one point takes in a polyline.
const maxPolylinePoint = 12

// readPoints reads LON,LAT;LON,LAT or a polyline.
func (r *request) readPoints(coordinates string) {
	name, rest, _ := strings.Cut(coordinates, "(")
	if codec, ok := polylines[name]; ok {
		encoded, closed := strings.CutSuffix(rest, ")")
		if len(encoded) > maxPoints*maxPolylinePoint {
			r.failf("TooBig", "a request may have %d coordinates", maxPoints)
			return
		}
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
	p, err := roads.Point(lat, lon)
	switch {
	case err != nil:
		const format = "coordinate %d is not on the earth: its longitude is %g and its latitude %g"
		r.failf("InvalidValue", format, len(r.points), lon, lat)
	case len(r.points) == maxPoints:
		r.failf("TooBig", "a request may have %d coordinates", maxPoints)
	}
	r.points = append(r.points, p)
}

// waypoints is the member that says where some points have landed.
func (r *request) waypoints(key string, places []table.Place) piece {
	if r.skipWaypoints {
		return text("")
	}
	return func(_ context.Context, b []byte) ([]byte, error) {
		b, err := r.appendWaypoints(append(b, `"`+key+`":`...), places)
		return append(b, ','), err
	}
}

func (r *request) appendWaypoints(b []byte, places []table.Place) (_ []byte, err error) {
	b = output.AppendArray(b, places, func(b []byte, at table.Place) []byte {
		name, failed := r.table.StreetName(at)
		err = cmp.Or(err, failed)
		b = output.AppendJSON(append(b, `{"name":`...), name)
		b = output.AppendPosition(append(b, `,"hint":"","location":`...), at.On())
		b = strconv.AppendFloat(append(b, `,"distance":`...), at.Metres(), 'f', 2, 64)
		return append(b, '}')
	})
	return b, err
}

// secondsAndMetres puts a table's two measures in that order.
func secondsAndMetres[T any](r *request, first, second T) (seconds, metres T) {
	if r.roads.Shortest() {
		return second, first
	}
	return first, second
}

func planNearest(r *request) *Plan {
	number := r.whole("number", cmp.Or(r.take("number"), "1"), 1, math.MaxInt32)
	switch {
	case len(r.points) > 1:
		r.failf("InvalidOptions", "nearest takes one coordinate, not %d", len(r.points))
	case number > maxNearest:
		r.failf("TooBig", "number may be %d at most", maxNearest)
	}
	begin := func(context.Context, func(int64) error) (*Answer, error) {
		places, err := r.table.Nearby(r.points[0], number, r.landing(0))
		if errors.Is(err, bfs.ErrState) {
			return nil, noSegment(0)
		}
		return newAnswer(r.waypoints("waypoints", places)), err
	}
	return &Plan{Places: number, Begin: begin}
}
