package main

import (
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/answer"
	"example.com/hoptable/cmd/hoptable/internal/input/sources"
	"example.com/hoptable/internal/records"
)

type reachOptions struct {
	askFlags
	spec   specFlags
	within []string
}

func newReachCommand() *cobra.Command {
	var o reachOptions
	cmd := &cobra.Command{
		Use:   "reach --sources SPEC --targets SPEC --within D[,D...]",
		Short: "Count the targets within some distances of each source, and add up their columns",
		Long: `Reach prints a row for each source and limit: how many targets lie within it,
and the sum of each column that --sum names. On roads, a limit is seconds, or a
time such as 15m or 1h.`,
		Example: `  hoptable reach -t foot.hop --sources @homes.csv --targets @places.csv --within 15m,30m --sum jobs,schools
  hoptable reach --graph edges.txt --sources all --targets all --within 1,2,3 --format csv`,
		Args:              noArguments,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              o.run,
	}
	o.add(cmd)
	o.space.add(cmd, "columns")
	addBudgetFlag(cmd, &o.opts.Budget)
	o.spec.addSources(cmd, "where to look from, as a `SPEC`: all, a list, or @FILE")
	o.spec.addTargets(cmd, "what to count, as a `SPEC`")
	o.spec.addShard(cmd)
	cmd.Flags().StringSliceVar(&o.within, "within", nil, "the limits, as a comma `LIST` of distances")
	cmd.Flags().StringSliceVar(&o.spec.sum, "sum", nil, "the `COLUMNS` of --targets @FILE to add up")
	for _, name := range []string{"sources", "targets"} {
		cmd.Flag(name).DefValue = ""
		cobra.CheckErr(cmd.MarkFlagRequired(name))
	}
	cobra.CheckErr(cmd.MarkFlagRequired("within"))
	return cmd
}

func (o *reachOptions) run(cmd *cobra.Command, _ []string) error {
	if err := o.check(cmd); err != nil {
		return err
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
		return answer.Reach(cmd.Context(), out, t.Table, q.from, q.to, limits, q.amounts)
	})
}

func (o *reachOptions) check(cmd *cobra.Command) error {
	switch {
	case len(o.within) == 0:
		return usagef("--within is empty")
	case cmd.Flag("sum").Changed && (len(o.spec.sum) == 0 || records.HasName(o.spec.sum, "")):
		return usagef("--sum has an empty name")
	case o.spec.sum != nil && sources.File(o.spec.targets) == "":
		return usagef("--sum reads columns of the targets' file: give that as --targets @FILE")
	}
	return nil
}

// parseLimits reads a list after --within.
func parseLimits(space *bfs.Space, within []string) (limits []answer.Limit, _ error) {
	var bare, withUnit string
	for _, text := range within {
		text = strings.TrimSpace(text)
		limit, err := parseLimit(space, text)
		if err != nil {
			return nil, err
		}
		digits := strings.TrimRightFunc(text, unicode.IsLetter)
		thousands := len(digits) == 3 && digits[0] == '0' && records.IsDigits(digits) // as in 1,000
		if thousands || limit.IsInf() {
			return nil, usagef("--within %q: want distances of 0 or more with commas between, such as 900,1800", text)
		}
		if digits != text {
			withUnit = text
		} else if limit.Number != "0" {
			bare = text
		}
		limits = append(limits, limit)
	}
	if bare != "" && withUnit != "" { // as in 5,10,15m
		return nil, usagef("--within has %s beside %s, so its unit is unclear: give every limit a unit, or none",
			bare, withUnit)
	}
	return limits, nil
}
