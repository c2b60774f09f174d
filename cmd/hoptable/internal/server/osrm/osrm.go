// Package osrm answers requests in OSRM's HTTP protocol from a table of roads, as
// docs/osrm.md describes. The connection and its guards are package server's.
package osrm

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/hoptable/bfs/roads"
	"example.com/hoptable/table"
)

// The limits of one request.
const (
	maxPoints  = 25_000    // coordinates; also sources, and destinations
	maxNearest = 100       // roads near a point
	maxShape   = 2_000_000 // points of a route's geometry
)

// An Error is a refusal with one of OSRM's codes.
type Error struct{ Code, Message string }

func (e *Error) Error() string { return e.Message }

func errorf(code, format string, args ...any) error {
	return &Error{code, fmt.Sprintf(format, args...)}
}

// IsService reports whether a path begins with one of OSRM's services.
func IsService(path string) bool {
	name, _, _ := strings.Cut(strings.TrimPrefix(path, "/"), "/")
	return slices.Contains([]string{"table", "route", "nearest", "match", "trip", "tile"}, name)
}

// A Plan is a request that has been read. It says what the answer takes, before any is spent.
type Plan struct {
	Places  int   // to locate
	Targets int   // the columns of a matrix
	Bytes   int64 // that the answer needs beside those, roughly
	Room    int64 // a guess at the bytes that it will hold

	// Begin finds the points on the roads. The answer calls hold before it takes bytes that
	// cannot be foreseen, and fails if that does.
	Begin func(ctx context.Context, hold func(bytes int64) error) (*Answer, error)
}

// A service takes its options from a request, and plans the answer.
type service func(*request) *Plan

var services = map[string]service{"table": planTable, "route": planRoute, "nearest": planNearest}

// A Chooser returns the table that answers for a request's PROFILE word, and avoids just the
// classes that it excludes. Those are sorted and distinct, and nil if there are none.
type Chooser func(profile string, exclude []string) (*table.Table, error)

// Read checks a request. The path has been unescaped, the query has not, and the body is empty
// or JSON. A fault of the request is an [*Error], or else the error of choose.
func Read(choose Chooser, path, query string, body []byte) (*Plan, error) {
	parts := strings.SplitN(path, "/", 5) // before the first slash, service, version, profile, coordinates
	if len(parts) < 4 || parts[3] == "" {
		return nil, errorf("InvalidUrl", "write /SERVICE/v1/PROFILE/LON,LAT;LON,LAT")
	}
	plan := services[parts[1]]
	switch {
	case !IsService(path):
		return nil, errorf("InvalidService", "there is no service %.80q, only table, route and nearest", parts[1])
	case parts[2] != "v1":
		return nil, errorf("InvalidVersion", "there is no version %.80q, only v1", parts[2])
	case plan == nil:
		return nil, errorf("NotImplemented", "hoptable lacks the service %s", parts[1])
	}
	r := &request{options: map[string]string{}}
	if err := r.read(strings.Join(parts[4:], ""), query, body); err != nil {
		return nil, err
	}
	t, err := choose(parts[3], r.excluded())
	if err != nil {
		return nil, err
	}
	r.table, r.roads = t, roads.Of(t.Space())
	if r.roads == nil {
		return nil, errorf("NotImplemented", "this table was not built from an OpenStreetMap file")
	}
	if slices.ContainsFunc(r.sides, func(side table.Side) bool { return side != table.EitherSide }) {
		r.needStreets("approaches")
	}
	planned := plan(r)
	return planned, r.check()
}

// An Answer is JSON that is made a little at a time.
type Answer struct {
	pieces []piece
}

// A piece appends some members of the answer, or a part of one.
type piece func(ctx context.Context, b []byte) ([]byte, error)

func text(s string) piece {
	return func(_ context.Context, b []byte) ([]byte, error) { return append(b, s...), nil }
}

// newAnswer puts the code last, so that no answer which is cut short says "Ok". Each
// member before it ends with a comma.
func newAnswer(members ...piece) *Answer {
	return &Answer{pieces: slices.Concat([]piece{text("{")}, members, []piece{text(`"code":"Ok"}` + "\n")})}
}

// Done reports whether Append has given all of the answer.
func (a *Answer) Done() bool { return len(a.pieces) == 0 }

// Append appends more of the answer, until that is done or b has at least so many bytes.
func (a *Answer) Append(ctx context.Context, b []byte, enough int) (_ []byte, err error) {
	for err == nil && !a.Done() && len(b) < enough {
		b, err = a.pieces[0](ctx, b)
		a.pieces = a.pieces[1:]
	}
	return b, err
}
