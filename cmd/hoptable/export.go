package main

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/answer"
	"example.com/hoptable/cmd/hoptable/internal/export"
	"example.com/hoptable/internal/atomicfile"
	"example.com/hoptable/table"
)

type exportOptions struct {
	space                 spaceFlags
	spec                  specFlags
	table, output, format string
	measure               string
	grid, force           bool
}

func newExportCommand() *cobra.Command {
	o := exportOptions{spec: specFlags{repeats: [2]bool{true, true}}}
	cmd := &cobra.Command{
		Use:   "export [TABLE] -o FILE",
		Short: "Write distances as a CSV, TSV or NumPy matrix",
		Long: `Export writes a row for each source and a column for each target, with -1 for
unreachable. NAME.npy gets its names in NAME.rows.txt and NAME.columns.txt.
Without a table, the distances are searched live.`,
		Example: `  hoptable export graph.hop -o distances.npy
  hoptable export city.hop --sources @stops.csv --targets @stops.csv -o seconds.csv
  hoptable export classic.hop -o corner.csv --sources 0..9 --targets 0..99
  hoptable export --graph roads.csv --weighted --sources @depots.txt -o - --format tsv
  hoptable export castle.hop --sources 3:3 --grid -o field.npy`,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return nil
			} else if o.table != "" {
				return errors.New("expected one TABLE, with -t or without, not both")
			}
			o.table = args[0]
			return oneTable(cmd, args)
		},
		RunE: func(cmd *cobra.Command, _ []string) error { return o.run(cmd) },
	}
	addOutputFlag(cmd, &o.output, "the `FILE` to write, ending in .csv, .tsv or .npy, or - for standard output")
	addForceFlag(cmd, &o.force)
	cmd.Flags().StringVarP(&o.table, "table", "t", "", "the `TABLE` to read")
	o.space.add(cmd, "columns")
	addSnapFlag(cmd)
	o.spec.addSources(cmd, "the rows, as a `SPEC`: all that are stored, a list, or @FILE")
	o.spec.addTargets(cmd, "the columns, as a `SPEC`")
	o.spec.addShard(cmd)
	addChoiceFlag(cmd, &o.format, "format", []string{"csv", "tsv"}, "the format of standard output")
	cmd.Flags().StringVar(&o.measure, "measure", "", "the `NAME` of the measure to write, where there are two (default: the first)")
	cmd.Flags().BoolVar(&o.grid, "grid", false, "write one source of a map in the map's shape, with -2 for a blocked cell")
	return cmd
}

func (o *exportOptions) run(cmd *cobra.Command) error {
	files, err := o.check(cmd)
	if err != nil {
		return err
	}
	t, err := o.space.open(cmd, o.table, table.Options{})
	if err != nil {
		return err
	}
	m, err := o.matrix(cmd, t)
	if err != nil {
		return err
	}
	if o.output == "-" {
		return m.WriteText(cmd.Context(), cmd.OutOrStdout(), o.format)
	}
	if err := m.Write(cmd.Context(), o.output, o.force); err != nil {
		return err
	}
	shape := "%d sources by %d targets"
	if o.grid {
		shape = "%d rows by %d columns"
	}
	rows, columns := m.Size()
	notef(cmd, "wrote %s: "+shape, strings.Join(files, ", "), rows, columns)
	return nil
}

// check validates the flags, and returns the files to write.
func (o *exportOptions) check(cmd *cobra.Command) ([]string, error) {
	inputs := slices.Concat(o.spec.files(), o.space.files(), []string{o.table})
	switch {
	case o.table+o.space.graph+o.space.bounds+o.space.moves == "" && !cmd.Flag("sources").Changed:
		return nil, usagef("expected a TABLE, or a space to search")
	case o.output == "-":
		return nil, atomicfile.DistinctStream(cmd.OutOrStdout(), inputs...)
	case cmd.Flag("format").Changed && o.format != export.Format(o.output):
		return nil, usagef("--format is for -o -: the name %s decides the format of a file", o.output)
	}
	files, err := export.Files(o.output)
	for i := 0; i < len(files) && err == nil; i++ {
		err = cmp.Or(atomicfile.Distinct(files[i], inputs...), atomicfile.Check(files[i], o.force))
	}
	return files, err
}

func (o *exportOptions) matrix(cmd *cobra.Command, t *table.Table) (*export.Matrix, error) {
	if t.Space().Wide() {
		return nil, usagef("a matrix needs a range of at most %d states: ask query for single pairs", bfs.MaxStates)
	}
	all := t.Space().States
	if o.table != "" {
		all = func() ([]bfs.State, error) { return t.Sources(), nil }
	}
	from, to, err := o.spec.asked(cmd, t.Space(), all)
	if err != nil {
		return nil, err
	}
	measure, err := answer.FindMeasure(t.Space(), cmp.Or(o.measure, t.Space().Measure().Name))
	switch {
	case err != nil:
		return nil, usagef("--measure: %v", err)
	case !o.grid:
		return export.Pairs(t, from, to, measure)
	case len(from.States) != 1 || to.States != nil || o.spec.shard != "":
		return nil, usagef("--grid shows all cells from one source: give that with --sources, and no --targets or --shard")
	default:
		return export.Grid(cmd.Context(), t, from.States[0])
	}
}
