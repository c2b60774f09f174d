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
	"strings"
	"sync"

	"example.com/hoptable/table"
)

type server struct {
	log    *log.Logger
	limits limits
	local  bool                // only this machine can connect
	host   string              // the name that the user listens on
	locate table.LocateOptions // for the server's own routes
	secret string              // that every path must begin with; may be empty
	router *http.ServeMux

	mu      sync.RWMutex
	current *edition

	budget                 budget
	smallSlots, largeSlots chan struct{} // one for each request at work
}

func newServer(t *table.Table, l limits, faults *log.Logger) *server {
	s := &server{log: faults, limits: l, budget: budget{total: l.memory, largest: l.largest}}
	s.smallSlots, s.largeSlots = make(chan struct{}, l.working), make(chan struct{}, l.working)
	s.install(t)
	s.router = s.newRouter()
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
	l := defaultLimits()
	l.fit(t, opts.File.CacheBytes)
	leaveHeadroom()
	s := newServer(t, l, opts.Log)
	s.host, s.secret, s.locate = opts.Host, opts.Secret, opts.Locate
	s.router = s.newRouter()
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
		ConnContext: withConn, ConnState: trackState,
	}
	failed := make(chan error, 1)
	go func() { failed <- web.Serve(claimingListener{listener, &s.budget}) }()
	var err error
	select {
	case err = <-failed:
	case <-ctx.Done():
	}
	// The timeouts bound this wait.
	return errors.Join(err, web.Shutdown(context.WithoutCancel(ctx)))
}

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if err := s.authorize(r); err != nil {
		s.respond(func(*call) (reply, error) { return reply{}, err })(w, r)
		return
	}
	s.router.ServeHTTP(w, r)
}

// respond sends what a handler answers, or explains its error.
func (s *server) respond(handle handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		claim := &connOf(r).claim
		c := &call{server: s, request: r, response: w, claim: claim, kept: claim.bytes}
		switch answer, err := c.answer(handle); {
		case err == nil:
			answer.send(w, http.StatusOK)
		case errors.Is(err, errStreamed):
		case errors.Is(err, errBrokenOff):
			panic(http.ErrAbortHandler) // which is how a handler asks net/http to drop a connection
		default:
			status, answer := s.explain(w.Header(), c.path(), err)
			answer.send(w, status)
		}
	}
}

// answer makes the reply to a request, and gives back all that the work took.
func (c *call) answer(handle handler) (_ reply, err error) {
	defer catchPanic(&err)
	defer c.endTurn()
	answer, err := handle(c)
	if err != nil {
		c.claim.shrink(c.kept)
		return reply{}, err
	}
	return answer, c.keep(answer)
}

// authorize refuses a stranger.
func (s *server) authorize(r *http.Request) error {
	forbidf := func(format string, args ...any) error {
		return refusef(http.StatusForbidden, causeForbidden, format, args...)
	}
	path := r.URL.Path
	if len(path) < len(s.secret) || subtle.ConstantTimeCompare([]byte(path[:len(s.secret)]), []byte(s.secret)) == 0 {
		return forbidf("this server is private: use the whole URL that it printed")
	}
	if s.local && !s.isOwn(r.Host) {
		return forbidf("the Host %.80q is not this machine: ask for localhost or 127.0.0.1", r.Host)
	}
	return nil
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
