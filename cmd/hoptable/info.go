package main

import (
	"encoding/json"

	"github.com/spf13/cobra"

	"example.com/hoptable/cmd/hoptable/internal/describe"
	"example.com/hoptable/cmd/hoptable/internal/progress"
	"example.com/hoptable/table"
)

type infoOptions struct{ json, stats bool }

func newInfoCommand() *cobra.Command {
	var o infoOptions
	cmd := &cobra.Command{
		Use:   "info TABLE",
		Short: "Describe a table",
		Example: `  hoptable info classic.hop
  hoptable info classic.hop --stats --json`,
		Args: oneTable,
		RunE: o.run,
	}
	cmd.Flags().BoolVar(&o.json, "json", false, "print JSON")
	cmd.Flags().BoolVar(&o.stats, "stats", false, "read the whole table, and add the sum, mean, maximum and histogram of its distances")
	return cmd
}

func (o *infoOptions) run(cmd *cobra.Command, args []string) error {
	t, err := table.Open(args[0], table.Options{})
	if err != nil {
		return err
	}
	defer closeTable(t)
	d := describe.New(t)
	if o.stats {
		stats, err := t.Stats(cmd.Context())
		if err != nil {
			return err
		}
		d.AddStats(stats)
	}
	if !o.json {
		return printResult(cmd, d.Text(progress.IsTerminal(cmd.OutOrStdout())))
	}
	if o.stats && !d.Complete {
		notef(cmd, "the statistics cover only the %d stored sources, of %d", d.Sources, d.States)
	}
	out := json.NewEncoder(cmd.OutOrStdout())
	out.SetEscapeHTML(false)
	return out.Encode(d)
}
