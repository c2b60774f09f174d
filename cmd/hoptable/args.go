package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/hoptable/internal/records"
)

// shield marks an argument that would otherwise be taken for a flag. No real
// argument can contain it.
const shield = "\x00"

// screen deals with what the flag parser would misread. It lets "query -5 3"
// mean two states, and refuses -force, which would mean -f -o rce.
func screen(root *cobra.Command, args []string) ([]string, error) {
	cmd, _, err := root.Find(args[:min(1, len(args))])
	if err != nil || cmd == root {
		return args, nil //nolint:nilerr // cobra reports it, with suggestions
	}
	args = slices.Clone(args)
	for i := 1; i < len(args) && args[i] != "--"; i++ {
		word, dashed := strings.CutPrefix(args[i], "-")
		switch {
		case !dashed && cmd.Name() == "judge":
			return args, nil // the rest are the program's
		case !dashed:
		case startsWithNumber(word) && (cmd.Name() == "query" || cmd.Name() == "snap"):
			args[i] = shield + args[i]
		case longFlag(cmd, word) != "":
			return nil, usagef("-%s has one dash: write --%s", word, longFlag(cmd, word))
		case takesNext(cmd.Flags(), word):
			i++
		}
	}
	return args, nil
}

// startsWithNumber knows a number, and a point.
func startsWithNumber(word string) bool {
	first, _, _ := strings.Cut(strings.ReplaceAll(word, ":", ","), ",")
	return records.IsNumber(first)
}

// longFlag returns the name of the flag that a word spells, or has the first
// three letters or more of.
func longFlag(cmd *cobra.Command, word string) (name string) {
	word, _, _ = strings.Cut(word, "=")
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		if name == "" && len(word) > 2 && strings.HasPrefix(f.Name, word) {
			name = f.Name
		}
	})
	return name
}

// takesNext reports whether the argument after a dash and a word is a value.
func takesNext(flags *pflag.FlagSet, word string) bool {
	wantsValue := func(f *pflag.Flag) bool { return f != nil && f.NoOptDefVal == "" }
	if name, long := strings.CutPrefix(word, "-"); long {
		return wantsValue(flags.Lookup(name))
	}
	for i := range len(word) {
		if wantsValue(flags.ShorthandLookup(word[i : i+1])) {
			return i == len(word)-1
		}
	}
	return false
}
