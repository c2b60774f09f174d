package main

import (
	"github.com/spf13/cobra"

	"example.com/hoptable/bfs/roads"
	"example.com/hoptable/table"
)

// askFlags are the flags of every command that asks a question of a table, or of a space
// by live search, and prints rows.
type askFlags struct {
	space  spaceFlags
	points pointFlags
	rows   rowFlags
	table  string
	opts   table.Options
}

// add registers all of them but those of the space, which not every command has alike.
func (a *askFlags) add(cmd *cobra.Command) {
	a.addWithoutRows(cmd)
	a.rows.add(cmd)
}

func (a *askFlags) addWithoutRows(cmd *cobra.Command) {
	addTableFlag(cmd, &a.table, "the `TABLE` to answer from")
	a.points.add(cmd)
	addCacheFlag(cmd)
	addJobsFlag(cmd, &a.opts.Jobs)
}

// open returns the table, unless the answers would go into it or another input.
func (a *askFlags) open(cmd *cobra.Command, inputs ...string) (desk, error) {
	if err := a.rows.check(cmd, append(append(inputs, a.table), a.space.files()...)); err != nil {
		return desk{}, err
	}
	t, err := a.space.open(cmd, a.table, a.opts)
	if err != nil {
		return desk{}, err
	}
	if a.rows.format.Shapes && roads.Of(t.Space()) == nil {
		what := "--format " + a.rows.format.Name
		if cmd.Flag("format") == nil {
			what = cmd.Name()
		}
		return desk{}, usagef("%s needs roads, and this space has none (%s)", what, t.Space())
	}
	locate, err := a.points.options(cmd, t.Space())
	return desk{t, locate}, err
}
