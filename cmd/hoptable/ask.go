package main

import (
	"math"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"example.com/hoptable/cmd/hoptable/internal/answer"
	"example.com/hoptable/internal/atomicfile"
	"example.com/hoptable/table"
)

// askFlags are the flags of every command that asks questions of a table, or of
// a space by live search.
type askFlags struct {
	space                spaceFlags
	table, format, cache string
	opts                 table.Options
}

func (a *askFlags) add(cmd *cobra.Command, columnsFlag string) {
	cmd.Flags().StringVarP(&a.table, "table", "t", "", "the `TABLE` to answer from")
	a.space.add(cmd, columnsFlag)
	addChoiceFlag(cmd, &a.format, "format", answer.Formats, "how to print answers")
	cmd.Flags().StringVar(&a.cache, "cache", humanize.IBytes(table.DefaultCacheBytes), "the `SIZE` of the cache of decoded pages")
	addJobsFlag(cmd, &a.opts.Jobs)
}

// open returns the table, unless the answers would go into it or another input.
func (a *askFlags) open(cmd *cobra.Command, inputs ...string) (*table.Table, error) {
	cache, err := humanize.ParseBytes(a.cache)
	if err != nil || cache == 0 || cache > math.MaxInt64 {
		return nil, usagef("--cache %q: want a size such as 64MB or 2GiB", a.cache)
	}
	a.opts.CacheBytes = int64(cache)
	if err := atomicfile.DistinctStream(cmd.OutOrStdout(), append(inputs, a.table, a.space.graph)...); err != nil {
		return nil, err
	}
	return a.space.open(cmd, a.table, a.opts)
}
