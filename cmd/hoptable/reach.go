package main

import (
	"encoding/json"
	"math"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"example.com/hoptable/cmd/hoptable/internal/answer"
	"example.com/hoptable/cmd/hoptable/internal/sources"
	"example.com/hoptable/internal/records"
)

type reachOptions struct {
	askFlags
	spec   specFlags
	within []string
}

func newReachCommand() *cobra.Command {
	o := reachOptions{spec: specFlags{repeats: [2]bool{true, true}}}
	cmd := &cobra.Command{
		Use:   "reach --sources SPEC --targets SPEC --within D[,D...]",
		Short: "Count the targets within some distances of each source, and add up their columns",
		Long: `Reach prints a row for each source and limit: how many targets lie within it,
and the sum of each column that --sum names. On roads, the limits are seconds.`,
		Example: `  hoptable reach -t foot.hop --sources @homes.csv --targets @places.csv --within 900,1800 --sum jobs,schools
  hoptable reach --graph edges.txt --sources all --targets all --within 1,2,3 --format csv`,
		Args:              noArguments,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              o.run,
	}
	o.add(cmd, "columns")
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
	limits, err := o.check(cmd)
	if err != nil {
		return err
	}
	t, err := o.open(cmd, o.spec.files()...)
	if err != nil {
		return err
	}
	from, to, err := o.spec.asked(cmd, t.Space(), t.Space().States)
	if err != nil {
		return err
	}
	return answer.Reach(cmd.Context(), cmd.OutOrStdout(), t, from, to, limits, o.spec.sum, answer.Format(o.format))
}

// check validates the flags, and returns the limits.
func (o *reachOptions) check(cmd *cobra.Command) (limits []string, err error) {
	const floatDigits = 15 // a longer limit keeps its own spelling
	for _, text := range o.within {
		text = strings.TrimSpace(text)
		limit, err := strconv.ParseFloat(text, 64)
		thousands := len(text) == 3 && text[0] == '0' && records.IsDigits(text) // as in 1,000
		if valid := err == nil && limit >= 0 && !math.IsInf(limit, 1); !valid || thousands {
			return nil, usagef("--within %q: want distances of 0 or more with commas between, such as 900,1800", text)
		}
		if len(text) <= floatDigits || !json.Valid([]byte(text)) {
			text = strconv.FormatFloat(limit, 'f', -1, 64)
		}
		limits = append(limits, text)
	}
	switch {
	case limits == nil:
		return nil, usagef("--within is empty")
	case cmd.Flag("sum").Changed && (len(o.spec.sum) == 0 || records.HasName(o.spec.sum, "")):
		return nil, usagef("--sum has an empty name")
	case o.spec.sum != nil && sources.File(o.spec.targets) == "":
		return nil, usagef("--sum reads columns of the targets' file: give that as --targets @FILE")
	}
	return limits, nil
}
