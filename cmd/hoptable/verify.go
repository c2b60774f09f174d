package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/output"
	"example.com/hoptable/cmd/hoptable/internal/progress"
	"example.com/hoptable/internal/atomicfile"
	"example.com/hoptable/table"
)

type verifyOptions struct {
	table.VerifyOptions
	table string
	all   bool
	jobs  int
}

func newVerifyCommand() *cobra.Command {
	var o verifyOptions
	cmd := &cobra.Command{
		Use:   "verify [-t] TABLE",
		Short: "Check every checksum, and hold the table against live search",
		Example: `  hoptable verify classic.hop
  hoptable verify classic.hop --sample 1000 --seed 7
  hoptable verify classic.hop --all`,
		Args: tableArgument(&o.table, true),
		RunE: o.run,
	}
	addTableFlag(cmd, &o.table, "the `TABLE` to check")
	addCountFlag(cmd, &o.Sample, "sample", 100, "how many sources to compare; the first and the last always are")
	cmd.Flags().BoolVar(&o.all, "all", false, "compare every source")
	cmd.Flags().Uint64Var(&o.Seed, "seed", 1, "chooses the sample")
	addJobsFlag(cmd, &o.jobs)
	addCacheFlag(cmd)
	return cmd
}

func (o *verifyOptions) run(cmd *cobra.Command, _ []string) error {
	if o.all {
		if cmd.Flag("sample").Changed {
			return usagef("--sample and --all contradict each other")
		}
		o.Sample = 0
	}
	if err := atomicfile.DistinctStream(cmd.OutOrStdout(), o.table); err != nil {
		return err
	}
	t, err := openTable(cmd, o.table, table.Options{Jobs: o.jobs})
	if err != nil {
		return err
	}
	line := progress.New(cmd.ErrOrStderr(), "verifying")
	o.Progress = line.Update
	report, err := t.Verify(cmd.Context(), o.VerifyOptions)
	if line.Clear(); err != nil {
		return err
	}
	err = printResult(cmd, o.describe(t, report))
	if report.Wrong > 0 {
		return differencef("%s is wrong: build it again", o.table)
	}
	return err
}

func (o *verifyOptions) describe(t *table.Table, r table.Report) string {
	var b strings.Builder
	info := t.Info()
	fmt.Fprintf(&b, "checksums: all %d pages are intact\n", r.Pages)
	covered := fmt.Sprintf("all %d sources", r.Sources)
	if r.Sources < info.Sources {
		covered = fmt.Sprintf("%d of %d sources (seed %d)", r.Sources, info.Sources, o.Seed)
	}
	space, search := t.Space(), "BFS"
	if space.Weighted() {
		search = "Dijkstra"
	}
	fmt.Fprintf(&b, "compared with live %s: %s, %d pairs\n", search, covered, r.Pairs)
	if r.Wrong == 0 {
		return b.String() + "ok: no differences\n"
	}
	fmt.Fprintf(&b, "differences: %d, of which %d follow\nsource target stored live\n", r.Wrong, len(r.Differences))
	for _, d := range r.Differences {
		pair := output.NamesOf(space).AppendPlain(nil, d.Source, d.Target)
		stored, live := measured(space, d.Stored, d.StoredAlong), measured(space, d.Live, d.LiveAlong)
		fmt.Fprintf(&b, "%s %s %s\n", pair, stored, live)
	}
	return b.String()
}

// measured writes a distance, and after a slash its second measure if the space has one.
func measured(space *bfs.Space, distances ...bfs.Distance) string {
	var texts []string
	for i, m := range space.Measures() {
		texts = append(texts, string(m.Append(nil, distances[i])))
	}
	return strings.Join(texts, "/")
}
