package osrm

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/roads"
	"example.com/hoptable/table"
)

// A request is read by taking its options one by one. The first fault is kept for
// [request.check], which also refuses any option that was not taken.
type request struct {
	table   *table.Table
	roads   *roads.Network
	options map[string]string // as a URL writes them, wherever they came from
	err     error

	points        []bfs.State
	radiuses      []float64 // this and the next two have an element for each point, or none
	courses       []*table.Course
	sides         []table.Side
	anyRoad       bool
	skipWaypoints bool
}

func (r *request) failf(code, format string, args ...any) {
	r.err = cmp.Or(r.err, errorf(code, format, args...))
}

// read gathers the options, and takes those that all services have.
func (r *request) read(coordinates, query string, body []byte) error {
	r.readURL(coordinates, query)
	if len(body) > 0 {
		r.readJSON(body)
	}
	r.readPoints(r.take("coordinates"))
	r.radiuses = each(r, "radiuses", r.radius)
	r.courses = each(r, "bearings", r.course)
	r.sides = each(r, "approaches", r.side)
	r.anyRoad = r.choice("snapping", "default", "any") == "any"
	r.skipWaypoints = r.choice("skip_waypoints", "false", "true") == "true"
	r.choice("generate_hints", "true", "false")
	r.take("hints")
	if format := cmp.Or(r.take("format"), "json"); format != "json" {
		r.lack("format", format)
	}
	return r.err
}

// excluded takes the classes of road that are to be avoided.
func (r *request) excluded() []string {
	list := r.take("exclude")
	if list == "" || list == "none" {
		return nil
	}
	return slices.Compact(slices.Sorted(strings.SplitSeq(list, ",")))
}

func (r *request) readURL(coordinates, query string) {
	query, err := url.PathUnescape(query)
	if err != nil {
		r.failf("InvalidQuery", "%v", err)
	}
	// A question mark is a digit of a polyline, and not every client escapes it.
	if strings.HasPrefix(coordinates, "polyline") && !strings.Contains(coordinates, ")") {
		end := strings.Index(query, ")") + 1
		format, rest, _ := strings.Cut(query[end:], "?")
		coordinates, query = coordinates+"?"+query[:end]+format, rest
	}
	for _, format := range []string{"json", "flatbuffers"} {
		if rest, ok := strings.CutSuffix(coordinates, "."+format); ok {
			coordinates = rest
			r.set("format", format)
		}
	}
	r.set("coordinates", coordinates)
	for option := range strings.SplitSeq(query, "&") {
		key, value, hasValue := strings.Cut(option, "=")
		if !hasValue && key != "" {
			r.failf("InvalidQuery", "%.80q has no value", key)
		}
		r.set(key, value)
	}
}

func (r *request) readJSON(body []byte) {
	var members map[string]any
	if err := json.Unmarshal(body, &members); err != nil {
		r.failf("InvalidQuery", "the body is not a JSON object: %v", err)
	}
	for key, value := range members {
		separators := ";,"
		if key == "annotations" || key == "exclude" {
			separators = ","
		}
		r.set(key, asOption(value, separators))
	}
}

// asOption writes a JSON value as a URL would, given a separator for each depth of arrays.
func asOption(value any, separators string) string {
	if value == nil {
		return ""
	}
	array, ok := value.([]any)
	if !ok || separators == "" {
		return fmt.Sprint(value)
	}
	items := make([]string, len(array))
	for i, item := range array {
		items[i] = asOption(item, separators[1:])
	}
	return strings.Join(items, separators[:1])
}

// set leaves out an empty value, which asks for the default.
func (r *request) set(key, value string) {
	switch {
	case value == "":
	case r.options[key] != "":
		r.failf("InvalidQuery", "%.80s is given twice", key)
	default:
		r.options[key] = value
	}
}

func (r *request) take(key string) string {
	defer delete(r.options, key)
	return r.options[key]
}

// check returns the first fault, once a service has taken the options that it knows.
func (r *request) check() error {
	if len(r.options) > 0 {
		r.failf("InvalidQuery", "this service has no option %.80q", slices.Min(slices.Collect(maps.Keys(r.options))))
	}
	return r.err
}

// choice takes an option that has one of some values, of which the first is the default.
func (r *request) choice(key string, values ...string) string {
	value := cmp.Or(r.take(key), values[0])
	if !slices.Contains(values, value) {
		r.failf("InvalidQuery", "%s is %s, not %.80q", key, strings.Join(values, " or "), value)
	}
	return value
}

// lack refuses a value of an option that OSRM has.
func (r *request) lack(key, value string) {
	r.failf("NotImplemented", "hoptable lacks the option %s=%.80s", key, value)
}

// needStreets refuses an option if the table is too old for it.
func (r *request) needStreets(key string) {
	if !r.roads.HasStreets() {
		r.failf("NotImplemented", "%s: %v", key, bfs.ErrNoStreets)
	}
}

// each takes an option that has an element for each point, if it is given.
func each[T any](r *request, key string, parse func(element string) T) []T {
	list := r.take(key)
	if list == "" {
		return nil
	}
	if n := strings.Count(list, ";") + 1; n != len(r.points) {
		r.failf("InvalidOptions", "there are %d %s for %d coordinates", n, key, len(r.points))
		return nil
	}
	values := make([]T, 0, len(r.points))
	for element := range strings.SplitSeq(list, ";") {
		values = append(values, parse(element))
	}
	return values
}

// indexes takes an option that chooses some of the points, or by default all.
func (r *request) indexes(key string) (chosen []int) {
	list := cmp.Or(r.take(key), "all")
	switch {
	case list == "all":
		chosen = make([]int, len(r.points))
		for i := range chosen {
			chosen[i] = i
		}
	case strings.Count(list, ";") >= maxPoints:
		r.failf("TooBig", "a request may have %d %s", maxPoints, key)
	default:
		for index := range strings.SplitSeq(list, ";") {
			chosen = append(chosen, r.whole(key, index, 0, len(r.points)-1))
		}
	}
	return chosen
}

// number reads the value of an option, or one of its elements.
func (r *request) number(key, value string, least, most float64) float64 {
	x, err := strconv.ParseFloat(value, 64)
	switch {
	case err != nil || math.IsNaN(x):
		r.failf("InvalidQuery", "%s: %.80q is not a number", key, value)
	case x < least || x > most:
		r.failf("InvalidOptions", "%s: %g is not from %g to %g", key, x, least, most)
	}
	return x
}

// whole is number for a whole one.
func (r *request) whole(key, value string, least, most int) int {
	x := r.number(key, value, float64(least), float64(most))
	if x != math.Trunc(x) {
		r.failf("InvalidQuery", "%s: %.80q is not a whole number", key, value)
	}
	return int(x)
}
