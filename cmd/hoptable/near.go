package main

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/spf13/cobra"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/answer"
	"example.com/hoptable/cmd/hoptable/internal/input/sources"
	"example.com/hoptable/table"
)

type nearOptions struct {
	askFlags
	spec    specFlags
	within  string
	nearest int
}

func newNearCommand() *cobra.Command {
	var o nearOptions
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
	o.add(cmd)
	o.space.add(cmd, "columns")
	addBudgetFlag(cmd, &o.opts.Budget)
	o.spec.addSources(cmd, "where to look from, as a `SPEC`: all, a list, or @FILE")
	o.spec.addTargets(cmd, "what to look for, as a `SPEC`")
	cmd.Flag("sources").DefValue = ""
	cobra.CheckErr(cmd.MarkFlagRequired("sources"))
	cmd.Flags().StringVar(&o.within, "within", "",
		"only targets at a distance of at most `D`; on roads also a time such as 15m")
	addCountFlag(cmd, &o.nearest, "nearest", 0, "only the `K` nearest targets of each source")
	return cmd
}

func (o *nearOptions) run(cmd *cobra.Command, _ []string) error {
	t, err := o.open(cmd, o.spec.files()...)
	if err != nil {
		return err
	}
	opts := table.NearOptions{Nearest: o.nearest}
	if cmd.Flag("within").Changed {
		limit, err := parseLimit(t.Space(), o.within)
		if err != nil {
			return err
		}
		opts.Within = &limit.Distance
	}
	opts.Where, err = sources.Goal(t.Space(), o.spec.targets)
	if err != nil {
		return err
	}
	if opts.Where != nil {
		o.spec.targets = "all" // the goal filters them, so a wide range need not be listed
	}
	q, err := o.question(cmd, t, &o.spec)
	if err != nil {
		return err
	}
	return o.rows.write(cmd, func(out answer.Output) error {
		return answer.Near(cmd.Context(), out, t.Table, q.from, q.to, opts)
	})
}

// parseLimit reads one of --within.
func parseLimit(space *bfs.Space, text string) (answer.Limit, error) {
	limit, err := answer.ParseLimit(space, text)
	switch {
	case errors.Is(err, answer.ErrNotShortest):
		return limit, usagef("--within %q: %v, with --shortest", text, err)
	case err != nil:
		return limit, fmt.Errorf("--within %q: %w: %w", text, err, fs.ErrInvalid)
	}
	return limit, nil
}
