package main

import (
	"context"
	"math"
	"strconv"

	"github.com/spf13/cobra"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/roads"
	"example.com/hoptable/cmd/hoptable/internal/answer"
	"example.com/hoptable/cmd/hoptable/internal/input/sources"
	"example.com/hoptable/cmd/hoptable/internal/spelling"
	"example.com/hoptable/table"
)

// pointFlags say where points land on the roads.
type pointFlags struct {
	snap string
	kerb bool
}

func (p *pointFlags) add(cmd *cobra.Command) {
	f := cmd.Flags()
	f.StringVar(&p.snap, "snap", strconv.Itoa(roads.DefaultSnapLimit),
		"how many `METRES` a point may lie from a road, or inf")
	f.BoolVar(&p.kerb, "kerb", false, "arrive at each point, and leave it, with the point on the side of the traffic")
}

// addPointColumnsFlag adds the flag that chooses where a list has its points.
func addPointColumnsFlag(cmd *cobra.Command, columns *string) {
	const usage = "the `COLUMNS` of a file's points, by name or number: two as LAT,LON, or one with WKT or LAT, LON"
	cmd.Flags().StringVar(columns, "point-columns", "", usage)
}

// options returns what the flags say, which must apply to the space.
func (p *pointFlags) options(cmd *cobra.Command, space *bfs.Space) (opts table.LocateOptions, err error) {
	for _, name := range []string{"snap", "kerb", "point-columns"} {
		if cmd.Flags().Changed(name) && roads.Of(space) == nil {
			return opts, usagef("%s applies to roads, and this space has none (%s)", spelling.Typed("--"+name), space)
		}
	}
	if cmd.Flags().Changed("snap") {
		metres, err := strconv.ParseFloat(p.snap, 64)
		if err != nil || metres < 0 || math.IsNaN(metres) {
			return opts, usagef("%s: want metres, such as 50, or inf", spelling.Typed("--snap "+strconv.Quote(p.snap)))
		}
		opts.Limit = &metres
	}
	switch network := roads.Of(space); {
	case !p.kerb:
	case network.Walks():
		return opts, usagef("--kerb is for drivers: with the profile %s, one can cross the street", network.Profile())
	case !network.HasStreets():
		return opts, usagef("--kerb: %v", bfs.ErrNoStreets)
	default:
		opts.Side = table.KerbSide
	}
	return opts, nil
}

// A desk is an open table, with the user's choice of where points land on it.
type desk struct {
	*table.Table
	locate table.LocateOptions
}

// locator returns the function by which a list locates its points.
func (d desk) locator(ctx context.Context) sources.Locator {
	return func(points []bfs.State, skip func(*table.PlaceError)) ([]table.Place, error) {
		opts := d.locate
		opts.Skip = skip
		return d.Locate(ctx, points, opts)
	}
}

// list locates a user's list, unless that is of points and has been already.
func (d desk) list(ctx context.Context, l sources.List) (_ answer.List, err error) {
	if l.Places == nil {
		l.Places, err = d.Locate(ctx, l.States, d.locate)
	}
	return answer.List{Places: l.Places, Names: l.Names, Others: l.Others}, err
}

// noteDistant tells the user of the points in some lists that lie far from their road.
func noteDistant(cmd *cobra.Command, space *bfs.Space, lists ...answer.List) {
	var distant answer.Distant
	for _, list := range lists {
		distant.AddList(list)
	}
	note(cmd, distant.Notice(space))
}
