package main

import (
	"time"

	"github.com/spf13/cobra"

	"example.com/hoptable/cmd/hoptable/internal/progress"
	"example.com/hoptable/table"
)

type mergeOptions struct {
	table.MergeOptions
	output string
	parts  []string
}

func newMergeCommand() *cobra.Command {
	var o mergeOptions
	cmd := &cobra.Command{
		Use:   "merge -o TABLE PART...",
		Short: "Join shards, or tables of one space, without searching",
		Example: `  hoptable merge -o whole.hop part*.hop
  hoptable merge -o more.hop old.hop new-sources.hop`,
		RunE: o.run,
	}
	addOutputFlag(cmd, &o.output, "the `TABLE` to write")
	cmd.Flags().StringArrayVarP(&o.parts, "table", "t", nil, "a `PART` to join; it may also stand without -t")
	addForceFlag(cmd, &o.Replace)
	addJobsFlag(cmd, &o.Jobs)
	return cmd
}

func (o *mergeOptions) run(cmd *cobra.Command, parts []string) error {
	parts = append(o.parts, parts...)
	if len(parts) == 0 {
		return usagef("no parts are given: name each with -t, or after the flags")
	}
	start := time.Now()
	line := progress.New(cmd.ErrOrStderr(), "merging")
	o.Progress = line.Update
	info, err := table.Merge(cmd.Context(), o.output, parts, o.MergeOptions)
	line.Clear()
	if err == nil {
		summarize(cmd, "merged", o.output, info, start)
	}
	return err
}
