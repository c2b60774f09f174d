package main

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/roads"
	"example.com/hoptable/cmd/hoptable/internal/describe"
	"example.com/hoptable/cmd/hoptable/internal/input/sources"
	"example.com/hoptable/cmd/hoptable/internal/progress"
	"example.com/hoptable/internal/atomicfile"
	"example.com/hoptable/internal/memory"
	"example.com/hoptable/table"
)

type buildOptions struct {
	space         spaceFlags
	spec          specFlags
	output, shard string
	layout        string
	nameType      string
	jobs          int
	force         bool
}

func newBuildCommand() *cobra.Command {
	var o buildOptions
	cmd := &cobra.Command{
		Use:   "build -o TABLE",
		Short: "Work out the distances of a space and write a table",
		Example: `  hoptable build -o classic.hop
  hoptable build -o few.hop --sources 5,1000..1999
  hoptable build -o buttons.hop --range 1..20000 --moves 'x-1, 2*x'
  hoptable build -o part2.hop --graph edges.txt --shard 2/8
  hoptable build -o roads.hop --graph roads.gr --weighted
  hoptable build -o city.hop --graph city.osm.pbf --profile bike`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return o.run(cmd) },
	}
	addOutputFlag(cmd, &o.output, "the `TABLE` to write")
	o.space.add(cmd, "columns")
	o.spec.noPoints = true
	o.spec.addSources(cmd, "the sources to store, as a `SPEC`: all, a list such as 5,0..999,0..100000:100, or @FILE")
	cmd.Flags().StringVar(&o.shard, "shard", "", "build only slice `I/N` of the sources, with I from 1")
	layouts := []string{"auto", string(table.Tiles), string(table.Labels)}
	addChoiceFlag(cmd, &o.layout, "layout", layouts, "a matrix of all distances, or hub labels for a large graph")
	cmd.Flags().StringVar(&o.nameType, "name-type", "", "what the names stand for")
	cmd.Flag("name-type").Hidden = true // it is for the Python package
	addForceFlag(cmd, &o.force)
	addJobsFlag(cmd, &o.jobs)
	return cmd
}

func (o *buildOptions) run(cmd *cobra.Command) (err error) {
	start := time.Now()
	line := progress.New(cmd.ErrOrStderr(), "building")
	opts := table.BuildOptions{Jobs: o.jobs, Replace: o.force, NameType: o.nameType, Progress: line.Update}
	opts.Notice = func(message string) {
		line.Clear()
		notef(cmd, "%s", message)
	}
	if o.layout != "auto" {
		opts.Layout = table.Layout(o.layout)
	}
	if cmd.Flag("shard").Changed {
		if opts.Shard, err = parseShard(o.shard); err != nil {
			return err
		}
	}
	if err := atomicfile.Distinct(o.output, append(o.spec.files(), o.space.files()...)...); err != nil {
		return err
	}
	if err := atomicfile.Check(o.output, o.force); err != nil { // before a long read of a graph
		return err
	}
	const largeMap = 32 << 20 // bytes; of a smaller one, the garbage is not worth the time
	if file, err := os.Stat(o.space.graph); err == nil && file.Size() > largeMap && o.space.isRoads() {
		memory.CollectOften(40) // or the garbage of reading the map is the peak of its build
	}
	space, err := o.space.space(cmd, bfs.Classic())
	if err != nil {
		return err
	}
	if space.Wide() {
		const format = "%s is over a table's limit of %d states and 2³¹ moves in all: " +
			"build a smaller range, or give these flags to query or judge, which need no table"
		return usagef(format, space, bfs.MaxStates)
	}
	from, _, err := o.spec.spans(cmd, space)
	if err != nil {
		return err
	}
	opts.Sources, err = sources.States(space, from, false)
	if err != nil {
		return err
	}
	memory.Confine()
	if roads.Of(space) != nil {
		memory.CollectOften(12)
	}
	info, err := table.Build(cmd.Context(), o.output, space, opts)
	line.Clear()
	if errors.Is(err, table.ErrNoHubs) {
		return fmt.Errorf("%w (--layout tiles, --shard I/N)", err)
	} else if err != nil {
		return err
	}
	if space.IsGraph() { // a range has no choice
		notef(cmd, "layout: %s", describe.Layout(info, space))
	}
	summarize(cmd, "built", o.output, info, start)
	return nil
}

func summarize(cmd *cobra.Command, verb, path string, info table.Info, start time.Time) {
	notef(cmd, "%s %s: %d sources, %d pairs, %d bytes, %.2f seconds",
		verb, path, info.Sources, info.Pairs(), info.Bytes, time.Since(start).Seconds())
}

func parseShard(text string) (table.Shard, error) {
	i, n, _ := strings.Cut(text, "/")
	index, err1 := strconv.Atoi(i)
	count, err2 := strconv.Atoi(n)
	if err1 != nil || err2 != nil || index < 1 || index > count {
		return table.Shard{}, usagef("--shard %q: want I/N with I from 1 to N, as in 2/8", text)
	}
	return table.Shard{Index: index, Count: count}, nil
}
