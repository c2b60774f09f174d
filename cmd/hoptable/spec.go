package main

import (
	"bytes"
	"cmp"

	"github.com/spf13/cobra"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/sources"
)

// specFlags are the flags that choose sources and targets. One that a command
// does not add chooses all.
type specFlags struct {
	sources, targets string
	columns          [2]string // by side
	skipUnknown      bool
	repeats          bool // a state that is listed twice counts twice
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
		cmd.Flags().BoolVar(&s.skipUnknown, "skip-unknown", false, "leave out of a SPEC the states that the space lacks")
	}
	name := side.String()
	cmd.Flags().StringVar(spec, name+"s", "all", usage)
	cmd.Flags().StringVar(&s.columns[side], name+"-column", "", "the `COLUMN` of --"+name+"s @FILE to read, by name or number")
}

// files returns the inputs that no output may replace. Some may be "".
func (s *specFlags) files() []string {
	return []string{sources.File(s.sources), sources.File(s.targets)}
}

// spans returns the two choices without listing their states, or nil for all.
func (s *specFlags) spans(cmd *cobra.Command, space *bfs.Space) (from, to []sources.Span, err error) {
	opts := sources.Options{SkipUnknown: s.skipUnknown, Notice: noticer(cmd)}
	if s.sources == s.targets {
		opts.Copy = new(bytes.Buffer)
	}
	var spans [2][]sources.Span
	for side, spec := range []string{s.sources, s.targets} {
		opts.Side, opts.Column = sources.Side(side), s.columns[side]
		if opts.Column != "" && sources.File(spec) == "" {
			return nil, nil, usagef("--%s-column needs a file: give it as --%[1]ss @FILE", opts.Side)
		}
		if spans[side], err = sources.Spans(space, spec, opts); err != nil {
			return nil, nil, err
		}
	}
	return spans[sources.Source], spans[sources.Target], nil
}

// states returns the two choices in their order, or nil for all.
func (s *specFlags) states(cmd *cobra.Command, space *bfs.Space) (from, to []bfs.State, err error) {
	fromSpans, toSpans, err := s.spans(cmd, space)
	if err != nil {
		return nil, nil, err
	}
	from, fromErr := sources.States(space, fromSpans, s.repeats)
	to, toErr := sources.States(space, toSpans, s.repeats)
	return from, to, cmp.Or(fromErr, toErr)
}

// asked is states for a question, which needs its sources listed even if they are all.
func (s *specFlags) asked(cmd *cobra.Command, space *bfs.Space) (from, to []bfs.State, err error) {
	if from, to, err = s.states(cmd, space); err == nil && from == nil {
		from, err = space.States()
	}
	return from, to, err
}
