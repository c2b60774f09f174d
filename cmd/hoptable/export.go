package main

import (
	"strings"

	"github.com/spf13/cobra"

	"example.com/hoptable/cmd/hoptable/internal/export"
	"example.com/hoptable/cmd/hoptable/internal/sources"
	"example.com/hoptable/internal/atomicfile"
	"example.com/hoptable/table"
)

type exportOptions struct{ output, sources, targets string }

func newExportCommand() *cobra.Command {
	var o exportOptions
	cmd := &cobra.Command{
		Use:   "export TABLE -o FILE",
		Short: "Write distances as a CSV or NumPy matrix",
		Long: `Export writes a row for each source and a column for each target, with -1 for
unreachable. NAME.npy gets its names in NAME.rows.txt and NAME.columns.txt.`,
		Example: `  hoptable export graph.hop -o distances.npy
  hoptable export classic.hop -o corner.csv --sources 0..9 --targets 0..99`,
		Args: oneTable,
		RunE: o.run,
	}
	addOutputFlag(cmd, &o.output, "the `FILE` to write, ending in .csv or .npy")
	cmd.Flags().StringVar(&o.sources, "sources", "all", "the rows, as a `SPEC`: all that are stored, a list, or @FILE")
	cmd.Flags().StringVar(&o.targets, "targets", "all", "the columns, as a `SPEC`")
	return cmd
}

func (o *exportOptions) run(cmd *cobra.Command, args []string) error {
	files, err := export.Files(o.output)
	if err != nil {
		return err
	}
	rowList, _ := sources.File(o.sources)
	columnList, _ := sources.File(o.targets)
	for _, file := range files {
		if err := atomicfile.Distinct(file, args[0], rowList, columnList); err != nil {
			return err
		}
	}
	t, err := table.Open(args[0], table.Options{})
	if err != nil {
		return err
	}
	defer closeTable(t)
	m := export.Matrix{Table: t}
	if m.Sources, err = sources.Parse(t.Space(), o.sources); err != nil {
		return err
	}
	if m.Targets, err = sources.Parse(t.Space(), o.targets); err != nil {
		return err
	}
	m.FillDefaults()
	if err := m.Write(cmd.Context(), o.output); err != nil {
		return err
	}
	notef(cmd, "wrote %s: %d sources by %d targets", strings.Join(files, ", "), len(m.Sources), len(m.Targets))
	return nil
}
