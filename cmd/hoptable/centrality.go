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
	o := centralityOptions{spec: specFlags{repeats: [2]bool{true, false}}}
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
	o.add(cmd, "columns")
	o.spec.addSources(cmd, "the states to measure, as a `SPEC`: all, a list, or @FILE")
	o.spec.addTargets(cmd, "the states to measure against, as a `SPEC`")
	return cmd
}

func (o *centralityOptions) run(cmd *cobra.Command, _ []string) error {
	t, err := o.open(cmd, o.spec.files()...)
	if err != nil {
		return err
	}
	from, to, err := o.spec.asked(cmd, t.Space(), t.Space().States)
	if err != nil {
		return err
	}
	return answer.Centrality(cmd.Context(), cmd.OutOrStdout(), t, from.States, to.States, answer.Format(o.format), from.Names...)
}
