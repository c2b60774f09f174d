package main

import (
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"example.com/hoptable/cmd/hoptable/internal/judge"
	"example.com/hoptable/table"
)

type judgeOptions struct {
	judge.Options
	space          spaceFlags
	table, timeout string
}

func newJudgeCommand() *cobra.Command {
	var o judgeOptions
	cmd := &cobra.Command{
		Use:   "judge [flags] -- PROGRAM [ARG...]",
		Short: "Test a program against the right answers",
		Long: `Judge runs a program with "FROM TO" on its standard input and expects what query
prints. It tries edge cases first, then random ones. If the program fails, it
prints the smallest failing input that it finds, and a shortest path.`,
		Example: `  hoptable judge -- ./solution
  hoptable judge --path --cases 1000 -- python3 solution.py
  hoptable judge --range 1..20000 --moves 'x-1, 2*x' --save tests -- ./solution`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New("expected a PROGRAM after --")
			}
			return nil
		},
		RunE: o.run,
	}
	f := cmd.Flags()
	f.SetInterspersed(false) // flags after PROGRAM are its own
	f.StringVarP(&o.table, "table", "t", "", "take the space and the answers from a `TABLE`")
	o.space.add(cmd, "columns")
	addCountFlag(cmd, &o.Cases, "cases", 200, "how many pairs to try")
	addCountFlag(cmd, &o.Batch, "batch", 1, "pairs to give one run, for a program that reads until the end")
	f.Uint64Var(&o.Seed, "seed", 1, "chooses the random pairs")
	f.StringVar(&o.timeout, "timeout", "2s", "the `TIME` limit of one run")
	f.BoolVar(&o.Count, "count", false, "expect the number of shortest move sequences after the distance")
	f.BoolVar(&o.Path, "path", false, "expect any shortest path last")
	f.StringVar(&o.SaveDir, "save", "", "save the cases in `DIR`, as NAME.in and NAME.out")
	addJobsFlag(cmd, &o.Jobs)
	return cmd
}

func (o *judgeOptions) run(cmd *cobra.Command, args []string) (err error) {
	limit := o.timeout
	if _, err := strconv.ParseFloat(limit, 64); err == nil {
		limit += "s"
	}
	if o.Timeout, err = time.ParseDuration(limit); err != nil || o.Timeout <= 0 {
		return usagef("--timeout %q: want a time such as 2s or 500ms", o.timeout)
	}
	t, err := o.space.open(cmd, o.table, table.Options{})
	if err != nil {
		return err
	}
	defer closeTable(t)
	o.Command = args
	passed, err := judge.Run(cmd.Context(), t, o.Options)
	if failure := (*judge.Failure)(nil); errors.As(err, &failure) {
		if err := printResult(cmd, failure.Report(t.Space())); err != nil && !isClosedPipe(err) {
			return err
		}
		return differencef("the program failed")
	}
	if err != nil {
		return err
	}
	return printResult(cmd, fmt.Sprintf("ok: passed all %d cases (seed %d)\n", passed, o.Seed))
}
