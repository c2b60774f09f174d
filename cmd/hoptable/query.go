package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"time"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/roads"
	"example.com/hoptable/cmd/hoptable/internal/answer"
	"example.com/hoptable/cmd/hoptable/internal/input/pairs"
	"example.com/hoptable/cmd/hoptable/internal/input/points"
	"example.com/hoptable/cmd/hoptable/internal/input/sources"
	"example.com/hoptable/internal/records"
	"example.com/hoptable/table"
)

type queryOptions struct {
	askFlags
	answers                      answer.PairOptions
	others                       *points.Others // the columns that GeoJSON keeps
	input, columns, pointColumns string
	names                        [2]string // the columns that name points
	appendRows, keepGoing, stats bool
}

func newQueryCommand() *cobra.Command {
	var o queryOptions
	cmd := &cobra.Command{
		Use:   "query [FROM TO]",
		Short: "Answer pairs from a table, or by live search",
		Long: `Query prints the distance of a pair, or -1 if there is no way. Without FROM
and TO it reads pairs from standard input or a file. A source that the table
lacks, and every source if there is no table, is searched live.`,
		Example: `  hoptable query 5 17
  hoptable query -t classic.hop -i pairs.csv --format csv
  hoptable query -t roads.hop -i trips.csv --append
  hoptable query -t city.hop -30.0346,-51.2177 -30.0605,-51.1734 --format geojson
  hoptable query -t city.hop -30.0346,-51.2177 -30.0605,-51.1734 --explain
  hoptable query --range 0..1000000000000000000 1 999999999999999999
  echo 5 17 | hoptable query --count --path
  hoptable query --range 1..1000000 --moves 'x/3 if x%3==0, x/2 if x%2==0, x-1' 10 1
  hoptable query --range 's=0..2000, c=0..2000' --moves '(s,s), (s+c,c), (s-1,c)' 1:0 'where s==100'`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 0 && len(args) != 2 {
				const format = "expected FROM and TO, or no arguments, but got %d; " +
					"a table goes after -t, and a file of pairs after -i"
				return fmt.Errorf(format, len(args))
			}
			return nil
		},
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              o.run,
	}
	f := cmd.Flags()
	o.add(cmd)
	o.space.add(cmd, "graph-columns")
	addUnreachableFlag(cmd)
	addBudgetFlag(cmd, &o.opts.Budget)
	f.StringVarP(&o.input, "input", "i", "", "read pairs from a `FILE`")
	f.StringVar(&o.columns, "columns", "",
		"the input's source and target columns, by name or number, as `A,B`; "+
			"for points, from_lat,from_lon,to_lat,to_lon")
	f.StringVar(&o.pointColumns, "point-columns", "", "the same as --columns, for the `COLUMNS` of points")
	cmd.MarkFlagsMutuallyExclusive("columns", "point-columns")
	f.StringVar(&o.names[0], "source-column", "", "the input's `COLUMN` that names a source which is a point")
	f.StringVar(&o.names[1], "target-column", "", "the input's `COLUMN` that names a target which is a point")
	f.BoolVar(&o.answers.Count, "count", false, "also print the number of shortest move sequences")
	f.BoolVar(&o.answers.Next, "next", false, "also print the next state on a shortest path")
	f.BoolVar(&o.answers.Path, "path", false, "also print a shortest path")
	f.BoolVar(&o.answers.Explain, "explain", false,
		"print a row for each stretch of the route, with its way, name, class and speed")
	f.BoolVar(&o.appendRows, "append", false, "print every column of the input, and then the answer")
	f.BoolVar(&o.opts.NoFallback, "no-fallback", false, "refuse a source that the table lacks")
	f.BoolVar(&o.keepGoing, "keep-going", false, "print a placeholder for a bad line and go on")
	f.BoolVar(&o.stats, "stats", false, "report stored and live answers, and the rate")
	return cmd
}

func (o *queryOptions) run(cmd *cobra.Command, args []string) error {
	start := time.Now()
	if err := o.check(args); err != nil {
		return err
	}
	t, err := o.open(cmd, cmp.Or(o.input, "-"))
	if err != nil {
		return err
	}
	if err := o.checkAnswers(cmd, t.Space()); err != nil {
		return err
	}
	reader, done, err := o.reader(cmd, t, args)
	if err != nil {
		return err
	}
	defer done()
	o.answers.Jobs, o.answers.Locate = o.opts.Jobs, t.locate
	if len(args) > 0 {
		o.answers.Jobs = 1 // one pair is not worth a thread
	}
	if o.keepGoing {
		o.answers.BadLine = func(e *records.Error) { notef(cmd, "hoptable: %v", e) }
	}
	var totals answer.Totals
	err = o.rows.write(cmd, func(out answer.Output) (err error) {
		out.Others = o.others
		totals, err = answer.Stream(cmd.Context(), out, t.Table, reader, o.answers)
		return err
	})
	o.report(cmd, t.Space(), totals, time.Since(start))
	if err == nil && totals.Bad > 0 {
		return usagef("%s could not be answered", english.Plural(int(totals.Bad), "line", ""))
	}
	return err
}

func (o *queryOptions) report(cmd *cobra.Command, space *bfs.Space, totals answer.Totals, took time.Duration) {
	answers := totals.Stored + totals.Live
	note(cmd, totals.Distant.Notice(space))
	if o.appendRows || o.rows.format.Delimiter != 0 {
		noteNoWay(cmd, totals.NoWay, answers, totals.NoWayText)
	}
	if o.stats {
		notef(cmd, "%d answers: %d stored, %d live; %.3f seconds, %.0f pairs a second",
			answers, totals.Stored, totals.Live, took.Seconds(), float64(answers)/took.Seconds())
	}
}

// checkAnswers refuses what cannot be said about a space, or in the chosen format.
func (o *queryOptions) checkAnswers(cmd *cobra.Command, space *bfs.Space) (err error) {
	a, network := &o.answers, roads.Of(space)
	o.rows.NoWay, err = unreachableText(cmd)
	switch {
	case a.Count && network != nil:
		return usagef("--count does not apply to roads, where routes tie only by rounding")
	case a.Explain && network == nil:
		return usagef("--explain applies to roads, and this space has none (%s): --path gives its steps", space)
	case a.Explain && (a.Next || a.Path):
		return usagef("--explain prints rows of its own: leave out --next and --path")
	case a.Explain && !network.HasStreets():
		return usagef("--explain: %v", bfs.ErrNoStreets)
	case o.appendRows && o.rows.format.Keyed && !o.rows.format.Shapes:
		return errAppendKeyed
	case o.rows.NoWay != nil && o.rows.format.Keyed:
		return usagef("--unreachable does not apply to %s, where no way is null", o.rows.format.Name)
	}
	return err
}

func (o *queryOptions) check(args []string) error {
	switch {
	case len(args) > 0 && (o.input != "" || o.columns+o.pointColumns+o.names[0]+o.names[1] != "" || o.appendRows):
		return usagef("FROM and TO are the only pair, so --input, --append and flags for columns do not apply")
	case o.opts.NoFallback && o.table == "":
		return usagef("--no-fallback needs a table: give one with -t")
	case o.space.graph == "-" && len(args) == 0 && cmp.Or(o.input, "-") == "-":
		return usagef("the graph and the pairs cannot both come from standard input")
	}
	return nil
}

func (o *queryOptions) reader(cmd *cobra.Command, t desk, args []string) (r answer.Reader, done func(), err error) {
	if len(args) == 2 {
		source, target := strings.TrimPrefix(args[0], shield), strings.TrimPrefix(args[1], shield)
		if o.answers.Goal, err = sources.Goal(t.Space(), target); err != nil {
			return nil, nil, err
		}
		if o.answers.Goal != nil {
			target = source // until the match is known
		}
		p, err := pairs.Parse(t.Space(), source, target, records.Space)
		if err != nil && !errors.Is(err, table.ErrDamaged) {
			err = fmt.Errorf("%w: %w", err, fs.ErrInvalid)
		}
		return onePair(p), func() {}, err
	}
	opts := pairs.Options{Notice: noticer(cmd), Jobs: o.opts.Jobs, Names: o.names}
	o.appendRows = o.appendRows && !o.rows.format.Shapes // GeoJSON keeps the columns anyway
	opts.Named = !o.appendRows && (!o.rows.format.Terse || o.answers.Explain)
	columns := cmp.Or(o.columns, o.pointColumns)
	chosen, _ := records.Comma.SplitFilled(columns, nil)
	if roads.Of(t.Space()) != nil && (len(chosen) == 2 || len(chosen) == 4) {
		opts.Coordinates = chosen
	} else if opts.Columns, err = parseColumns("columns", columns); err != nil {
		return nil, nil, err
	}
	if info := t.Info(); o.opts.NoFallback && info.Sources < info.States {
		opts.Admit = func(source bfs.State) error {
			if !t.Has(source) {
				const format = "%s does not store source %s: build it in, or leave out --no-fallback"
				return fmt.Errorf(format, o.table, t.Space().Name(source))
			}
			return nil
		}
	}
	in, done, err := openInput(cmd, cmp.Or(o.input, "-"))
	if err != nil {
		return nil, nil, err
	}
	if !in.Ready() { // whoever waits for an answer may interrupt as soon as it comes
		catching.Wait()
	}
	reader := pairs.NewReader(in, t.Space(), opts)
	switch {
	case o.rows.format.Shapes:
		o.others, err = interruptibly(cmd.Context(), reader.KeepOthers)
	case o.appendRows:
		keep := func() (*pairs.Sheet, error) { return reader.Keep(o.rows.format.Delimiter) }
		o.answers.Sheet, err = interruptibly(cmd.Context(), keep)
	}
	if err != nil {
		done()
		return nil, nil, err
	}
	return reader, done, nil
}

type onePair table.Pair

func (p onePair) Read(dst []table.Pair) (int, error) {
	dst[0] = table.Pair(p)
	return 1, io.EOF
}

func (onePair) Rows() []string                      { return nil }
func (onePair) Lines() []int                        { return nil }
func (onePair) LineError(int, error) *records.Error { return nil }
