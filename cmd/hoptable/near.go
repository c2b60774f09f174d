package main

import (
	"strconv"

	"github.com/spf13/cobra"

	"example.com/hoptable/cmd/hoptable/internal/answer"
	"example.com/hoptable/cmd/hoptable/internal/sources"
	"example.com/hoptable/table"
)

type nearOptions struct {
	askFlags
	spec    specFlags
	within  string
	nearest int
}

func newNearCommand() *cobra.Command {
	o := nearOptions{spec: specFlags{repeats: [2]bool{true, false}}}
	cmd := &cobra.Command{
		Use:   "near --sources SPEC",
		Short: "List the targets near each source",
		Long: `Near prints source, target and distance for the targets that each source can
reach, nearest first. A source that is among the targets is at distance 0.`,
		Example: `  hoptable near --sources 5 --within 2
  hoptable near -t roads.hop --sources @homes.txt --targets @clinics.txt --nearest 3`,
		Args:              noArguments,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              o.run,
	}
	o.add(cmd, "columns")
	addBudgetFlag(cmd, &o.opts.Budget)
	o.spec.addSources(cmd, "where to look from, as a `SPEC`: all, a list, or @FILE")
	o.spec.addTargets(cmd, "what to look for, as a `SPEC`")
	cmd.Flag("sources").DefValue = ""
	cobra.CheckErr(cmd.MarkFlagRequired("sources"))
	cmd.Flags().StringVar(&o.within, "within", "", "only targets at a distance of at most `D`")
	addCountFlag(cmd, &o.nearest, "nearest", 0, "only the `K` nearest targets of each source")
	return cmd
}

func (o *nearOptions) run(cmd *cobra.Command, _ []string) error {
	bounded := cmd.Flag("within").Changed
	limit, err := strconv.ParseFloat(o.within, 64)
	if valid := err == nil && limit >= 0; bounded && !valid {
		return usagef("--within %q: want a distance of 0 or more, such as 3 or 12.5", o.within)
	}
	t, err := o.open(cmd, o.spec.files()...)
	if err != nil {
		return err
	}
	goal, err := sources.Goal(t.Space(), o.spec.targets)
	if err != nil {
		return err
	}
	if goal != nil {
		o.spec.targets = "all" // the goal filters them, so a wide range need not be listed
	}
	from, to, err := o.spec.asked(cmd, t.Space(), t.Space().States)
	if err != nil {
		return err
	}
	opts := table.NearOptions{Nearest: o.nearest, Where: goal}
	if bounded {
		opts.Within = new(t.Space().Measure().Within(o.within))
	}
	return answer.Near(cmd.Context(), cmd.OutOrStdout(), t, from, to, opts, answer.Format(o.format))
}
