// Hoptable precomputes the shortest distances between all pairs of states, and
// answers any pair at once. Run "hoptable --help" for its commands.
package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"example.com/hoptable/internal/memory"
)

func main() {
	memory.ShareMalloc()
	time.AfterFunc(10*time.Millisecond, memory.Confine) // one pair is done before then
	args := os.Args[1:]
	cmd, err := execute(catchSignals(len(args) > 0 && args[0] == "query"), args)
	code, message := outcome(cmd, err)
	if message != "" {
		printFailure(os.Stderr, message, err)
	}
	os.Exit(code)
}

// execute runs a command line, and returns the command that it chose.
func execute(ctx context.Context, args []string) (*cobra.Command, error) {
	root := newRootCommand(args)
	args, err := screen(root, args)
	if err != nil {
		return root, err
	}
	// Cobra's own help drops the error of a failed write.
	var helpErr error
	root.SetHelpFunc(func(cmd *cobra.Command, _ []string) {
		helpErr = printResult(cmd, help(cmd))
	})
	root.SetOut(os.Stdout) // or cobra reports a failed --version on standard error, as main does
	root.SetArgs(args)
	cmd, err := root.ExecuteContextC(ctx)
	return cmd, cmp.Or(err, helpErr)
}

// commands returns the makers of the commands, by name.
func commands() map[string]func() *cobra.Command {
	return map[string]func() *cobra.Command{
		"build": newBuildCommand, "query": newQueryCommand, "near": newNearCommand, "centrality": newCentralityCommand,
		"verify": newVerifyCommand, "info": newInfoCommand, "serve": newServeCommand, "judge": newJudgeCommand,
		"export": newExportCommand, "plot": newPlotCommand, "merge": newMergeCommand, "reach": newReachCommand,
		"snap": newSnapCommand, "profile": newProfileCommand, "isochrone": newIsochroneCommand,
	}
}

// newRootCommand leaves out the other commands if the arguments begin with one.
// Their flags would add a few hundredths to the time of one pair.
func newRootCommand(args []string) *cobra.Command {
	root := &cobra.Command{
		Use:   "hoptable",
		Short: "Precompute the shortest distances between all pairs of states",
		Long: `Hoptable precomputes the shortest distances between all pairs of states into a
small table, and answers any pair from it at once. A space is a range of integers
with move rules, a graph, a game map, or the roads of OpenStreetMap. By default it
is 0..100000 with x-1, x+1 and 2*x.`,
		Example: `  hoptable query 5 17
  hoptable build -o classic.hop
  hoptable query -t classic.hop -i pairs.txt`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	all := commands()
	for name, create := range all {
		if len(args) > 0 && all[args[0]] != nil && name != args[0] {
			continue
		}
		cmd := create()
		shareSkipUnknown(cmd)
		refuseRepeats(cmd)
		root.AddCommand(cmd)
		run := cmd.RunE
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			if err := run(cmd, args); err != nil {
				return runError{err}
			}
			return nil
		}
	}
	finishBuiltIns(root)
	return root
}

// finishBuiltIns gives cobra's own commands examples, and makes them refuse a
// word that they do not know.
func finishBuiltIns(root *cobra.Command) {
	root.InitDefaultCompletionCmd()
	root.InitDefaultHelpCmd()
	for _, cmd := range root.Commands() {
		switch cmd.Name() {
		case "help":
			cmd.Example = "  hoptable help query"
			cmd.Args = func(_ *cobra.Command, args []string) error {
				topic, rest, err := root.Find(args)
				return cmp.Or(err, cobra.NoArgs(topic, rest))
			}
		case "completion":
			cmd.Example = "  source <(hoptable completion bash)"
			// Cobra checks the arguments only of a command that runs.
			cmd.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
			for _, shell := range cmd.Commands() {
				shell.Example = fmt.Sprintf("  hoptable completion %[1]s > hoptable-completion.%[1]s", shell.Name())
			}
		}
	}
}
