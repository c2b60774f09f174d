package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"example.com/hoptable/bfs/roads"
	"example.com/hoptable/cmd/hoptable/internal/answer"
	"example.com/hoptable/cmd/hoptable/internal/input/pairs"
	"example.com/hoptable/cmd/hoptable/internal/input/sources"
)

type snapOptions struct {
	askFlags
	list       sources.Options
	input      string
	appendRows bool
}

func newSnapCommand() *cobra.Command {
	var o snapOptions
	cmd := &cobra.Command{
		Use:   "snap -t TABLE [LAT,LON]",
		Short: "Show where points land on the roads",
		Long: `Snap prints the point where one lands on a road, the metres to it, and the id of
the way in OpenStreetMap. Without LAT,LON it reads a list of points from standard
input or a file.`,
		Example: `  hoptable snap -t city.hop -30.0346,-51.2177
  hoptable snap -t city.hop -i stops.csv --snap inf --format geojson
  hoptable snap -t city.hop -i stops.csv --append`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 1 || len(args) == 1 && (o.input != "" || !strings.Contains(args[0], ",")) {
				typed := strings.ReplaceAll(strings.Join(args, " "), shield, "")
				return fmt.Errorf("expected one point as LAT,LON, or a file after -i, but got %q", typed)
			}
			return nil
		},
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              o.run,
	}
	o.add(cmd)
	o.space.addOnlyRoads(cmd)
	f := cmd.Flags()
	f.StringVarP(&o.input, "input", "i", "", "read a list of points from a `FILE`")
	f.StringVar(&o.list.Column, "source-column", "", "the `COLUMN` that names the points")
	addPointColumnsFlag(cmd, &o.list.PointColumns)
	f.BoolVar(&o.appendRows, "append", false, "print every column of the input, and then where its point lands")
	f.BoolVar(&o.list.SkipUnknown, "skip-unknown", false, "leave out the points that are too far from a road")
	return cmd
}

func (o *snapOptions) run(cmd *cobra.Command, args []string) error {
	if o.table == "" && o.space.graph == "" {
		return usagef("snap needs roads: give a table with -t, or a map with --graph")
	}
	if len(args) == 1 && (o.appendRows || o.list.Column+o.list.PointColumns != "") {
		return usagef("LAT,LON is the only point, so --append and flags for columns do not apply")
	}
	input := cmp.Or(o.input, "-")
	t, err := o.open(cmd, input)
	if err != nil {
		return err
	}
	if roads.Of(t.Space()) == nil {
		return usagef("snap needs a table of roads after -t, and this space has none (%s)", t.Space())
	}
	if o.appendRows && o.rows.format.Keyed && !o.rows.format.Shapes {
		return errAppendKeyed
	}
	spec := "@" + input
	if len(args) == 1 {
		spec = strings.TrimPrefix(args[0], shield)
	}
	list, opts, err := o.read(cmd, t, spec)
	if err != nil {
		return err
	}
	noteDistant(cmd, t.Space(), list)
	opts.Jobs = o.opts.Jobs
	return o.rows.write(cmd, func(out answer.Output) error {
		return answer.Snap(cmd.Context(), out, t.Table, list, opts)
	})
}

// read locates the points of a spec, and keeps what the output shows of their rows.
func (o *snapOptions) read(cmd *cobra.Command, t desk, spec string) (_ answer.List, opts answer.SnapOptions, _ error) {
	o.list.Notice, o.list.Stdin, o.list.Locate = noticer(cmd), cmd.InOrStdin(), t.locator(cmd.Context())
	o.list.Encoding, o.list.KeepRows = encodingOf(cmd).parsed, o.appendRows || o.rows.format.Shapes
	read := func() (sources.List, error) { return sources.Read(t.Space(), spec, o.list) }
	list, err := interruptibly(cmd.Context(), read)
	switch file := list.File; {
	case err != nil, file == nil:
	case o.rows.format.Shapes:
		o.rows.Kept, list.Others, err = file.Others()
	case o.appendRows:
		opts.Sheet, opts.Rows = pairs.NewSheet(file.Table, o.rows.format.Delimiter, file.DecimalComma), file.Rows()
	}
	if err != nil {
		return answer.List{}, opts, err
	}
	located, err := t.list(cmd.Context(), list)
	return located, opts, err
}
