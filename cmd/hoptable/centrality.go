package main

import (
	"github.com/spf13/cobra"

	"example.com/hoptable/cmd/hoptable/internal/answer"
)

type centralityOptions struct {
	askFlags
	spec specFlags
}

func newCentralityCommand() *cobra.Command {
	var o centralityOptions
	cmd := &cobra.Command{
		Use:   "centrality",
		Short: "Measure how central each source is",
		Long: `Centrality prints, for each source: the other targets that it reaches, the sum
of their distances, the longest of them, closeness (reach / sum) and harmonic
centrality (the sum of 1 / distance).`,
		Example: `  hoptable centrality --graph edges.txt --format csv
  hoptable centrality -t ppi.hop --sources @drug.txt --targets @disease.txt --skip-unknown`,
		Args:              noArguments,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              o.run,
	}
	o.add(cmd)
	o.space.add(cmd, "columns")
	o.spec.addSources(cmd, "the states to measure, as a `SPEC`: all, a list, or @FILE")
	o.spec.addTargets(cmd, "the states to measure against, as a `SPEC`")
	return cmd
}

func (o *centralityOptions) run(cmd *cobra.Command, _ []string) error {
	t, err := o.open(cmd, o.spec.files()...)
	if err != nil {
		return err
	}
	q, err := o.question(cmd, t, &o.spec)
	if err != nil {
		return err
	}
	return o.rows.write(cmd, func(out answer.Output) error {
		return answer.Centrality(cmd.Context(), out, t.Table, q.from, q.to)
	})
}
