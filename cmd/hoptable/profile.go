package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"example.com/hoptable/bfs/roads"
)

func newProfileCommand() *cobra.Command {
	names := strings.Join(roads.BuiltinNames(), ", ")
	return &cobra.Command{
		Use:   "profile NAME",
		Short: "Print a built-in profile, to edit",
		Long: `Profile prints the rules by which a traveller uses the roads of a map. An edited
copy goes after --profile. NAME is one of ` + names + ".",
		Example: `  hoptable profile car > van.txt
  hoptable build -o van.hop --graph city.osm.pbf --profile van.txt`,
		ValidArgs: roads.BuiltinNames(),
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return fmt.Errorf("expected one NAME of %s, got %d arguments", names, len(args))
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			text, ok := roads.ProfileText(args[0])
			if !ok {
				return usagef("there is no profile %q: want one of %s", args[0], names)
			}
			return printResult(cmd, text)
		},
	}
}
