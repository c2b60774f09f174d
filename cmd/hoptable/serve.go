package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/roads"
	"example.com/hoptable/cmd/hoptable/internal/server"
	"example.com/hoptable/internal/atomicfile"
	"example.com/hoptable/table"
)

const loopback = "127.0.0.1"

type serveOptions struct {
	server.Options
	tables, origins     []string
	points              pointFlags
	listen              string
	private, watchStdin bool
}

func newServeCommand() *cobra.Command {
	var o serveOptions
	cmd := &cobra.Command{
		Use:   "serve -t [NAME=]TABLE...",
		Short: "Answer questions about tables over HTTP, and show them in a browser",
		Long: `Serve prints its URL. A browser finds a page there, and programs find JSON under /v1:
distance, distances, matrix, near, reach and more. On roads it also answers OSRM's table,
route and nearest services. /healthz and /metrics tell how it is doing.

With several tables, ?table=NAME chooses one, and so does OSRM's PROFILE word. A table is
taken up anew when it is rebuilt. An interrupt or SIGTERM ends the server once the running
requests have finished.`,
		Example: `  hoptable serve -t classic.hop
  curl 'http://127.0.0.1:8080/v1/distance?source=5&target=17&path=true'
  hoptable serve -t van.hop -t bike=city-bike.hop --cors https://example.com --log`,
		Args: o.moreTables,
		RunE: o.run,
	}
	f := cmd.Flags()
	f.StringArrayVarP(&o.tables, "table", "t", nil,
		"a `[NAME=]TABLE` to answer from, by default under its file's stem; may be repeated")
	f.StringVar(&o.listen, "listen", loopback+":8080", "where to listen, as `HOST:PORT`; port 0 picks a free one")
	f.BoolVar(&o.private, "private", false, "put a random secret in the URL, and refuse any request without it")
	f.StringArrayVar(&o.origins, "cors", nil, "let web pages of an `ORIGIN` read the answers; may be repeated")
	f.BoolVar(&o.LogRequests, "log", false, "write a line for each request to standard error")
	f.BoolVar(&o.Table.NoFallback, "no-fallback", false, "refuse a source that the table lacks")
	f.BoolVar(&o.watchStdin, "watch-stdin", false,
		"end when standard input does, and so with the program that holds it open")
	o.points.add(cmd)
	addCacheFlag(cmd)
	addJobsFlag(cmd, &o.Table.Jobs)
	return cmd
}

// moreTables takes the arguments for tables, if there is a -t before them, as in -t *.hop.
func (o *serveOptions) moreTables(cmd *cobra.Command, args []string) error {
	if len(o.tables) == 0 {
		return noArguments(cmd, args)
	}
	o.tables = append(o.tables, args...)
	return nil
}

func (o *serveOptions) run(cmd *cobra.Command, _ []string) error {
	if err := cmp.Or(o.setFiles(cmd), o.setAddress(cmd), o.setOrigins(), setCache(cmd, &o.Table)); err != nil {
		return err
	}
	if o.private {
		o.Secret = "/" + rand.Text()
	}
	o.Log = slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), nil))
	o.Locate = func(t *table.Table) (table.LocateOptions, error) {
		collectRequests(t)
		return o.locateOptions(cmd, t.Space())
	}
	ctx, stop := context.WithCancel(cmd.Context())
	defer stop()
	if o.watchStdin {
		go func() {
			_, _ = io.Copy(io.Discard, cmd.InOrStdin()) // an error is an end too
			stop()
		}()
	}
	return server.Serve(ctx, o.Options)
}

// locateOptions returns those of one table. Among several, each takes only the flags that suit it.
func (o *serveOptions) locateOptions(cmd *cobra.Command, space *bfs.Space) (table.LocateOptions, error) {
	points := o.points
	switch network := roads.Of(space); {
	case len(o.Files) == 1:
	case network == nil:
		return table.LocateOptions{}, nil
	case network.Walks():
		points.kerb = false
	}
	return points.options(cmd, space)
}

// setFiles reads --table.
func (o *serveOptions) setFiles(cmd *cobra.Command) error {
	if len(o.tables) == 0 {
		return usagef("%v", errNoTable)
	}
	for _, text := range o.tables {
		file := namedFile(text)
		if file.Name == "" || file.Path == "" {
			return usagef("--table %q: want TABLE or NAME=TABLE", text)
		}
		if i := slices.IndexFunc(o.Files, func(f server.File) bool { return f.Name == file.Name }); i >= 0 {
			const format = "%s and %s are both named %q: give one another name, as in -t NAME=%[2]s"
			return usagef(format, o.Files[i].Path, file.Path, file.Name)
		}
		if err := atomicfile.DistinctStream(cmd.OutOrStdout(), file.Path); err != nil {
			return err
		}
		o.Files = append(o.Files, file)
	}
	return nil
}

// namedFile reads [NAME=]TABLE. An equals sign is part of the path if there is such a file, or
// if it follows a folder.
func namedFile(text string) server.File {
	name, path, named := strings.Cut(text, "=")
	if _, err := os.Stat(text); err == nil || !named || strings.ContainsAny(name, `/\`) {
		base := filepath.Base(text)
		name, path = cmp.Or(strings.TrimSuffix(base, filepath.Ext(base)), base), text
	}
	return server.File{Name: strings.ToValidUTF8(name, "_"), Path: path}
}

// setOrigins reads --cors.
func (o *serveOptions) setOrigins() error {
	for _, text := range o.origins {
		origin, err := server.ParseOrigin(text)
		if err != nil {
			return usagef("--cors %q: %v", text, err)
		}
		o.Origins = append(o.Origins, origin)
	}
	return nil
}

// setAddress reads --listen.
func (o *serveOptions) setAddress(cmd *cobra.Command) error {
	host, port, err := net.SplitHostPort(o.listen)
	if err != nil {
		return usagef("--listen %q: want HOST:PORT, such as %s:8080", o.listen, loopback)
	}
	// Other machines are let in only by name, as with 0.0.0.0.
	address, err := net.ResolveTCPAddr("tcp", net.JoinHostPort(cmp.Or(host, loopback), port))
	if err != nil {
		return usagef("--listen: %v", err)
	}
	o.Host = host
	o.Listen = func() (*net.TCPListener, error) { return o.openPort(cmd, address) }
	return nil
}

// openPort listens, and says where. The URL alone goes to standard output, where programs read it.
func (o *serveOptions) openPort(cmd *cobra.Command, address *net.TCPAddr) (*net.TCPListener, error) {
	listener, err := net.ListenTCP("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("%w: choose another address with --listen", err)
	}
	if err := printResult(cmd, fmt.Sprintf("http://%s%s\n", listener.Addr(), o.Secret)); err != nil {
		_ = listener.Close() // err says more
		return nil, err
	}
	notef(cmd, "open this URL in a browser to see the page")
	if !address.IP.IsLoopback() && !o.private {
		notef(cmd, "anyone who can reach this address can read the tables: there is no password and no TLS")
	}
	return listener, nil
}
