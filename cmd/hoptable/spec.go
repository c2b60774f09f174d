package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/sources"
)

// specFlags are the flags that choose sources and targets. One that a command
// does not add chooses all.
type specFlags struct {
	sources, targets string
	skipUnknown      bool
}

func (s *specFlags) addSources(cmd *cobra.Command, usage string) {
	s.add(cmd, &s.sources, "sources", usage)
}

func (s *specFlags) addTargets(cmd *cobra.Command, usage string) {
	s.add(cmd, &s.targets, "targets", usage)
}

func (s *specFlags) add(cmd *cobra.Command, spec *string, name, usage string) {
	if cmd.Flag("skip-unknown") == nil {
		s.sources, s.targets = "all", "all"
		cmd.Flags().BoolVar(&s.skipUnknown, "skip-unknown", false, "leave out of a SPEC the states that the space lacks")
	}
	cmd.Flags().StringVar(spec, name, "all", usage)
}

// files returns the inputs that no output may replace. Some may be "".
func (s *specFlags) files() []string {
	return []string{sources.File(s.sources), sources.File(s.targets)}
}

// spans returns the two choices without listing their states, or nil for all.
func (s *specFlags) spans(cmd *cobra.Command, space *bfs.Space) (from, to []sources.Span, err error) {
	opts := sources.Options{SkipUnknown: s.skipUnknown, Notice: noticer(cmd)}
	if from, err = sources.Spans(space, s.sources, opts); err != nil || s.targets == s.sources {
		return from, from, err // a pipe can be read only once
	}
	to, err = sources.Spans(space, s.targets, opts)
	return from, to, err
}

// states returns the two choices, in their order and each state once, or nil for all.
func (s *specFlags) states(cmd *cobra.Command, space *bfs.Space) (from, to []bfs.State, err error) {
	fromSpans, toSpans, err := s.spans(cmd, space)
	if err != nil {
		return nil, nil, err
	}
	from, fromErr := sources.States(space, fromSpans)
	to, toErr := sources.States(space, toSpans)
	return from, to, cmp.Or(fromErr, toErr)
}

// asked is states for a question, which needs its sources listed even if they are all.
func (s *specFlags) asked(cmd *cobra.Command, space *bfs.Space) (from, to []bfs.State, err error) {
	if from, to, err = s.states(cmd, space); err == nil && from == nil {
		lo, hi := space.Bounds()
		from, err = sources.States(space, []sources.Span{{First: lo, Last: hi, Step: 1}})
	}
	return from, to, err
}
