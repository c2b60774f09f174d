package main

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/hoptable/internal/records"
)

// A countValue is a flag that takes a whole number within limits.
type countValue struct {
	n         *int
	low, high int
}

func (v countValue) String() string { return strconv.Itoa(*v.n) }
func (countValue) Type() string     { return "N" }

func (v countValue) Set(text string) error {
	n, err := strconv.Atoi(text)
	if err != nil || n < v.low || n > v.high {
		return fmt.Errorf("want a whole number from %d to %d", v.low, v.high)
	}
	*v.n = n
	return nil
}

func addCountFlag(cmd *cobra.Command, n *int, name string, initial int, usage string) {
	*n = initial
	cmd.Flags().Var(countValue{n, 1, 1 << 30}, name, usage)
}

func addJobsFlag(cmd *cobra.Command, jobs *int) {
	cmd.Flags().VarP(countValue{jobs, 0, 4096}, "jobs", "j", "work to do in parallel (default: one for each processor)")
}

func addBudgetFlag(cmd *cobra.Command, budget *int) {
	const usage = "the most states of one live search (default: what fits in about a gigabyte)"
	cmd.Flags().Var(countValue{budget, 1, math.MaxInt32}, "budget", usage)
}

// A choiceValue is a flag that takes one of a few words.
type choiceValue struct {
	word    *string
	choices []string
}

func (v choiceValue) String() string { return *v.word }
func (v choiceValue) Type() string   { return strings.Join(v.choices, "|") }

func (v choiceValue) Set(text string) error {
	if text = strings.ToLower(text); !slices.Contains(v.choices, text) {
		return errors.New("want one of " + strings.Join(v.choices, ", "))
	}
	*v.word = text
	return nil
}

// addChoiceFlag adds a flag whose default is the first choice.
func addChoiceFlag(cmd *cobra.Command, word *string, name string, choices []string, usage string) {
	*word = choices[0]
	cmd.Flags().Var(choiceValue{word, choices}, name, usage)
	complete := cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(name, complete))
}

var errTwice = errors.New("the flag is given twice: give it once")

// A singleValue is a flag whose first value a second would replace in silence.
type singleValue struct {
	pflag.Value
	flag *pflag.Flag
}

func (v singleValue) Set(text string) error {
	if v.flag.Changed {
		return errTwice
	}
	return v.Value.Set(text)
}

// refuseRepeats lets no flag that takes a file, a list or other text be given twice.
func refuseRepeats(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.SortFlags = false // which would take longer than the rest
	flags.VisitAll(func(f *pflag.Flag) {
		if f.Value.Type() == "string" {
			f.Value = singleValue{f.Value, f}
		}
	})
	flags.SortFlags = true
}

func addTableFlag(cmd *cobra.Command, path *string, usage string) {
	cmd.Flags().StringVarP(path, "table", "t", "", usage)
}

func addOutputFlag(cmd *cobra.Command, path *string, usage string) {
	cmd.Flags().StringVarP(path, "output", "o", "", usage)
	cobra.CheckErr(cmd.MarkFlagRequired("output"))
}

func addForceFlag(cmd *cobra.Command, force *bool) {
	cmd.Flags().BoolVarP(force, "force", "f", false, "replace the output if it exists")
}

func parseColumns(flag, spec string) (records.Columns, error) {
	columns, err := records.ParseColumns(spec)
	if err != nil {
		return columns, usagef("--%s: %v", flag, err)
	}
	return columns, nil
}

func noArguments(_ *cobra.Command, args []string) error {
	if len(args) > 0 {
		return fmt.Errorf("unexpected argument %s: a table goes after -t", records.Quote(args[0]))
	}
	return nil
}

// tableArgument lets a command that has no other arguments take its table without -t too.
func tableArgument(path *string, required bool) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if cmd.Flag("table").Changed {
			args = append(args, *path)
		}
		switch {
		case len(args) > 1:
			return fmt.Errorf("expected one TABLE, with -t or without, but got %d", len(args))
		case len(args) == 1 && !cmd.Flag("table").Changed:
			return cmd.Flags().Set("table", args[0])
		case len(args) == 0 && required:
			return errNoTable
		}
		return nil
	}
}

var errNoTable = errors.New("no table is given: name one with -t TABLE")
