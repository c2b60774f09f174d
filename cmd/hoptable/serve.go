package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"log"
	"net"

	"github.com/spf13/cobra"

	"example.com/hoptable/cmd/hoptable/internal/server"
	"example.com/hoptable/internal/atomicfile"
	"example.com/hoptable/internal/memory"
	"example.com/hoptable/table"
)

const loopback = "127.0.0.1"

type serveOptions struct {
	server.File
	points              pointFlags
	listen              string
	private, watchStdin bool
}

func newServeCommand() *cobra.Command {
	var o serveOptions
	cmd := &cobra.Command{
		Use:   "serve -t TABLE",
		Short: "Answer questions about a table over HTTP",
		Long: `Serve prints its URL, and then answers GET /v1/distance, /v1/states and /v1/info,
and POST /v1/distances, /v1/matrix, /v1/near, /v1/reach, /v1/next and /v1/centrality,
in JSON. On roads it also answers /v1/snap, and OSRM's table, route and nearest services.
It takes up the table anew when that is rebuilt. An interrupt or SIGTERM ends it
once the running requests have finished.`,
		Example: `  hoptable serve -t classic.hop
  curl 'http://127.0.0.1:8080/v1/distance?source=5&target=17&path=true'`,
		Args: noArguments,
		RunE: o.run,
	}
	f := cmd.Flags()
	addTableFlag(cmd, &o.Path, "the `TABLE` to answer from")
	f.StringVar(&o.listen, "listen", loopback+":8080", "where to listen, as `HOST:PORT`; port 0 picks a free one")
	f.BoolVar(&o.private, "private", false, "put a random secret in the URL, and refuse any request without it")
	f.BoolVar(&o.NoFallback, "no-fallback", false, "refuse a source that the table lacks")
	f.BoolVar(&o.watchStdin, "watch-stdin", false,
		"end when standard input does, and so with the program that holds it open")
	o.points.add(cmd)
	addCacheFlag(cmd)
	addJobsFlag(cmd, &o.Jobs)
	return cmd
}

func (o *serveOptions) run(cmd *cobra.Command, _ []string) error {
	if o.Path == "" {
		return usagef("%v", errNoTable)
	}
	host, port, err := net.SplitHostPort(o.listen)
	if err != nil {
		return usagef("--listen %q: want HOST:PORT, such as %s:8080", o.listen, loopback)
	}
	// Other machines are let in only by name, as with 0.0.0.0.
	address, err := net.ResolveTCPAddr("tcp", net.JoinHostPort(cmp.Or(host, loopback), port))
	if err != nil {
		return usagef("--listen: %v", err)
	}
	if err := setCache(cmd, &o.Options); err != nil {
		return err
	}
	o.CacheBytes = cmp.Or(o.CacheBytes, memory.Cache(table.DefaultCacheBytes)) // the same for every table to come
	if err := atomicfile.DistinctStream(cmd.OutOrStdout(), o.Path); err != nil {
		return err
	}
	o.Check = func(t *table.Table) error {
		collectEvicted(t)
		_, err := o.points.options(cmd, t.Space())
		return err
	}
	t, err := o.Open()
	if err != nil {
		return err
	}
	listener, err := net.ListenTCP("tcp", address)
	if err != nil {
		return fmt.Errorf("%w: choose another address with --listen", err)
	}
	defer func() { _ = listener.Close() }() // unless Serve has
	opts := server.Options{File: &o.File, Host: host, Log: log.New(cmd.ErrOrStderr(), "hoptable: ", 0)}
	opts.Locate, _ = o.points.options(cmd, t.Space()) // Open has checked them
	if o.private {
		opts.Secret = "/" + rand.Text()
	}
	if err := printResult(cmd, fmt.Sprintf("http://%s%s\n", listener.Addr(), opts.Secret)); err != nil {
		return err
	}
	if !address.IP.IsLoopback() && !o.private {
		notef(cmd, "anyone who can reach this address can read the table: there is no password and no TLS")
	}
	ctx, stop := context.WithCancel(cmd.Context())
	defer stop()
	if o.watchStdin {
		go func() {
			_, _ = io.Copy(io.Discard, cmd.InOrStdin()) // an error is an end too
			stop()
		}()
	}
	return server.Serve(ctx, listener, t, opts)
}
