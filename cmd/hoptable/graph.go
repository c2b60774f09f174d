package main

import (
	"errors"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/graphfile"
	"example.com/hoptable/cmd/hoptable/internal/sources"
	"example.com/hoptable/internal/records"
)

func (s *spaceFlags) graphOptions(cmd *cobra.Command) graphfile.Options {
	opts := graphfile.Options{
		Header:     map[string]graphfile.Choice{"yes": graphfile.Yes, "no": graphfile.No}[s.header],
		Columns:    s.columns,
		Weighted:   s.weighted,
		Weight:     s.weight,
		Along:      s.along,
		Diagonal:   s.diagonal,
		NoEdge:     s.noEdge,
		ExactNames: s.exactNames,
	}
	if s.format != "auto" {
		opts.Format = graphfile.Format(s.format)
	}
	if s.directed {
		opts.Directed = graphfile.Yes
	} else if s.undirected {
		opts.Directed = graphfile.No
	}
	if cmd.Flags().Changed("decimals") {
		opts.Decimals = &s.decimals
	}
	if s.noThrough != "" {
		opts.NoThrough = func(nodes *bfs.Space) ([]bfs.State, error) { return s.zones(cmd, nodes) }
	}
	return opts
}

// zones reads --no-through. It is read as --sources is, but has no flags to go with it.
func (s *spaceFlags) zones(cmd *cobra.Command, nodes *bfs.Space) ([]bfs.State, error) {
	reword := strings.NewReplacer("the sources", "the zones", "; --skip-unknown leaves such names out", "",
		", or leave such rows out with --skip-unknown", "", "choose with --source-column", `call it "node"`, "choose one with --source-column", `call one "node"`).Replace
	spans, err := sources.Spans(nodes, s.noThrough, sources.Options{Notice: func(note string) { notef(cmd, "%s", reword(note)) }})
	switch {
	case err != nil:
		return nil, usagef("--no-through: %s", reword(err.Error()))
	case spans == nil:
		return nodes.States()
	}
	return sources.States(nodes, spans, false)
}

func (s *spaceFlags) readGraph(cmd *cobra.Command) (*bfs.Space, error) {
	if _, err := parseColumns(s.columnsFlag, s.columns); err != nil {
		return nil, err
	}
	name, opts := s.graph, s.graphOptions(cmd)
	// A decompressor's window can be as large as the graph, and need not be doubled.
	defer debug.SetGCPercent(debug.SetGCPercent(40))
	var report graphfile.Report
	space, err := interruptibly(cmd.Context(), func() (space *bfs.Space, err error) {
		if name == "-" {
			name = "standard input"
			space, report, err = graphfile.Read(name, cmd.InOrStdin(), opts)
		} else {
			space, report, err = graphfile.Load(name, opts)
		}
		return space, err
	})
	// The readers know the flag as --columns, which is another one to some commands.
	reword := strings.NewReplacer("--columns", "--"+s.columnsFlag).Replace
	if input := (*records.Error)(nil); errors.As(err, &input) {
		input.Reason = reword(input.Reason)
	}
	if err != nil {
		return nil, err
	}
	direction := "undirected"
	if space.Directed() {
		direction = "directed"
	}
	notef(cmd, "read %s: %d nodes, %d edges; %s, %s", name, space.Len(), space.Edges(), direction, report.Why)
	for _, note := range report.Notes {
		notef(cmd, "  %s", note)
	}
	return space, nil
}
