package main

import (
	"math"
	"slices"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"example.com/hoptable/bfs/roads"
	"example.com/hoptable/cmd/hoptable/internal/answer"
	"example.com/hoptable/internal/atomicfile"
	"example.com/hoptable/internal/memory"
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
	addSnapFlag(cmd)
	addCacheFlag(cmd, &a.cache)
	addJobsFlag(cmd, &a.opts.Jobs)
}

// open returns the table, unless the answers would go into it or another input.
func (a *askFlags) open(cmd *cobra.Command, inputs ...string) (*table.Table, error) {
	if err := setCache(cmd, &a.opts, a.cache); err != nil {
		return nil, err
	}
	if err := atomicfile.DistinctStream(cmd.OutOrStdout(), slices.Concat(inputs, a.space.files(), []string{a.table})...); err != nil {
		return nil, err
	}
	t, err := a.space.open(cmd, a.table, a.opts)
	if err == nil && answer.Format(a.format) == answer.GeoJSON && roads.Of(t.Space()) == nil {
		return nil, usagef("--format geojson needs roads, and this space is %s", t.Space())
	}
	return t, err
}

func addCacheFlag(cmd *cobra.Command, size *string) {
	cmd.Flags().StringVar(size, "cache", humanize.IBytes(table.DefaultCacheBytes), "the `SIZE` of the cache of decoded pages; the default shrinks where memory is short")
}

func setCache(cmd *cobra.Command, opts *table.Options, size string) error {
	n, err := humanize.ParseBytes(size)
	if err != nil || n == 0 || n > math.MaxInt64 {
		return usagef("--cache %q: want a size such as 64MB or 2GiB", size)
	}
	opts.CacheBytes = int64(n)
	onePair := cmd.Flags().NArg() > 0 // which fills no cache, and is not worth the system calls
	if !cmd.Flag("cache").Changed && !onePair {
		opts.CacheBytes = memory.Cache(opts.CacheBytes)
	}
	return nil
}
