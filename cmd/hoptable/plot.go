package main

import (
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"example.com/hoptable/bfs/roads"
	"example.com/hoptable/cmd/hoptable/internal/answer"
	"example.com/hoptable/cmd/hoptable/internal/plot"
	"example.com/hoptable/internal/atomicfile"
	"example.com/hoptable/table"
)

type plotOptions struct {
	table, output, from, to string
	points                  pointFlags
	force                   bool
}

func newPlotCommand() *cobra.Command {
	var o plotOptions
	cmd := &cobra.Command{
		Use:   "plot [-t] TABLE -o FILE.png",
		Short: "Draw a table as a heat map, or a map or roads with a path",
		Example: `  hoptable plot classic.hop -o classic.png
  hoptable plot castle.hop -o castle.png --from 3:3 --to 54:19
  hoptable plot city.hop -o city.png --from 47.1410,9.5209`,
		Args: tableArgument(&o.table, true),
		RunE: o.run,
	}
	addTableFlag(cmd, &o.table, "the `TABLE` to draw")
	addOutputFlag(cmd, &o.output, "the `FILE` to write, ending in .png")
	addForceFlag(cmd, &o.force)
	cmd.Flags().StringVar(&o.from, "from", "", "draw the table's map or roads, coloured by distance from this `STATE`: X:Y or LAT,LON")
	cmd.Flags().StringVar(&o.to, "to", "", "also draw a shortest path to this `STATE`")
	o.points.add(cmd)
	addCacheFlag(cmd)
	return cmd
}

func (o *plotOptions) run(cmd *cobra.Command, _ []string) error {
	if err := atomicfile.Distinct(o.output, o.table); err != nil {
		return err
	}
	if !strings.EqualFold(filepath.Ext(o.output), ".png") {
		return usagef("%s: the output's name must end in .png", o.output)
	}
	if cmd.Flag("to").Changed && !cmd.Flag("from").Changed {
		return usagef("--to needs --from")
	}
	t, err := openTable(cmd, o.table, table.Options{})
	if err != nil {
		return err
	}
	locate, err := o.points.options(cmd, t.Space())
	if err != nil {
		return err
	}
	return atomicfile.Write(o.output, o.force, func(f *os.File) error {
		picture, err := o.draw(cmd, desk{t, locate})
		if err != nil {
			return err
		}
		return png.Encode(f, picture)
	})
}

func (o *plotOptions) draw(cmd *cobra.Command, t desk) (image.Image, error) {
	if !cmd.Flag("from").Changed {
		return plot.HeatMap(cmd.Context(), t.Table)
	}
	names := []string{o.from}
	if cmd.Flag("to").Changed {
		names = append(names, o.to)
	}
	ends, err := t.Places(cmd.Context(), t.locate, names...)
	if err != nil {
		return nil, err
	}
	noteDistant(cmd, t.Space(), answer.List{Places: ends})
	var target *table.Place
	if len(ends) == 2 {
		target = &ends[1]
	}
	if roads.Of(t.Space()) != nil {
		return plot.Roads(cmd.Context(), t.Table, ends[0], target)
	}
	return plot.Map(cmd.Context(), t.Table, ends[0], target)
}
