package main

import (
	"cmp"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// A flagGroup is the flags that apply to one kind of space.
type flagGroup struct {
	title string
	add   func(*cobra.Command) // registers most of them
	more  []string             // the names of those that single commands have
}

func flagGroups() []flagGroup {
	var s spaceFlags
	return []flagGroup{
		{"Flags for a puzzle", s.addPuzzle, nil},
		{"Flags for a graph or a game map", s.addGraph, []string{"grid"}},
		{"Flags for roads", s.roads.add, nil},
		{"Flags for points on roads", new(pointFlags).add, []string{"explain"}},
	}
}

// help returns a command's, with its flags in groups.
func help(cmd *cobra.Command) string {
	text := cmp.Or(strings.TrimSpace(cmd.Long), cmd.Short) + "\n\n"
	var sections string
	for _, group := range flagGroups() {
		members, found := new(cobra.Command), pflag.NewFlagSet("", pflag.ContinueOnError)
		group.add(members)
		names := group.more
		members.Flags().VisitAll(func(f *pflag.Flag) { names = append(names, f.Name) })
		for _, name := range names {
			flag := cmd.Flags().Lookup(name)
			if name == "columns" && cmd.Flag("graph-columns") != nil {
				flag = cmd.Flag("graph-columns")
			}
			if flag != nil && name != "skip-unknown" { // which is for lists too
				found.AddFlag(new(*flag))
				flag.Hidden = true // from the general ones
			}
		}
		if found.HasAvailableFlags() {
			sections += "\n" + group.title + ":\n" + found.FlagUsages()
		}
	}
	return text + cmd.UsageString() + sections
}
