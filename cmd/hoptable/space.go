package main

import (
	"cmp"
	"context"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/graphfile"
	"example.com/hoptable/internal/records"
	"example.com/hoptable/table"
)

// spaceFlags are the flags that define a space.
type spaceFlags struct {
	bounds, moves        string
	graph                string
	directed, undirected bool
	header, columns      string
	columnsFlag          string
}

// add registers the flags. The one for a graph's columns is named by the
// caller, since query has columns of its own.
func (s *spaceFlags) add(cmd *cobra.Command, columnsFlag string) {
	s.columnsFlag = columnsFlag
	f := cmd.Flags()
	f.StringVar(&s.bounds, "range", "", "the states, as `LO..HI` (default 0..100000)")
	f.StringVar(&s.moves, "moves", "", "the moves, as a comma `LIST` (default \"x-1, x+1, 2*x\")")
	f.StringVar(&s.graph, "graph", "", "a graph instead: an edge list, SIF or Matrix Market `FILE`, or - for standard input")
	f.BoolVar(&s.directed, "directed", false, "read the graph's edges as one-way")
	f.BoolVar(&s.undirected, "undirected", false, "read the graph's edges as two-way")
	f.StringVar(&s.columns, columnsFlag, "", "the graph file's node columns, by name or number, as `A,B`")
	addChoiceFlag(cmd, &s.header, "header", []string{"auto", "yes", "no"}, "whether the graph file's first line is something other than an edge")
}

func (s *spaceFlags) check(cmd *cobra.Command) error {
	for _, name := range []string{"range", "moves", "graph", "table", "input", "sources"} {
		if f := cmd.Flag(name); f != nil && f.Changed && f.Value.String() == "" {
			return usagef("--%s is empty", name)
		}
	}
	switch {
	case s.directed && s.undirected:
		return usagef("--directed and --undirected contradict each other")
	case s.graph != "" && (s.bounds != "" || s.moves != ""):
		return usagef("a space is either --graph, or --range and --moves")
	case s.graph == "" && (s.columns != "" || s.header != "auto"):
		return usagef("--%s and --header describe a graph file, so they need --graph", s.columnsFlag)
	}
	return nil
}

// space returns the space that the flags define. What they leave out is as in
// the given one.
func (s *spaceFlags) space(cmd *cobra.Command, given *bfs.Space) (*bfs.Space, error) {
	if err := s.check(cmd); err != nil {
		return nil, err
	}
	switch {
	case s.graph != "":
		return s.readGraph(cmd)
	case !given.IsGraph() && (s.directed || s.undirected):
		return nil, usagef("--directed and --undirected apply to a graph, and this space is a range")
	case s.bounds == "" && s.moves == "":
		return given, nil
	case given.IsGraph():
		given = bfs.Classic()
	}
	lo, hi := given.Bounds()
	if s.bounds != "" {
		first, last, err := records.Range(s.bounds)
		if err != nil {
			return nil, usagef("--range: %v", err)
		}
		lo, hi = bfs.State(first), bfs.State(last)
	}
	return bfs.NewRange(lo, hi, cmp.Or(s.moves, strings.Join(given.Moves(), ", ")))
}

func (s *spaceFlags) readGraph(cmd *cobra.Command) (*bfs.Space, error) {
	opts := graphfile.Options{Header: map[string]graphfile.Choice{"yes": graphfile.Yes, "no": graphfile.No}[s.header]}
	if s.directed {
		opts.Directed = graphfile.Yes
	} else if s.undirected {
		opts.Directed = graphfile.No
	}
	var err error
	if opts.Columns, err = parseColumns(s.columnsFlag, s.columns); err != nil {
		return nil, err
	}
	in, done, err := openInput(cmd, s.graph)
	if err != nil {
		return nil, err
	}
	defer done()
	var report graphfile.Report
	space, err := interruptibly(cmd.Context(), func() (space *bfs.Space, err error) {
		space, report, err = graphfile.Read(in, opts)
		return space, err
	})
	if err != nil {
		return nil, err
	}
	direction := "undirected"
	if space.Directed() {
		direction = "directed"
	}
	notef(cmd, "read %s: %d nodes, %d edges; %s, %s", in.Name(), space.Len(), space.Edges(), direction, report.Why)
	for _, note := range report.Notes {
		notef(cmd, "  %s", note)
	}
	return space, nil
}

// open returns the table at path, which the flags must not contradict, or
// without a path a live table of the flags' space.
func (s *spaceFlags) open(cmd *cobra.Command, path string, opts table.Options) (*table.Table, error) {
	if path == "" {
		space, err := s.space(cmd, bfs.Classic())
		if err != nil {
			return nil, err
		}
		return table.Live(space, opts), nil
	}
	t, err := table.Open(path, opts)
	if err != nil {
		return nil, err
	}
	stored := t.Space()
	flagged, err := s.space(cmd, stored)
	if err == nil && (flagged != stored && !flagged.Equal(stored) || s.directed && !stored.Directed() || s.undirected && stored.Directed()) {
		err = usagef("the flags contradict the space of %s (%s): leave them out, or build another table", path, stored)
	}
	if err != nil {
		closeTable(t)
		return nil, err
	}
	return t, nil
}

// closeTable has no error to report: the table was only read.
func closeTable(t *table.Table) { _ = t.Close() }

// openInput opens a file of text, or standard input for "-".
func openInput(cmd *cobra.Command, path string) (in *records.Scanner, done func(), err error) {
	if path == "-" {
		return records.NewScanner("standard input", cmd.InOrStdin()), func() {}, nil
	}
	r, err := os.Open(path)
	if err != nil {
		return nil, nil, err
	}
	return records.NewScanner(path, r), func() { _ = r.Close() }, nil
}

// interruptibly returns when ctx ends, even if work, which may be waiting for
// input, does not.
func interruptibly[T any](ctx context.Context, work func() (T, error)) (T, error) {
	var result, none T
	done := make(chan error, 1)
	go func() {
		var err error
		result, err = work()
		done <- err
	}()
	select {
	case err := <-done:
		return result, err
	case <-ctx.Done():
		return none, ctx.Err()
	}
}
