package main

import (
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"example.com/hoptable/cmd/hoptable/internal/answer"
	"example.com/hoptable/cmd/hoptable/internal/output"
	"example.com/hoptable/table"
)

type isochroneOptions struct {
	askFlags
	spec   specFlags
	within []string
	areas  table.IsochroneOptions
}

func newIsochroneCommand() *cobra.Command {
	var o isochroneOptions
	cmd := &cobra.Command{
		Use:   "isochrone --sources SPEC --within D[,D...]",
		Short: "Write the area within some limits of each point, as GeoJSON",
		Long: `Isochrone writes a feature for each source and limit, whose polygons are the land
that can be reached within it. A limit is seconds, or a time such as 15m or 1h.
With --shortest roads it is metres, or a length such as 2km.`,
		Example: `  hoptable isochrone -t foot.hop --sources 45.4642,9.19 --within 5m,10m,15m -o walk.geojson
  hoptable isochrone --graph city.osm.pbf --sources @stations.csv --within 8m --merge`,
		Args:              noArguments,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              o.run,
	}
	o.addWithoutRows(cmd)
	o.space.addOnlyRoads(cmd)
	o.spec.addSources(cmd, "where to set out from, as a `SPEC`: LAT,LON, a list, or @FILE")
	o.spec.addShard(cmd)
	f := cmd.Flags()
	o.rows.formatName = output.GeoJSON.Name
	f.StringVarP(&o.rows.path, "output", "o", "-", "the `FILE` to write, ending in .geojson or .json")
	addForceFlag(cmd, &o.rows.force)
	f.StringSliceVar(&o.within, "within", nil, "the limits, as a comma `LIST` of distances")
	f.BoolVar(&o.areas.Inbound, "inbound", false, "take the trips to each source, instead of those from it")
	f.BoolVar(&o.areas.Merge, "merge", false, "write one feature a limit, for all sources together")
	cmd.Flag("sources").DefValue = ""
	cobra.CheckErr(cmd.MarkFlagRequired("sources"))
	cobra.CheckErr(cmd.MarkFlagRequired("within"))
	cmd.MarkFlagsMutuallyExclusive("merge", "shard")
	return cmd
}

func (o *isochroneOptions) run(cmd *cobra.Command, _ []string) error {
	switch ending := strings.ToLower(filepath.Ext(o.rows.path)); {
	case o.table == "" && o.space.graph == "":
		return usagef("isochrone needs roads: give a table with -t, or a map with --graph")
	case len(o.within) == 0:
		return usagef("--within is empty")
	case o.rows.path != "-" && ending != ".geojson" && ending != ".json":
		return usagef("%s: an isochrone is GeoJSON, so end the output's name in .geojson or .json", o.rows.path)
	}
	t, err := o.open(cmd, o.spec.files()...)
	if err != nil {
		return err
	}
	limits, err := parseLimits(t.Space(), o.within)
	if err != nil {
		return err
	}
	q, err := o.question(cmd, t, &o.spec)
	if err != nil {
		return err
	}
	return o.rows.write(cmd, func(out answer.Output) error {
		return answer.Isochrones(cmd.Context(), out, t.Table, q.from, limits, o.areas)
	})
}
