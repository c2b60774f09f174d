package main

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/roads"
	"example.com/hoptable/cmd/hoptable/internal/changes"
)

// roadFlags are the flags of a space that is read from OpenStreetMap.
type roadFlags struct{ profile, changes string }

// files returns the inputs that the flags name. Some may be "".
func (r *roadFlags) files() []string { return []string{r.profile, r.changes} }

// given reports whether any of the flags is on the command line.
func (r *roadFlags) given() bool { return *r != roadFlags{} }

// checkStored refuses the flags, given without a map, unless the space is roads that were built with them.
func (r *roadFlags) checkStored(_ *cobra.Command, stored *bfs.Space) error {
	if roads.Of(stored) == nil || r.changes != "" {
		return usagef("--profile and --changes describe roads, so they need --graph FILE.osm.pbf or FILE.osm")
	}
	return r.checkProfile(roads.Of(stored))
}

func (r *roadFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringVar(&r.profile, "profile", "", "who travels on the roads: car (the default), bike, foot, or a `FILE` of rules")
	cmd.Flags().StringVar(&r.changes, "changes", "", "a `FILE` of way_id,kmh that sets the speeds of roads, or closes them with 0")
}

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
	for _, name := range []string{"range", "moves", "directed", "undirected", s.columnsFlag, "header", "weighted", "weight",
		"along", "no-through", "no-edge", "exact-names", "decimals", "diagonal"} {
		if cmd.Flags().Changed(name) {
			return usagef("--%s does not apply to roads: their directions and costs come from the map, --profile and --changes", name)
		}
	}
	return nil
}

func (s *spaceFlags) readRoads(cmd *cobra.Command) (*bfs.Space, error) {
	opts, err := s.roads.options(cmd)
	if err != nil {
		return nil, err
	}
	name := s.graph
	var report roads.Report
	space, err := interruptibly(cmd.Context(), func() (space *bfs.Space, err error) {
		if name == "-" {
			name = "standard input"
			space, report, err = roads.Read(cmd.InOrStdin(), opts)
		} else {
			space, report, err = roads.Load(name, opts)
		}
		return space, err
	})
	if change, ok := errors.AsType[*roads.ChangeError](err); ok {
		return nil, usagef("%s: %v", s.roads.changes, change)
	}
	if err != nil {
		return nil, err
	}
	notef(cmd, "read %s: %d junctions for the profile %s", name, space.Len(), roads.Of(space).Profile())
	if report.MissingNodes > 0 {
		notef(cmd, "  roads are cut at the nodes that the file lacks: %d", report.MissingNodes)
	}
	if report.Islands > 0 {
		notef(cmd, "  stretches that cannot be left or reached, so that no point snaps to them: %d", report.Islands)
	}
	if unused := report.UnusedRestrictions; len(unused) > 0 {
		notef(cmd, "  turn restrictions that could not be used: %d of %d, such as relation %d", len(unused), report.Restrictions, unused[0])
	}
	return space, nil
}

func (r *roadFlags) options(cmd *cobra.Command) (opts roads.Options, err error) {
	if r.profile != "" {
		opts.Profile, err = readProfile(r.profile)
	}
	if err != nil || r.changes == "" {
		return opts, err
	}
	in, done, err := openInput(cmd, r.changes)
	if err != nil {
		return opts, err
	}
	defer done()
	opts.Changes, err = changes.Read(in)
	return opts, err
}

// checkProfile refuses a --profile that is not the one of a table's roads.
func (r *roadFlags) checkProfile(stored *roads.Network) error {
	profile, err := readProfile(r.profile)
	if err != nil || stored.HasProfile(profile) {
		return err
	}
	return usagef("--profile %s contradicts the table, whose profile %q has other rules: leave it out, or build another table", r.profile, stored.Profile())
}

func readProfile(name string) (*roads.Profile, error) {
	if profile := roads.Builtin(name); profile != nil {
		return profile, nil
	}
	f, err := os.Open(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, usagef("--profile %s: want car, bike, foot, or a file that exists", name)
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

// addSnapFlag adds the flag that applySnap reads.
func addSnapFlag(cmd *cobra.Command) {
	cmd.Flags().String("snap", strconv.Itoa(roads.DefaultSnapLimit), "how many `METRES` a point may lie from a road, or inf")
}

// applySnap gives a space of roads the limit of --snap, if the command has that flag.
func applySnap(cmd *cobra.Command, space *bfs.Space) error {
	if !cmd.Flags().Changed("snap") {
		return nil
	}
	text := cmd.Flag("snap").Value.String()
	metres, err := strconv.ParseFloat(text, 64)
	if err != nil || metres < 0 || math.IsNaN(metres) {
		return usagef("--snap %q: want metres, such as 50, or inf", text)
	}
	network := roads.Of(space)
	if network == nil {
		return usagef("--snap applies to roads, and this space is %s", space)
	}
	network.SetSnapLimit(metres)
	return nil
}
