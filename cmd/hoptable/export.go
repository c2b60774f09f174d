package main

import (
	"strings"

	"github.com/spf13/cobra"

	"example.com/hoptable/cmd/hoptable/internal/export"
	"example.com/hoptable/internal/atomicfile"
	"example.com/hoptable/table"
)

type exportOptions struct {
	spec   specFlags
	output string
}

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
	o.spec.addSources(cmd, "the rows, as a `SPEC`: all that are stored, a list, or @FILE")
	o.spec.addTargets(cmd, "the columns, as a `SPEC`")
	return cmd
}

func (o *exportOptions) run(cmd *cobra.Command, args []string) error {
	files, err := export.Files(o.output)
	if err != nil {
		return err
	}
	for _, file := range files {
		if err := atomicfile.Distinct(file, append(o.spec.files(), args[0])...); err != nil {
			return err
		}
	}
	t, err := table.Open(args[0], table.Options{})
	if err != nil {
		return err
	}
	defer closeTable(t)
	m := export.Matrix{Table: t}
	if m.Sources, m.Targets, err = o.spec.states(cmd, t.Space()); err != nil {
		return err
	}
	m.FillDefaults()
	if err := m.Write(cmd.Context(), o.output); err != nil {
		return err
	}
	notef(cmd, "wrote %s: %d sources by %d targets", strings.Join(files, ", "), len(m.Sources), len(m.Targets))
	return nil
}
