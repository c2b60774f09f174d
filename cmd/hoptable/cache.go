package main

import (
	"math"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"example.com/hoptable/internal/memory"
	"example.com/hoptable/table"
)

func addCacheFlag(cmd *cobra.Command) {
	const usage = "the `SIZE` of the cache of decoded pages; " +
		"the default grows for a large map, and shrinks where memory is short"
	cmd.Flags().String("cache", humanize.IBytes(table.DefaultCacheBytes), usage)
}

// setCache puts --cache into the options.
func setCache(cmd *cobra.Command, opts *table.Options) error {
	flag := cmd.Flag("cache")
	n, err := humanize.ParseBytes(flag.Value.String())
	if err != nil || n == 0 || n > math.MaxInt64 {
		return usagef("--cache %q: want a size such as 64MB or 2GiB", flag.Value)
	}
	opts.CacheBytes = int64(n)
	// One pair fills no cache, and is not worth the system calls by which a table chooses its size.
	onePair := cmd.Name() == "query" && cmd.Flags().NArg() > 0
	if !flag.Changed && !onePair {
		opts.CacheBytes = 0 // the table chooses
	}
	return nil
}

// openTable opens a table with the cache that --cache asks for.
func openTable(cmd *cobra.Command, path string, opts table.Options) (*table.Table, error) {
	if err := setCache(cmd, &opts); err != nil {
		return nil, err
	}
	t, err := table.Open(path, opts)
	if err == nil {
		collectEvicted(t)
	}
	return t, err
}

// collectEvicted keeps the pages that leave a table's cache from piling up as garbage.
func collectEvicted(t *table.Table) {
	if t.Info().DecodedBytes > t.CacheBytes()/2 {
		memory.CollectOften(28)
	}
}

// collectRequests does the same for the garbage of requests, beside any large table. A request
// is quicker in memory that an earlier one has touched.
func collectRequests(t *table.Table) {
	const large = 48 << 20
	if t.Info().DecodedBytes > min(large, t.CacheBytes()/2) {
		memory.CollectOften(28)
	}
}
