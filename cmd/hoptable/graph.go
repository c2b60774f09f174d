package main

import (
	"runtime/debug"

	"github.com/spf13/cobra"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/graphfile"
	"example.com/hoptable/cmd/hoptable/internal/input/sources"
	"example.com/hoptable/cmd/hoptable/internal/spelling"
)

func (s *spaceFlags) graphOptions(cmd *cobra.Command) graphfile.Options {
	opts := graphfile.Options{
		Encoding:   encodingOf(cmd).name,
		Header:     map[string]graphfile.Choice{"yes": graphfile.Yes, "no": graphfile.No}[s.header],
		Columns:    s.columns,
		Weighted:   s.weighted,
		Weight:     s.weight,
		Along:      s.along,
		Diagonal:   s.diagonal,
		NoEdge:     s.noEdge,
		ExactNames: s.exactNames,
		Spell:      s.spell,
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

// spell writes an option of the graph's reader as this command's flag.
func (s *spaceFlags) spell(o graphfile.Option) string {
	if o.Name == "Columns" {
		o.Name = "--" + s.columnsFlag
	}
	return spelling.Flag(o)
}

// zones reads --no-through.
func (s *spaceFlags) zones(cmd *cobra.Command, nodes *bfs.Space) ([]bfs.State, error) {
	opts := sources.Options{Zones: true, Encoding: encodingOf(cmd).parsed, Notice: noticer(cmd)}
	spans, err := sources.Spans(nodes, s.noThrough, opts)
	switch {
	case err != nil:
		return nil, usagef("--no-through: %v%s", err, spelling.Advice(err))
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
