package main

import (
	"cmp"
	"encoding/json"
	"runtime"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"example.com/hoptable/cmd/hoptable/internal/describe"
	"example.com/hoptable/cmd/hoptable/internal/progress"
	"example.com/hoptable/internal/atomicfile"
	"example.com/hoptable/table"
)

type infoOptions struct {
	table       string
	json, stats bool
	sample      int
	seed        uint64
}

func newInfoCommand() *cobra.Command {
	var o infoOptions
	cmd := &cobra.Command{
		Use:   "info [-t] TABLE",
		Short: "Describe a table",
		Example: `  hoptable info classic.hop
  hoptable info classic.hop --stats --json
  hoptable info roads.hop --stats --sample 1000`,
		Args: tableArgument(&o.table, true),
		RunE: o.run,
	}
	addTableFlag(cmd, &o.table, "the `TABLE` to describe")
	cmd.Flags().BoolVar(&o.json, "json", false, "print JSON")
	cmd.Flags().BoolVar(&o.stats, "stats", false,
		"read the whole table, and add the sum, mean, maximum and histogram of its distances")
	addCountFlag(cmd, &o.sample, "sample", 0, "estimate the statistics from this many random sources")
	cmd.Flags().Uint64Var(&o.seed, "seed", 1, "chooses the sample")
	addCacheFlag(cmd)
	return cmd
}

func (o *infoOptions) run(cmd *cobra.Command, _ []string) error {
	if !o.stats && (o.sample > 0 || cmd.Flag("seed").Changed) {
		return usagef("--sample and --seed apply to --stats")
	}
	if err := atomicfile.DistinctStream(cmd.OutOrStdout(), o.table); err != nil {
		return err
	}
	t, err := openTable(cmd, o.table, table.Options{})
	if err != nil {
		return err
	}
	d := describe.New(t)
	if o.stats {
		o.warnIfLong(cmd, t)
		stats, err := t.Stats(cmd.Context(), o.sample, o.seed)
		if err != nil {
			return err
		}
		d.AddStats(stats)
	}
	if !o.json {
		return printResult(cmd, d.Text(progress.IsTerminal(cmd.OutOrStdout())))
	}
	if o.stats && !d.Complete {
		notef(cmd, "the statistics cover only the %d stored sources, of %d", d.Sources, d.States)
	}
	out := json.NewEncoder(cmd.OutOrStdout())
	out.SetEscapeHTML(false)
	return out.Encode(d)
}

// warnIfLong is for the tables whose statistics take a look at every pair.
func (o *infoOptions) warnIfLong(cmd *cobra.Command, t *table.Table) {
	const perPair, long = 4e-9, 30 // seconds
	info := t.Info()
	sources := min(cmp.Or(o.sample, info.Sources), info.Sources)
	seconds := perPair * float64(sources) * float64(info.States) / float64(runtime.GOMAXPROCS(0))
	if seconds >= long && (info.Layout == table.Labels || t.Space().Weighted()) {
		notef(cmd, "reading %s pairs will take roughly %s; --sample N gives an estimate from N sources sooner",
			humanize.Comma(int64(sources)*int64(info.States)), time.Duration(min(seconds/60+1, 1e8))*time.Minute)
	}
}
