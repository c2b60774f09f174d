package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"example.com/hoptable/bfs/roads"
	"example.com/hoptable/cmd/hoptable/internal/answer"
	"example.com/hoptable/cmd/hoptable/internal/input/sources"
)

type snapOptions struct {
	askFlags
	list  sources.Options
	input string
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
  hoptable snap -t city.hop -i stops.csv --snap inf --format geojson`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 1 || len(args) == 1 && (o.input != "" || !strings.Contains(args[0], ",")) {
				return fmt.Errorf("expected one point as LAT,LON, or a file after -i, but got %q", strings.ReplaceAll(strings.Join(args, " "), shield, ""))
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
	f.BoolVar(&o.list.SkipUnknown, "skip-unknown", false, "leave out the points that are too far from a road")
	return cmd
}

func (o *snapOptions) run(cmd *cobra.Command, args []string) error {
	if o.table == "" && o.space.graph == "" {
		return usagef("snap needs roads: give a table with -t, or a map with --graph")
	}
	input := cmp.Or(o.input, "-")
	t, err := o.open(cmd, input)
	if err != nil {
		return err
	}
	if roads.Of(t.Space()) == nil {
		return usagef("snap needs a table of roads after -t, and this space is %s", t.Space())
	}
	spec := "@" + input
	if len(args) == 1 {
		spec = strings.TrimPrefix(args[0], shield)
	}
	o.list.Notice, o.list.Stdin, o.list.Locate = noticer(cmd), cmd.InOrStdin(), t.locator(cmd.Context())
	points, err := interruptibly(cmd.Context(), func() (sources.List, error) { return sources.Read(t.Space(), spec, o.list) })
	if err != nil {
		return err
	}
	located, err := t.list(cmd.Context(), points)
	if err != nil {
		return err
	}
	noteDistant(cmd, t.Space(), located)
	return o.rows.write(cmd, func(out answer.Output) error { return answer.Snap(cmd.Context(), out, t.Table, located) })
}
