package main

import (
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"example.com/hoptable/bfs/roads"
	"example.com/hoptable/cmd/hoptable/internal/plot"
	"example.com/hoptable/internal/atomicfile"
	"example.com/hoptable/table"
)

type plotOptions struct {
	output, from, to string
	force            bool
}

func newPlotCommand() *cobra.Command {
	var o plotOptions
	cmd := &cobra.Command{
		Use:   "plot TABLE -o FILE.png",
		Short: "Draw a table as a heat map, or a map or roads with a path",
		Example: `  hoptable plot classic.hop -o classic.png
  hoptable plot castle.hop -o castle.png --from 3:3 --to 54:19
  hoptable plot city.hop -o city.png --from 47.1410,9.5209`,
		Args: oneTable,
		RunE: o.run,
	}
	addOutputFlag(cmd, &o.output, "the `FILE` to write, ending in .png")
	addForceFlag(cmd, &o.force)
	cmd.Flags().StringVar(&o.from, "from", "", "draw the table's map or roads, coloured by distance from this `STATE`: X:Y or LAT,LON")
	cmd.Flags().StringVar(&o.to, "to", "", "also draw a shortest path to this `STATE`")
	addSnapFlag(cmd)
	return cmd
}

func (o *plotOptions) run(cmd *cobra.Command, args []string) error {
	if err := atomicfile.Distinct(o.output, args[0]); err != nil {
		return err
	}
	if !strings.EqualFold(filepath.Ext(o.output), ".png") {
		return usagef("%s: the output's name must end in .png", o.output)
	}
	if cmd.Flag("to").Changed && !cmd.Flag("from").Changed {
		return usagef("--to needs --from")
	}
	t, err := table.Open(args[0], table.Options{})
	if err != nil {
		return err
	}
	if err := applySnap(cmd, t.Space()); err != nil {
		return err
	}
	return atomicfile.Write(o.output, o.force, func(f *os.File) error {
		picture, err := o.draw(cmd, t)
		if err != nil {
			return err
		}
		return png.Encode(f, picture)
	})
}

func (o *plotOptions) draw(cmd *cobra.Command, t *table.Table) (image.Image, error) {
	if !cmd.Flag("from").Changed {
		return plot.HeatMap(cmd.Context(), t)
	}
	source, err := t.Space().State(o.from)
	if err != nil {
		return nil, err
	}
	draw := plot.Map
	if roads.Of(t.Space()) != nil {
		draw = plot.Roads
	}
	if !cmd.Flag("to").Changed {
		return draw(cmd.Context(), t, source, nil)
	}
	target, err := t.Space().State(o.to)
	if err != nil {
		return nil, err
	}
	return draw(cmd.Context(), t, source, &target)
}
