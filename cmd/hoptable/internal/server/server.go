// Package server answers questions about one table over HTTP, as
// docs/openapi.yaml and docs/osrm.md describe. It only reads, and no request names a file.
package server

import (
	"context"
	"crypto/subtle"
	"errors"
	"log"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"example.com/hoptable/bfs/roads"
	"example.com/hoptable/cmd/hoptable/internal/server/osrm"
	"example.com/hoptable/table"
)

type server struct {
	log    *log.Logger
	limits limits
	local  bool                // only this machine can connect
	host   string              // the name that the user listens on
	locate table.LocateOptions // for the server's own routes
	secret string              // that every path must begin with; may be empty

	mu      sync.RWMutex
	current *edition

	slots   chan struct{} // one for each request at work
	waiting atomic.Int64  // requests at work or in line for a slot
	held    atomic.Int64  // bytes of bodies and answers
}

func newServer(t *table.Table, l limits, faults *log.Logger) *server {
	s := &server{log: faults, limits: l, slots: make(chan struct{}, l.working)}
	s.install(t)
	return s
}

// Options adjust [Serve].
type Options struct {
	File   *File // that the table came from
	Locate table.LocateOptions
	Host   string      // the name by which the listener was asked for
	Secret string      // if set, the path before /v1, as in "/SECRET"
	Log    *log.Logger // for new tables, and for faults that are not the client's
}

// Serve answers requests until ctx ends, and then lets the running ones finish. It
// answers from t until the file is rebuilt, and closes each table that it replaces.
func Serve(ctx context.Context, listener *net.TCPListener, t *table.Table, opts Options) error {
	s := newServer(t, defaultLimits(), opts.Log)
	s.host, s.secret, s.locate = opts.Host, opts.Secret, opts.Locate
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	go s.follow(ctx, opts.File)
	return s.serve(ctx, listener)
}

func (s *server) serve(ctx context.Context, listener *net.TCPListener) error {
	s.local = listener.Addr().(*net.TCPAddr).IP.IsLoopback()
	web := &http.Server{
		Handler: s, ErrorLog: s.log, MaxHeaderBytes: s.limits.header,
		ReadHeaderTimeout: s.limits.readHeader, ReadTimeout: s.limits.read,
		WriteTimeout: s.limits.read + s.limits.work + s.limits.write, IdleTimeout: s.limits.idle,
		ConnContext: func(ctx context.Context, c net.Conn) context.Context { return context.WithValue(ctx, connKey{}, c) },
	}
	failed := make(chan error, 1)
	go func() { failed <- web.Serve(listener) }()
	var err error
	select {
	case err = <-failed:
	case <-ctx.Done():
	}
	// The timeouts bound this wait.
	return errors.Join(err, web.Shutdown(context.WithoutCancel(ctx)))
}

// A reply is a whole answer. It is not streamed, so a late error still gets its status.
type reply struct {
	contentType string
	body        []byte
}

const (
	jsonType = "application/json"
	npyType  = "application/x-npy"
)

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	status := http.StatusOK
	var answer reply
	path, err := s.admit(r)
	if err == nil {
		answer, err = s.route(w, r, path)
	}
	if errors.Is(err, errStreamed) {
		return
	}
	if err == nil {
		err = s.holdAnswer(len(answer.body))
	}
	if err == nil {
		defer s.release(len(answer.body))
	} else {
		status, answer = s.explain(w.Header(), path, err)
	}
	w.Header()["Content-Type"] = []string{answer.contentType}
	w.Header()["Content-Length"] = []string{strconv.Itoa(len(answer.body))}
	w.WriteHeader(status)
	_, _ = w.Write(answer.body) // it fails only if there is nobody to tell
}

// admit refuses a stranger. It returns the path without the secret.
func (s *server) admit(r *http.Request) (path string, _ error) {
	path = r.URL.Path
	if len(path) < len(s.secret) || subtle.ConstantTimeCompare([]byte(path[:len(s.secret)]), []byte(s.secret)) == 0 {
		return path, refusef(http.StatusForbidden, "this server is private: use the whole URL that it printed")
	}
	path = path[len(s.secret):]
	if s.local && !s.isOwn(r.Host) {
		return path, refusef(http.StatusForbidden, "the Host %.80q is not this machine: ask for localhost or 127.0.0.1", r.Host)
	}
	return path, nil
}

func (s *server) route(w http.ResponseWriter, r *http.Request, path string) (reply, error) {
	e := s.borrow()
	defer e.users.Done()
	w.Header()["Hoptable-Edition"] = e.id
	var get func(*http.Request) (reply, error)
	var post question
	switch path {
	case "/v1/distance":
		get = e.distance
	case "/v1/info":
		get = e.info
	case "/v1/states":
		get = e.states
	case "/v1/distances":
		post = e.distances
	case "/v1/matrix":
		post = e.matrix
	case "/v1/near":
		post = e.near
	case "/v1/next":
		post = e.next
	case "/v1/centrality":
		post = e.centrality
	case "/v1/reach":
		post = e.reach
	case "/v1/snap":
		post = e.snap
	default:
		if osrm.IsService(path) || roads.Of(e.table.Space()) != nil && !strings.HasPrefix(path, "/v1/") {
			return e.osrm(w, r, path)
		}
		return reply{}, refusef(http.StatusNotFound, "no such route: there are /v1/distance, distances, matrix, near, next, reach, centrality, snap, states and info")
	}
	allowed := "GET, HEAD"
	switch {
	case get != nil && (r.Method == http.MethodGet || r.Method == http.MethodHead):
		return get(r)
	case post != nil && r.Method == http.MethodPost:
		return s.ask(post, r)
	case post != nil:
		allowed = http.MethodPost
	}
	w.Header().Set("Allow", allowed)
	return reply{}, refusef(http.StatusMethodNotAllowed, "%s takes %s", path, allowed)
}

// A question answers a request that has a body.
type question func(ctx context.Context, header http.Header, body []byte) (reply, error)

// ask reads the body before it takes a slot, so a slow client keeps no one from working.
func (s *server) ask(q question, r *http.Request) (reply, error) {
	body, err := s.readBody(r)
	defer s.release(len(body))
	if err != nil {
		return reply{}, err
	}
	return s.inSlot(r.Context(), func(ctx context.Context) (reply, error) { return q(ctx, r.Header, body) })
}

// isOwn reports whether a Host header names this machine. A web page that points
// its own domain at the loopback address sends that domain. The port is not
// compared, since a tunnel changes it.
func (s *server) isOwn(header string) bool {
	host := (&url.URL{Host: header}).Hostname()
	if ip, err := netip.ParseAddr(host); err == nil {
		return ip.IsLoopback() || ip.IsUnspecified() // VROOM asks for 0.0.0.0, which reaches this machine
	}
	return strings.EqualFold(host, "localhost") || host != "" && strings.EqualFold(host, s.host)
}
