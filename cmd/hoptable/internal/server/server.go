// Package server answers questions about tables over HTTP, as docs/openapi.yaml and
// docs/osrm.md describe. It only reads, and no request names a file.
//
// A request passes the guards (guard.go) and the router (routes.go). It then becomes a call
// (call.go), which borrows one edition of a table (choose.go) and claims its memory from the
// budget (budget.go). Its response is counted and logged once it has been sent (response.go).
package server

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"sync"

	"example.com/hoptable/table"
)

// Options say what [Serve] serves, and to whom.
type Options struct {
	Files []File
	Table table.Options // for every table; CacheBytes is for all of them together
	// Locate says where points land on a table that has been opened, or refuses that table.
	Locate func(*table.Table) (table.LocateOptions, error)

	// Listen is called once every table is open.
	Listen  func() (*net.TCPListener, error)
	Host    string   // the name by which the listener is asked for
	Secret  string   // if set, what every path must begin with, as in "/SECRET"
	Origins []string // of the web pages that may read the answers, as [ParseOrigin] gives them

	Log         *slog.Logger // for new tables, and for failures that are not the client's
	LogRequests bool
}

type server struct {
	limits limits
	local  bool         // only this machine can connect
	host   string       // the name that the user listens on
	secret string       // that every path must begin with; may be empty
	router http.Handler // for the requests that pass the guards

	log         *slog.Logger
	logRequests bool
	tally       *tally

	cache    *table.CachePool
	mu       sync.RWMutex
	editions []*edition // the current one of each table, in the order of their files

	budget                 budget
	smallSlots, largeSlots chan struct{} // one for each request at work
}

// Serve answers requests until ctx ends, and then lets the running ones finish. It takes up
// each table anew when its file is rebuilt.
func Serve(ctx context.Context, opts Options) error {
	opts.Table.Pool = table.NewCachePool(len(opts.Files))
	sources := newSources(opts)
	editions := make([]*edition, len(sources))
	var cached int64 // bytes, once the tables have been asked everything
	for i, source := range sources {
		e, err := source.open()
		if err != nil {
			return err
		}
		editions[i] = e
		cached += e.table.Info().DecodedBytes
	}
	l := defaultLimits()
	l.fit(min(cached, opts.Table.Pool.Stats().Budget), opts.Secret != "")
	leaveHeadroom()
	s := opts.newServer(l, editions)

	listener, err := opts.Listen()
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	go s.follow(ctx, sources)
	return s.serve(ctx, listener)
}

func (o Options) newServer(l limits, editions []*edition) *server {
	s := &server{
		limits: l, host: o.Host, secret: o.Secret,
		log: o.Log, logRequests: o.LogRequests, tally: newTally(),
		cache: o.Table.Pool, editions: editions,
		budget:     budget{total: l.memory, largest: l.largest},
		smallSlots: make(chan struct{}, l.working), largeSlots: make(chan struct{}, l.working),
	}
	s.router = allowOrigins(o.Origins, s.newRouter())
	for _, e := range editions {
		e.server = s
	}
	return s
}

func (s *server) serve(ctx context.Context, listener *net.TCPListener) error {
	s.local = listener.Addr().(*net.TCPAddr).IP.IsLoopback()
	web := &http.Server{
		Handler: s, ErrorLog: slog.NewLogLogger(s.log.Handler(), slog.LevelError),
		MaxHeaderBytes: s.limits.header, ReadHeaderTimeout: s.limits.readHeader, ReadTimeout: s.limits.read,
		WriteTimeout: s.limits.read + s.limits.work + s.limits.write, IdleTimeout: s.limits.idle,
		ConnContext: withConn, ConnState: trackState,
	}
	failed := make(chan error, 1)
	go func() { failed <- web.Serve(claimingListener{listener, s}) }()
	var err error
	select {
	case err = <-failed:
	case <-ctx.Done():
	}
	// The timeouts bound this wait.
	return errors.Join(err, web.Shutdown(context.WithoutCancel(ctx)))
}

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	response := newResponse(w, r)
	defer s.note(&response.record)
	if err := s.authorize(r); err != nil {
		s.refuse(response, r, err)
		return
	}
	s.router.ServeHTTP(response, r)
}
