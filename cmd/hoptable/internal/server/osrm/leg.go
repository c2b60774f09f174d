package osrm

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/output"
)

// annotationNames are those that a leg can have.
var annotationNames = []string{"distance", "duration", "speed", "weight"}

// annotations takes the names of those that are asked for.
func (r *request) annotations() (names []string) {
	list := r.take("annotations")
	if list == "" || list == "false" {
		return nil
	}
	r.needStreets("annotations")
	if list == "true" {
		return annotationNames
	}
	for name := range strings.SplitSeq(list, ",") {
		switch {
		case name == "nodes" || name == "datasources":
			r.lack("annotations", name)
		case !slices.Contains(annotationNames, name):
			r.failf("InvalidQuery", "annotations has %s, not %.80q", strings.Join(annotationNames, " or "), name)
		case !slices.Contains(names, name):
			names = append(names, name)
		}
	}
	return names
}

// detailed reports whether the legs need their stretches.
func (t *tour) detailed() bool { return t.steps || t.annotations != nil }

func (t *tour) appendLegs(ctx context.Context, b []byte) (_ []byte, err error) {
	b = append(b, '[')
	for leg := range len(t.stops) - 1 {
		if leg > 0 {
			b = append(b, ',')
		}
		b, err = t.appendLeg(ctx, b, t.stops[leg], t.stops[leg+1])
		if err != nil {
			return nil, err
		}
	}
	return append(b, ']'), nil
}

// appendLeg appends the leg between the places with two indexes.
func (t *tour) appendLeg(ctx context.Context, b []byte, from, to int) (_ []byte, err error) {
	var stretches []bfs.Stretch
	if t.detailed() {
		stretches, err = t.stretches(ctx, from, to)
		if err != nil {
			return nil, err
		}
	}
	if t.steps {
		b = output.AppendArray(append(b, `{"steps":`...), bfs.Manoeuvres(stretches), t.appendStep)
		b = output.AppendJSON(append(b, `,"summary":`...), strings.Join(bfs.MainStreets(stretches, 2), ", "))
	} else {
		b = append(b, `{"steps":[],"summary":""`...)
	}
	if t.annotations != nil {
		b = t.appendAnnotation(append(b, `,"annotation":`...), bfs.Segments(stretches))
	}
	return append(t.appendSums(append(b, ','), t.routes[from:to]), '}'), nil
}

// stretches returns those between the places with two indexes. OSRM has steps even for a leg that
// goes nowhere, so that gets one stretch, of no length.
func (t *tour) stretches(ctx context.Context, from, to int) (all []bfs.Stretch, _ error) {
	for _, route := range t.routes[from:to] {
		stretches, err := route.Stretches()
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		if err := t.holdDetails(stretches); err != nil {
			return nil, err
		}
		all = append(all, stretches...)
	}
	if all != nil {
		return all, nil
	}
	name, err := t.table.StreetName(t.places[from])
	nowhere := []bfs.Stretch{{Name: name, Shape: []bfs.State{t.places[from].On()}}}
	return nowhere, cmp.Or(err, t.holdDetails(nowhere))
}

// holdDetails takes the memory that the steps and annotations of some stretches need.
func (t *tour) holdDetails(stretches []bfs.Stretch) error {
	points := 0
	for _, s := range stretches {
		points += len(s.Shape)
	}
	t.detailPoints += points
	if t.detailPoints > maxShape {
		return errorf("TooBig", "the steps or annotations have over %d points: ask for less at a time", maxShape)
	}
	return t.hold(detailBytes * int64(points))
}

// appendAnnotation appends an object with an array for each annotation.
func (t *tour) appendAnnotation(b []byte, segments []bfs.Segment) []byte {
	separator := byte('{')
	for _, name := range t.annotations {
		b = append(output.AppendJSON(append(b, separator), name), ':')
		b = output.AppendArray(b, segments, func(b []byte, s bfs.Segment) []byte {
			switch name {
			case "distance":
				return appendTenths(b, s.Metres)
			case "duration":
				return appendTenths(b, s.Seconds)
			case "weight":
				return appendTenths(b, t.weight(s.Seconds, s.Metres))
			}
			metresPerSecond := s.Speed / 3.6
			return appendTenths(b, bfs.Distance(math.Round(tenths*metresPerSecond)))
		})
		separator = ','
	}
	return append(b, '}')
}
