package main

import (
	"errors"
	"io"
	"slices"
	"strconv"
	"time"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/roads"
	"example.com/hoptable/cmd/hoptable/internal/input/pairs"
	"example.com/hoptable/cmd/hoptable/internal/judge"
	"example.com/hoptable/internal/atomicfile"
	"example.com/hoptable/table"
)

type judgeOptions struct {
	judge.Options
	space                       spaceFlags
	spec                        specFlags
	table, input, timeout, save string
	force                       bool
}

func newJudgeCommand() *cobra.Command {
	var o judgeOptions
	cmd := &cobra.Command{
		Use:   "judge [flags] -- PROGRAM [ARG...]",
		Short: "Test a program against the right answers",
		Long: `Judge runs a program with "FROM TO" on its standard input and expects what query
prints. It tries edge cases first, then the hardest, then random ones. If the
program fails, it prints the smallest failing input that it finds, and a shortest
path. With --save and no program, it only writes the cases.

--ask and --expect may hold {source}, {target}, {distance}, {states} (the
distance + 1), a variable such as {source.a}, and \n. {moves} in --expect accepts
the names of any shortest sequence of moves.`,
		Example: `  hoptable judge -- ./solution
  hoptable judge --path --cases 1000 -- python3 solution.py
  hoptable judge --range 1..20000 --moves 'x-1, 2*x' --sources 1..10000 --targets 1..10000 -- ./solution
  hoptable judge --range 1..1000000000 --moves '2*x, 10*x+1' --expect '{states}' --save tests`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 && o.save == "" {
				return errors.New("expected a PROGRAM after --, or --save DIR")
			}
			return nil
		},
		RunE: o.run,
	}
	f := cmd.Flags()
	f.SetInterspersed(false) // flags after PROGRAM are its own
	addTableFlag(cmd, &o.table, "take the space and the answers from a `TABLE`")
	addCacheFlag(cmd)
	o.space.addWithoutRoads(cmd, "columns", "a graph or a game map")
	o.spec.noPoints = true
	o.spec.addSources(cmd, "the sources that the problem allows, as a `SPEC`")
	o.spec.addTargets(cmd, "the targets that it allows, as a `SPEC`")
	addChoiceFlag(cmd, &o.Order, "order", judge.Orders,
		"the pairs that it allows; in a rising one the source is below the target")
	f.StringVarP(&o.input, "input", "i", "", "take the cases from a `FILE` of pairs")
	addCountFlag(cmd, &o.Cases, "cases", 200, "how many pairs to try")
	cmd.MarkFlagsMutuallyExclusive("input", "cases")
	addCountFlag(cmd, &o.Batch, "batch", 1, "pairs to give one run")
	f.Uint64Var(&o.Seed, "seed", 1, "chooses the random pairs")
	f.StringVar(&o.timeout, "timeout", "2s", "the `TIME` limit of one run")
	f.StringVar(&o.Ask, "ask", "{source} {target}", "the `TEXT` of a case")
	f.StringVar(&o.Expect, "expect", "{distance}", "the `TEXT` of its answer")
	f.StringVar(&o.Unreachable, "unreachable", "-1", "the `TEXT` in place of a distance where there is no path")
	f.BoolVar(&o.CountLine, "count-line", false, "start each input with its number of cases")
	f.BoolVar(&o.Count, "count", false, "expect the number of shortest move sequences after the distance")
	f.BoolVar(&o.Path, "path", false, "expect any shortest path last")
	f.StringVar(&o.save, "save", "", "save the cases in `DIR`, as NAME.in and NAME.out")
	addForceFlag(cmd, &o.force)
	addBudgetFlag(cmd, &o.Budget)
	addJobsFlag(cmd, &o.Jobs)
	return cmd
}

func (o *judgeOptions) run(cmd *cobra.Command, program []string) error {
	if err := o.check(cmd); err != nil {
		return err
	}
	t, err := o.space.open(cmd, o.table, table.Options{Budget: o.Budget})
	if err != nil {
		return err
	}
	if roads.Of(t.Space()) != nil {
		return usagef("judge tests programs on ranges and graphs, and these are roads")
	}
	if o.Sources, o.Targets, err = o.spec.spans(cmd, t.Space()); err != nil {
		return err
	}
	if o.input != "" {
		if o.Own, err = readCases(cmd, o.input, t.Space(), o.FixedTarget()); err != nil {
			return err
		}
	}
	trial, err := judge.New(cmd.Context(), t, o.Options)
	if err != nil {
		return err
	}
	if trial.LeftOut > 0 {
		notef(cmd, "left out %s too far apart for a quick search", english.Plural(trial.LeftOut, "pair", ""))
	}
	if len(program) == 0 {
		notef(cmd, "wrote %s to %s", english.Plural(trial.Len(), "case", ""), o.save)
		return nil
	}
	report, passed, err := trial.Run(cmd.Context(), program)
	if err != nil {
		return err
	}
	if err := printResult(cmd, report); passed || err != nil && !isClosedPipe(err) {
		return err
	}
	return differencef("the program failed")
}

// check validates the flags, and fills in the options that follow from them.
func (o *judgeOptions) check(cmd *cobra.Command) (err error) {
	limit := o.timeout
	if _, err := strconv.ParseFloat(limit, 64); err == nil {
		limit += "s"
	}
	if o.Timeout, err = time.ParseDuration(limit); err != nil || o.Timeout <= 0 {
		return usagef("--timeout %q: want a time such as 2s or 500ms", o.timeout)
	}
	if o.space.graph == "-" && o.input == "-" {
		return usagef("the graph and the cases cannot both come from standard input")
	}
	inputs := slices.Concat(o.spec.files(), o.space.files(), []string{o.table, o.input})
	if err = atomicfile.DistinctStream(cmd.OutOrStdout(), inputs...); err == nil && o.save != "" {
		o.Folder, err = judge.OpenFolder(o.save, o.force, inputs...)
	}
	return err
}

func readCases(cmd *cobra.Command, path string, space *bfs.Space, target *bfs.State) ([]table.Pair, error) {
	in, done, err := openInput(cmd, path)
	if err != nil {
		return nil, err
	}
	defer done()
	reader := pairs.NewReader(in, space, pairs.Options{Target: target, Notice: noticer(cmd)})
	return interruptibly(cmd.Context(), func() (cases []table.Pair, err error) {
		for batch := make([]table.Pair, 1024); err == nil; {
			var n int
			n, err = reader.Read(batch)
			cases = append(cases, batch[:n]...)
		}
		switch {
		case !errors.Is(err, io.EOF):
			return nil, err
		case len(cases) == 0:
			return nil, usagef("%s holds no pairs", in.Name())
		}
		return cases, nil
	})
}
