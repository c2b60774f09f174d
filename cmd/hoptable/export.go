package main

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/answer"
	"example.com/hoptable/cmd/hoptable/internal/output"
	"example.com/hoptable/internal/atomicfile"
	"example.com/hoptable/table"
)

type exportOptions struct {
	space                 spaceFlags
	spec                  specFlags
	table, output, format string
	measure               string
	points                pointFlags
	opts                  table.Options
	grid, force           bool
}

func newExportCommand() *cobra.Command {
	var o exportOptions
	cmd := &cobra.Command{
		Use:   "export [[-t] TABLE] -o FILE",
		Short: "Write distances as a CSV, TSV or NumPy matrix",
		Long: `Export writes a row for each source and a column for each target, with inf for no
way, or -1 in a puzzle. NAME.npy gets its names in NAME.rows.txt and NAME.columns.txt.
Without a table, the distances are searched live.`,
		Example: `  hoptable export graph.hop -o distances.npy
  hoptable export city.hop --sources @stops.csv --targets @stops.csv -o seconds.csv
  hoptable export classic.hop -o corner.csv --sources 0..9 --targets 0..99
  hoptable export --graph roads.csv --weighted --sources @depots.txt -o - --format tsv
  hoptable export castle.hop --sources 3:3 --grid -o field.npy`,
		Args: tableArgument(&o.table, false),
		RunE: func(cmd *cobra.Command, _ []string) error { return o.run(cmd) },
	}
	addOutputFlag(cmd, &o.output, "the `FILE` to write, ending in .csv, .tsv or .npy, or - for standard output")
	addForceFlag(cmd, &o.force)
	addTableFlag(cmd, &o.table, "the `TABLE` to read")
	o.space.add(cmd, "columns")
	o.points.add(cmd)
	addUnreachableFlag(cmd)
	addCacheFlag(cmd)
	addJobsFlag(cmd, &o.opts.Jobs)
	o.spec.addSources(cmd, "the rows, as a `SPEC`: all that are stored, a list, or @FILE")
	o.spec.addTargets(cmd, "the columns, as a `SPEC`")
	o.spec.addShard(cmd)
	addChoiceFlag(cmd, &o.format, "format", []string{"csv", "tsv"}, "the format of standard output")
	cmd.Flags().StringVar(&o.measure, "measure", "",
		"the `NAME` of the measure to write, where there are two (default: the first)")
	cmd.Flags().BoolVar(&o.grid, "grid", false,
		"write one source of a map in the map's shape, with -2 for a blocked cell")
	return cmd
}

func (o *exportOptions) run(cmd *cobra.Command) error {
	files, err := o.check(cmd)
	if err != nil {
		return err
	}
	m, err := o.matrix(cmd)
	if err != nil {
		return err
	}
	if o.output == "-" {
		err = m.WriteText(cmd.Context(), cmd.OutOrStdout(), output.Named(o.format))
	} else {
		err = m.Write(cmd.Context(), o.output, o.force)
	}
	if err != nil {
		return err
	}
	noteNoWay(cmd, m.NoWayPairs.Load(), int64(m.Rows.Len)*int64(m.Columns.Len), m.NoWayText())
	shape := "%d sources by %d targets"
	if o.grid {
		shape = "%d rows by %d columns"
	}
	if files != nil {
		notef(cmd, "wrote %s: "+shape, strings.Join(files, ", "), m.Rows.Len, m.Columns.Len)
	}
	return nil
}

// check validates the flags, and returns the files to write.
func (o *exportOptions) check(cmd *cobra.Command) ([]string, error) {
	inputs := slices.Concat(o.spec.files(), o.space.files(), []string{o.table})
	switch {
	case o.table+o.space.graph+o.space.bounds+o.space.moves == "" && !cmd.Flag("sources").Changed:
		return nil, usagef("no table is given: name one with -t TABLE, or give a space to search")
	case o.output == "-":
		return nil, atomicfile.DistinctStream(cmd.OutOrStdout(), inputs...)
	case cmd.Flag("format").Changed && output.Named(o.format) != output.ForFile(o.output):
		return nil, usagef("--format is for -o -: the name %s decides the format of a file", o.output)
	}
	files, err := output.MatrixFiles(o.output)
	for i := 0; i < len(files) && err == nil; i++ {
		err = cmp.Or(atomicfile.Distinct(files[i], inputs...), atomicfile.Check(files[i], o.force))
	}
	return files, err
}

func (o *exportOptions) open(cmd *cobra.Command) (desk, error) {
	t, err := o.space.open(cmd, o.table, o.opts)
	if err != nil {
		return desk{}, err
	}
	if t.Space().Wide() {
		return desk{}, usagef("a matrix needs a range of at most %d states: ask query for single pairs", bfs.MaxStates)
	}
	locate, err := o.points.options(cmd, t.Space())
	return desk{t, locate}, err
}

func (o *exportOptions) matrix(cmd *cobra.Command) (m *answer.Matrix, err error) {
	noWay, err := unreachableText(cmd)
	if err != nil {
		return nil, err
	}
	t, err := o.open(cmd)
	if err != nil {
		return nil, err
	}
	all := t.Space().States
	if o.table != "" {
		all = func() ([]bfs.State, error) { return t.Sources(), nil }
	}
	q, err := o.spec.question(cmd, t, all)
	if err != nil {
		return nil, err
	}
	measure, err := answer.FindMeasure(t.Space(), cmp.Or(o.measure, t.Space().Measure().Name))
	switch {
	case err != nil:
		return nil, usagef("--measure: %v", err)
	case !o.grid:
		m, err = answer.NewMatrix(cmd.Context(), t.Table, q.from, q.to, measure)
	case len(q.from.Places) != 1 || q.to.Places != nil || o.spec.shard != "":
		const reason = "--grid shows all cells from one source: give that with --sources, and no --targets or --shard"
		return nil, usagef(reason)
	default:
		m, err = answer.Grid(cmd.Context(), t.Table, q.from.Places[0])
	}
	if err == nil {
		m.NoWay = noWay
	}
	return m, err
}
