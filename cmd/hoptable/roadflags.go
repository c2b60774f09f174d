package main

import (
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/roads"
	"example.com/hoptable/cmd/hoptable/internal/input/changes"
	"example.com/hoptable/internal/records"
)

// roadFlags are the flags of a space that is read from OpenStreetMap.
type roadFlags struct {
	set     *pflag.FlagSet // has just these
	profile string
	changes []string
	parsed  roads.Options // from the flags that name no file
}

func (r *roadFlags) add(cmd *cobra.Command) {
	f := pflag.NewFlagSet("roads", pflag.ContinueOnError)
	r.set = f
	f.Func("profile", "who travels: car (the default), truck, bike, foot, or a `FILE` of rules", once(r.setProfile))
	f.Func("vehicle", "the vehicle's height, width and length in metres, and weight and axle in tonnes, as `KEY=N,...`",
		once(r.setVehicle))
	f.Func("speed", "a walker's or cyclist's pace, or a driver's top speed, in `KMH`", once(r.setSpeed))
	f.Func("avoid", "close the roads of each `CLASS` in a list: toll, motorway, ferry, tunnel, unpaved, steps",
		r.addAvoided)
	f.BoolVar(&r.parsed.Shortest, "shortest", false, "go by metres instead of seconds, in routes, limits and sums")
	f.Func("at", "obey the conditional tags at this local `TIME`, as in 2027-01-12T08:00", once(r.setAt))
	f.Func("changes", "a `FILE` of ways, segments or polygons that closes roads or sets their speeds; a later one wins",
		r.addChanges)
	f.Func("drive-on", "the `SIDE` of the traffic, left or right (default: as the roundabouts turn)",
		once(r.setDriveOn))
	cmd.Flags().AddFlagSet(f)
}

// once refuses a second value for a flag, which would replace the first in silence.
func once(set func(string) error) func(string) error {
	var first *string
	return func(text string) error {
		if first != nil && *first != text {
			return errTwice
		}
		first = &text
		return set(text)
	}
}

var errEmptyFlag = errors.New("it is empty")

func (r *roadFlags) setProfile(name string) error {
	if r.profile = name; name == "" {
		return errEmptyFlag
	}
	return nil
}

func (r *roadFlags) addChanges(path string) error {
	if path == "" {
		return errEmptyFlag
	}
	r.changes = append(r.changes, path)
	return nil
}

func (r *roadFlags) setVehicle(list string) (err error) {
	r.parsed.Vehicle, err = roads.ParseVehicle(list)
	return err
}

func (r *roadFlags) setSpeed(text string) error {
	kmh, err := records.Float(text)
	if r.parsed.Speed = kmh; err != nil || !(kmh > 0) {
		return errors.New("want km/h above 0, such as 3.6")
	}
	return nil
}

func (r *roadFlags) addAvoided(list string) error {
	for class := range strings.SplitSeq(list, ",") {
		r.parsed.Avoid = append(r.parsed.Avoid, strings.ToLower(strings.TrimSpace(class)))
	}
	return nil
}

func (r *roadFlags) setAt(text string) error {
	for _, layout := range []string{"2006-01-02T15:04", "2006-01-02T15:04:05"} {
		if at, err := time.Parse(layout, strings.Replace(text, " ", "T", 1)); err == nil && at.Year() >= 1900 {
			r.parsed.At = at
			return nil
		}
	}
	return errors.New("want a date and a time that are local to the map, with no zone, as in 2027-01-12T08:00")
}

func (r *roadFlags) setDriveOn(text string) error {
	r.parsed.DriveOn = roads.Side(strings.ToLower(text))
	if r.parsed.DriveOn != roads.Left && r.parsed.DriveOn != roads.Right {
		return errors.New("want left or right")
	}
	return nil
}

// shareSkipUnknown gives --skip-unknown to a command that takes --changes, unless it has that
// flag for its lists of points too.
func shareSkipUnknown(cmd *cobra.Command) {
	const usage = "leave out the --changes to ways and segments that the map lacks"
	if cmd.Flag("changes") == nil {
		return
	}
	if shared := cmd.Flag("skip-unknown"); shared != nil {
		shared.Usage += ", and the --changes to what the map lacks"
		return
	}
	cmd.Flags().Bool("skip-unknown", false, usage)
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error {
		if cmd.Flags().Changed("skip-unknown") && !cmd.Flags().Changed("changes") {
			return usagef("--skip-unknown is only for --changes in this command")
		}
		return nil
	}
}

// files returns the inputs that the flags name. Some may be "".
func (r *roadFlags) files() []string { return append(slices.Clone(r.changes), r.profile) }

// given reports whether any of the flags is on the command line.
func (r *roadFlags) given() bool { return r.firstGiven() != "" }

func (r *roadFlags) firstGiven() (name string) {
	if r.set == nil {
		return ""
	}
	r.set.VisitAll(func(f *pflag.Flag) {
		if f.Changed && name == "" {
			name = f.Name
		}
	})
	return name
}

// options reads the files that the flags name.
func (r *roadFlags) options(cmd *cobra.Command) (opts roads.Options, err error) {
	opts = r.parsed
	opts.SkipUnknown, _ = cmd.Flags().GetBool("skip-unknown") // false if the command lacks it
	if r.profile != "" {
		if opts.Profile, err = readProfile(r.profile); err != nil {
			return opts, err
		}
	}
	for _, path := range r.changes {
		set, err := readChanges(cmd, path)
		if err != nil {
			return opts, err
		}
		opts.Changes = append(opts.Changes, set)
	}
	return opts, nil
}

func readChanges(cmd *cobra.Command, path string) (roads.Changes, error) {
	in, done, err := openInput(cmd, path)
	if err != nil {
		return roads.Changes{}, err
	}
	defer done()
	return changes.Read(in, noticer(cmd))
}

// checkStored refuses the flags, given without a map, unless the space is roads that were built with them.
func (r *roadFlags) checkStored(cmd *cobra.Command, stored *bfs.Space) error {
	network := roads.Of(stored)
	if network == nil {
		return usagef("--%s describes roads, so it needs --graph FILE.osm.pbf or FILE.osm", r.firstGiven())
	}
	opts, err := r.options(cmd)
	if err != nil {
		return err
	}
	fault, differs := errors.AsType[*roads.OptionError](network.Contradiction(opts))
	wantsFastest := r.set.Changed("shortest") && !opts.Shortest
	if wantsFastest && network.Contradiction(roads.Options{Shortest: true}) == nil {
		fault, differs = &roads.OptionError{Option: "Shortest", Reason: "routes are the shortest"}, true
	}
	if !differs {
		return nil
	}
	flag := flagOf(fault)
	if flag == "profile" {
		flag += " " + r.profile
	}
	return usagef("--%s contradicts the table, whose %s: leave it out, or build another table", flag, fault.Reason)
}

// flagOf returns the name of the flag for an option.
func flagOf(e *roads.OptionError) string {
	if e.Option == "DriveOn" {
		return "drive-on"
	}
	return strings.ToLower(e.Option)
}
