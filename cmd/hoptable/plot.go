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
	spec                    specFlags
	within                  []string
	inbound, force          bool
}

func newPlotCommand() *cobra.Command {
	var o plotOptions
	cmd := &cobra.Command{
		Use:   "plot [-t] TABLE -o FILE.png",
		Short: "Draw a table as a heat map, a map with a path, or roads with isochrones",
		Example: `  hoptable plot classic.hop -o classic.png
  hoptable plot castle.hop -o castle.png --from 3:3 --to 54:19
  hoptable plot city.hop -o city.png --from 47.1410,9.5209
  hoptable plot city.hop -o stations.png --sources @stations.csv --within 4m,8m`,
		Args: tableArgument(&o.table, true),
		RunE: o.run,
	}
	addTableFlag(cmd, &o.table, "the `TABLE` to draw")
	addOutputFlag(cmd, &o.output, "the `FILE` to write, ending in .png")
	addForceFlag(cmd, &o.force)
	f := cmd.Flags()
	f.StringVar(&o.from, "from", "", "colour a map or roads by the distance from this `STATE`: X:Y or LAT,LON")
	f.StringVar(&o.to, "to", "", "also draw a shortest path to this `STATE`")
	o.spec.addSources(cmd, "colour the roads by the distance from the nearest of these points, as a `SPEC`")
	cmd.Flag("sources").DefValue = ""
	f.StringSliceVar(&o.within, "within", nil, "the limits of the bands, as a comma `LIST` (default: round ones)")
	f.BoolVar(&o.inbound, "inbound", false, "take the trips to the points, instead of those from them")
	cmd.MarkFlagsMutuallyExclusive("from", "sources")
	cmd.MarkFlagsMutuallyExclusive("to", "inbound")
	o.points.add(cmd)
	addCacheFlag(cmd)
	return cmd
}

func (o *plotOptions) run(cmd *cobra.Command, _ []string) error {
	if err := atomicfile.Distinct(o.output, append(o.spec.files(), o.table)...); err != nil {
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
	if roads.Of(t.Space()) != nil {
		return o.drawRoads(cmd, t)
	}
	for _, name := range []string{"sources", "within", "inbound"} {
		if cmd.Flag(name).Changed {
			return nil, usagef("--%s applies to roads, and this space has none (%s)", name, t.Space())
		}
	}
	if !cmd.Flag("from").Changed {
		return plot.HeatMap(cmd.Context(), t.Table)
	}
	source, target, err := o.ends(cmd, t)
	if err != nil {
		return nil, err
	}
	return plot.Map(cmd.Context(), t.Table, source, target)
}

func (o *plotOptions) drawRoads(cmd *cobra.Command, t desk) (image.Image, error) {
	limits, err := parseLimits(t.Space(), o.within)
	if err != nil {
		return nil, err
	}
	opts := plot.RoadOptions{Within: answer.Distances(limits), Inbound: o.inbound}
	switch {
	case cmd.Flag("from").Changed:
		source, target, err := o.ends(cmd, t)
		if err != nil {
			return nil, err
		}
		opts.Sources, opts.Target = []table.Place{source}, target
	case cmd.Flag("sources").Changed:
		q, err := o.spec.question(cmd, t, t.Space().States)
		if err != nil {
			return nil, err
		}
		opts.Sources = q.from.Places
	case cmd.Flag("within").Changed || o.inbound:
		return nil, usagef("--within and --inbound need a point after --from, or several after --sources")
	}
	return plot.Roads(cmd.Context(), t.Table, opts)
}

// ends locates --from, and --to if that is given.
func (o *plotOptions) ends(cmd *cobra.Command, t desk) (source table.Place, target *table.Place, _ error) {
	names := []string{o.from}
	if cmd.Flag("to").Changed {
		names = append(names, o.to)
	}
	ends, err := t.Places(cmd.Context(), t.locate, names...)
	if err != nil {
		return source, nil, err
	}
	noteDistant(cmd, t.Space(), answer.List{Places: ends})
	if len(ends) == 2 {
		target = &ends[1]
	}
	return ends[0], target, nil
}
