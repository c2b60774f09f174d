package server

import (
	"context"
	"log/slog"
	"net/http"
	"time"
)

// A record is what the metrics and the log know of a request. None of it is the client's own
// text, so it can hold neither a point nor the secret.
type record struct {
	client string // its address
	method string
	route  string // the name of an endpoint
	table  string // empty if none was chosen
	status int
	cause  cause // empty unless the request failed
	bytes  int64 // of the body, as it was sent
	start  time.Time
}

// other stands in a record for a method or a path that no route has.
const other = "other"

// A response is an [http.ResponseWriter] that keeps the record of its request.
type response struct {
	http.ResponseWriter
	record
}

func newResponse(w http.ResponseWriter, r *http.Request) *response {
	method := other
	switch r.Method {
	case http.MethodGet, http.MethodHead, http.MethodPost, http.MethodOptions:
		method = r.Method
	}
	return &response{w, record{
		client: r.RemoteAddr, method: method, route: other, status: http.StatusOK, start: time.Now(),
	}}
}

func (r *response) WriteHeader(status int) {
	r.status = status
	r.ResponseWriter.WriteHeader(status)
}

func (r *response) Write(p []byte) (int, error) {
	n, err := r.ResponseWriter.Write(p)
	r.bytes += int64(n)
	return n, err
}

// note counts a request that is over, and logs it if that is wanted.
func (s *server) note(r *record) {
	took := time.Since(r.start)
	s.tally.addRequest(r, took)
	if !s.logRequests {
		return
	}
	attrs := []slog.Attr{
		slog.String("client", r.client), slog.String("method", r.method), slog.String("route", r.route),
		slog.Int("status", r.status), slog.Int64("bytes", r.bytes),
		slog.Float64("ms", float64(took.Microseconds())/1e3),
	}
	if r.table != "" {
		attrs = append(attrs, slog.String("table", r.table))
	}
	if r.cause != "" {
		attrs = append(attrs, slog.String("cause", string(r.cause)))
	}
	s.log.LogAttrs(context.Background(), slog.LevelInfo, "request", attrs...)
}
