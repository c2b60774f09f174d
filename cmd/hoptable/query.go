package main

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/answer"
	"example.com/hoptable/cmd/hoptable/internal/pairs"
	"example.com/hoptable/internal/atomicfile"
	"example.com/hoptable/internal/records"
	"example.com/hoptable/table"
)

type queryOptions struct {
	answer.Options
	space                                spaceFlags
	table, input, format, columns, cache string
	noFallback, keepGoing, stats         bool
}

func newQueryCommand() *cobra.Command {
	var o queryOptions
	cmd := &cobra.Command{
		Use:   "query [FROM TO]",
		Short: "Answer pairs from a table, or by live search",
		Long: `Query prints the fewest moves for a pair, or -1 if there is no way. Without FROM
and TO it reads pairs from standard input or a file. A source that the table
lacks, and every source if there is no table, is searched live.`,
		Example: `  hoptable query 5 17
  hoptable query -t classic.hop -i pairs.csv --format csv
  echo 5 17 | hoptable query --count --path
  hoptable query --range 1..1000000 --moves 'x/3 if x%3==0, x/2 if x%2==0, x-1' 10 1`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 0 && len(args) != 2 {
				return fmt.Errorf("expected FROM and TO, or no arguments, but got %d; a table goes after -t, and a file of pairs after -i", len(args))
			}
			return nil
		},
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              o.run,
	}
	f := cmd.Flags()
	f.StringVarP(&o.table, "table", "t", "", "the `TABLE` to answer from")
	o.space.add(cmd, "graph-columns")
	f.StringVarP(&o.input, "input", "i", "", "read pairs from a `FILE`")
	f.StringVar(&o.columns, "columns", "", "the input's source and target columns, by name or number, as `A,B`")
	addChoiceFlag(cmd, &o.format, "format", answer.Formats, "how to print answers")
	f.BoolVar(&o.Path, "path", false, "also print a shortest path")
	f.BoolVar(&o.Count, "count", false, "also print the number of shortest move sequences")
	f.BoolVar(&o.noFallback, "no-fallback", false, "refuse a source that the table lacks")
	f.BoolVar(&o.keepGoing, "keep-going", false, "print a placeholder for a bad line and go on")
	f.BoolVar(&o.stats, "stats", false, "report stored and live answers, and the rate")
	f.StringVar(&o.cache, "cache", humanize.IBytes(table.DefaultCacheBytes), "the `SIZE` of the cache of decoded pages")
	addJobsFlag(cmd, &o.Jobs)
	return cmd
}

func (o *queryOptions) run(cmd *cobra.Command, args []string) error {
	start := time.Now()
	if err := o.check(cmd, args); err != nil {
		return err
	}
	t, err := o.space.open(cmd, o.table, table.Options{CacheBytes: o.CacheBytes, Jobs: o.Jobs, NoFallback: o.noFallback})
	if err != nil {
		return err
	}
	defer closeTable(t)
	reader, done, err := o.reader(cmd, t, args)
	if err != nil {
		return err
	}
	defer done()
	if o.keepGoing {
		o.BadLine = func(e *records.Error) { notef(cmd, "hoptable: %v", e) }
	}
	totals, err := answer.Stream(cmd.Context(), cmd.OutOrStdout(), t, reader, o.Options)
	if o.stats {
		n, seconds := totals.Stored+totals.Live, time.Since(start).Seconds()
		notef(cmd, "%d answers: %d stored, %d live; %.3f seconds, %.0f pairs a second", n, totals.Stored, totals.Live, seconds, float64(n)/seconds)
	}
	if err == nil && totals.Bad > 0 {
		return usagef("%s could not be answered", english.Plural(int(totals.Bad), "line", ""))
	}
	return err
}

// check validates the flags, and fills in the options that follow from them.
func (o *queryOptions) check(cmd *cobra.Command, args []string) error {
	cache, err := humanize.ParseBytes(o.cache)
	switch {
	case err != nil || cache == 0 || cache > math.MaxInt64:
		return usagef("--cache %q: want a size such as 64MB or 2GiB", o.cache)
	case len(args) > 0 && (o.input != "" || o.columns != ""):
		return usagef("FROM and TO are the only pair, so --input and --columns do not apply")
	case o.noFallback && o.table == "":
		return usagef("--no-fallback needs a table: give one with -t")
	case o.space.graph == "-" && len(args) == 0 && cmp.Or(o.input, "-") == "-":
		return usagef("the graph and the pairs cannot both come from standard input")
	}
	o.Format, o.CacheBytes = answer.Format(o.format), int64(cache)
	return atomicfile.DistinctStream(cmd.OutOrStdout(), cmp.Or(o.input, "-"), o.table, o.space.graph)
}

func (o *queryOptions) reader(cmd *cobra.Command, t *table.Table, args []string) (r answer.Reader, done func(), err error) {
	if len(args) == 2 {
		p, err := pairs.Parse(t.Space(), strings.TrimPrefix(args[0], shield), strings.TrimPrefix(args[1], shield), records.Space)
		if err != nil {
			return nil, nil, usagef("%v", err)
		}
		return onePair(p), func() {}, nil
	}
	opts := pairs.Options{Notice: func(message string) { notef(cmd, "%s", message) }}
	if opts.Columns, err = parseColumns("columns", o.columns); err != nil {
		return nil, nil, err
	}
	if info := t.Info(); o.noFallback && info.Sources < info.States {
		opts.Admit = func(source bfs.State) error {
			if !t.Has(source) {
				return fmt.Errorf("%s does not store source %s: build it in, or leave out --no-fallback", o.table, t.Space().Name(source))
			}
			return nil
		}
	}
	in, done, err := openInput(cmd, cmp.Or(o.input, "-"))
	if err != nil {
		return nil, nil, err
	}
	return pairs.NewReader(in, t.Space(), opts), done, nil
}

type onePair table.Pair

func (p onePair) Read(dst []table.Pair) (int, error) {
	dst[0] = table.Pair(p)
	return 1, io.EOF
}
