package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/roads"
	"example.com/hoptable/cmd/hoptable/internal/spelling"
)

// isRoads reports whether --graph is a file of OpenStreetMap, by its name or by the flags.
func (s *spaceFlags) isRoads() bool {
	endings := strings.Split(strings.ToLower(filepath.Base(s.graph)), ".")[1:]
	for len(endings) > 0 && slices.Contains([]string{"gz", "bz2", "xz", "zst", "lz4", "xml"}, endings[len(endings)-1]) {
		endings = endings[:len(endings)-1]
	}
	named := len(endings) > 0 && slices.Contains([]string{"osm", "pbf", "osh", "osc"}, endings[len(endings)-1])
	return s.format == "osm" || s.format == "auto" && (named || s.graph != "" && s.roads.given())
}

// refuseGraphFlags refuses the flags that mean nothing for roads.
func (s *spaceFlags) refuseGraphFlags(cmd *cobra.Command) error {
	graphFlags := []string{
		"range", "moves", "directed", "undirected", s.columnsFlag, "header", "weighted", "weight",
		"along", "no-through", "no-edge", "exact-names", "decimals", "diagonal",
	}
	for _, name := range graphFlags {
		if cmd.Flags().Changed(name) {
			return usagef("%s does not apply to roads: their directions and costs come from the map, %s and %s",
				spelling.Typed("--"+name), spelling.Typed("--profile"), spelling.Typed("--changes"))
		}
	}
	return nil
}

func (s *spaceFlags) readRoads(cmd *cobra.Command) (*bfs.Space, error) {
	name := s.graph
	if name == "-" && slices.Contains(s.roads.changes, "-") {
		return nil, usagef("--graph and --changes cannot both be standard input")
	}
	var report roads.Report
	space, err := interruptibly(cmd.Context(), func() (space *bfs.Space, err error) {
		opts, err := s.roads.options(cmd)
		if err != nil {
			return nil, err
		}
		if name == "-" {
			name = "standard input"
			space, report, err = roads.Read(cmd.InOrStdin(), opts)
		} else {
			space, report, err = roads.Load(name, opts)
		}
		return space, inTermsOfFlags(err)
	})
	if err != nil {
		return nil, err
	}
	notef(cmd, "read %s: %d junctions for the profile %s", name, space.Len(), roads.Of(space).Profile())
	for _, line := range reportLines(report) {
		notef(cmd, "  %s", line)
	}
	return space, nil
}

// inTermsOfFlags rewords the library's errors about options and changes.
func inTermsOfFlags(err error) error {
	if option, ok := errors.AsType[*roads.OptionError](err); ok {
		return usagef("%s: %s", spelling.Typed("--"+flagOf(option)), option.Reason)
	}
	change, ok := errors.AsType[*roads.ChangeError](err)
	switch {
	case !ok:
		return err
	case change.Unknown > 0:
		return usagef("%v; %s leaves such changes out", change, spelling.Typed("--skip-unknown"))
	}
	return usagef("%v", change)
}

// reportLines says what in a map was used, and what could not be.
func reportLines(r roads.Report) (lines []string) {
	add := func(when bool, format string, args ...any) {
		if when {
			lines = append(lines, fmt.Sprintf(format, args...))
		}
	}
	count := func(what string, n int) { add(n > 0, "%s: %d", what, n) }
	tally := func(what string, t roads.Tally) { add(t.Count > 0, "%s: %d, such as %s", what, t.Count, t.Example) }

	count("blocks of an unknown kind, which were skipped", r.UnknownBlocks)
	count("roads are cut at the nodes that the file lacks", r.MissingNodes)
	count("stretches on islands, which cannot be both reached and left", r.Islands)
	unused := r.UnusedRestrictions
	add(r.ObeysTurns, "turn restrictions used: %d", r.Restrictions-len(unused))
	if len(unused) > 0 {
		add(true, "turn restrictions that could not be used: %d of %d, such as relation %d",
			len(unused), r.Restrictions, unused[0])
	}
	add(r.NoRelations, "the map has no relations at all, as after a filter or a cut: "+
		"it lacks turn restrictions, and some squares and ferries")
	tally("limits on a vehicle's size that could not be read", r.UnreadableLimits)
	tally("durations of ferries that could not be read", r.UnreadableDurations)
	count("conditions applied", r.AppliedConditions)
	count("conditions left out, since no clock settles them", r.UnsettledConditions)
	count("conditions left out, for want of "+spelling.Typed("--at"), r.TimedConditions)
	tally("conditions not understood", r.UnreadableConditions)
	count("changes skipped, since the map lacks their ways or segments", r.UnknownChanges)
	count("changes that touch no road which is open to this traveller", r.IdleChanges)
	return lines
}

func readProfile(name string) (*roads.Profile, error) {
	if profile := roads.Builtin(name); profile != nil {
		return profile, nil
	}
	f, err := os.Open(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, usagef("%s: want car, truck, bike, foot, or a file that exists", spelling.Typed("--profile "+name))
	}
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	profile, err := roads.ReadProfile(f)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return profile, nil
}
