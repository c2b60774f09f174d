package main

import (
	"bytes"
	"slices"

	"github.com/spf13/cobra"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/answer"
	"example.com/hoptable/cmd/hoptable/internal/input/sources"
	"example.com/hoptable/table"
)

// specFlags are the flags that choose sources and targets. One that a command
// does not add chooses all.
type specFlags struct {
	sources, targets string
	columns          [2]string // by side
	pointColumns     string
	noPoints         bool // the command takes no lists of points
	skipUnknown      bool
	keepOthers       bool     // of the sources' columns
	sum              []string // columns of the targets
	shard            string
}

func (s *specFlags) addSources(cmd *cobra.Command, usage string) {
	s.add(cmd, &s.sources, sources.Source, usage)
}

func (s *specFlags) addTargets(cmd *cobra.Command, usage string) {
	s.add(cmd, &s.targets, sources.Target, usage)
}

func (s *specFlags) add(cmd *cobra.Command, spec *string, side sources.Side, usage string) {
	if cmd.Flag("skip-unknown") == nil {
		s.sources, s.targets = "all", "all"
		cmd.Flags().BoolVar(&s.skipUnknown, "skip-unknown", false,
			"leave out of a SPEC the states that the space lacks, and points far from a road")
		addEncodingFlag(cmd)
		if !s.noPoints {
			addPointColumnsFlag(cmd, &s.pointColumns)
		}
	}
	name := side.String()
	cmd.Flags().StringVar(spec, name+"s", "all", usage)
	columnUsage := "the `COLUMN` of --" + name + "s @FILE that has the states, or the names of points"
	cmd.Flags().StringVar(&s.columns[side], name+"-column", "", columnUsage)
}

func (s *specFlags) addShard(cmd *cobra.Command) {
	cmd.Flags().StringVar(&s.shard, "shard", "", "write only part `I/N` of the rows, with I from 1")
}

// files returns the inputs that no output may replace. Some may be "".
func (s *specFlags) files() []string {
	return []string{sources.File(s.sources), sources.File(s.targets)}
}

// each calls read with the spec and the options of each side.
func (s *specFlags) each(cmd *cobra.Command, read func(spec string, opts sources.Options) error) error {
	said := map[string]bool{} // one file may serve both sides
	opts := sources.Options{SkipUnknown: s.skipUnknown, Notice: func(message string) {
		if !said[message] {
			notef(cmd, "%s", message)
		}
		said[message] = true
	}}
	opts.Encoding, opts.PointColumns = encodingOf(cmd).parsed, s.pointColumns
	if s.sources == s.targets {
		opts.Copy = new(bytes.Buffer)
	} else {
		opts.MayLackPointColumns = !slices.Contains(s.files(), "") // they may be those of the other file
	}
	for side, spec := range []string{s.sources, s.targets} {
		opts.Side, opts.Column = sources.Side(side), s.columns[side]
		if opts.Column != "" && sources.File(spec) == "" {
			return usagef("--%s-column needs a file: give it as --%[1]ss @FILE", opts.Side)
		}
		opts.KeepRows = s.keepOthers && opts.Side == sources.Source
		if opts.Side == sources.Target {
			opts.Sum = s.sum
		}
		if err := read(spec, opts); err != nil {
			return err
		}
	}
	return nil
}

// spans returns the two choices without listing their states, or nil for all.
func (s *specFlags) spans(cmd *cobra.Command, space *bfs.Space) (from, to []sources.Span, err error) {
	var spans [2][]sources.Span
	err = s.each(cmd, func(spec string, opts sources.Options) (err error) {
		spans[opts.Side], err = sources.Spans(space, spec, opts)
		return err
	})
	return spans[sources.Source], spans[sources.Target], err
}

// A question is the two lists that a command is asked about.
type question struct {
	from, to answer.List
	amounts  []answer.Amount
	kept     []string // the columns of the sources' file
}

// question reads the lists of a command that prints rows about each source. GeoJSON keeps the other
// columns of the sources' file.
func (a *askFlags) question(cmd *cobra.Command, t desk, spec *specFlags) (question, error) {
	spec.keepOthers = a.rows.format.Shapes
	q, err := spec.question(cmd, t, t.Space().States)
	a.rows.Kept = q.kept
	return q, err
}

// question reads and locates the two choices. Its sources are listed even if they are all,
// and cut to the part that --shard asks for.
func (s *specFlags) question(cmd *cobra.Command, t desk, all func() ([]bfs.State, error)) (q question, err error) {
	shard := table.Shard{Index: 1, Count: 1}
	if cmd.Flags().Changed("shard") {
		if shard, err = parseShard(s.shard); err != nil {
			return q, err
		}
	}
	var lists [2]sources.List
	err = s.each(cmd, func(spec string, opts sources.Options) (err error) {
		opts.Locate = t.locator(cmd.Context())
		lists[opts.Side], err = sources.Read(t.Space(), spec, opts)
		return err
	})
	from, to := lists[sources.Source], lists[sources.Target]
	if err == nil && s.pointColumns != "" && !hasChosenColumns(from) && !hasChosenColumns(to) {
		err = usagef("--point-columns %q: no @FILE of points has such columns", s.pointColumns)
	}
	if err == nil && s.keepOthers && from.File != nil {
		q.kept, from.Others, err = from.File.Others()
	}
	if err == nil && from.States == nil {
		from.States, err = all()
	}
	if err == nil {
		q.from, err = t.list(cmd.Context(), from.Part(shard.Index, shard.Count))
	}
	if err == nil {
		q.to, err = t.list(cmd.Context(), to)
	}
	if err != nil {
		return q, err
	}
	for k, name := range s.sum {
		q.amounts = append(q.amounts, answer.Amount{Name: name, Numbers: to.Values[k]})
	}
	if isSameList := slices.Equal(from.States, to.States); isSameList {
		noteDistant(cmd, t.Space(), q.to)
	} else {
		noteDistant(cmd, t.Space(), q.from, q.to)
	}
	return q, nil
}

func hasChosenColumns(l sources.List) bool { return l.File != nil && l.File.Chosen }
