package main

import (
	"cmp"
	"strings"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/records"
)

// rule returns the space of --range and --moves. What they leave out is as in the given range.
func (s *spaceFlags) rule(given *bfs.Space) (*bfs.Space, error) {
	lo, hi := given.Bounds()
	if s.bounds != "" {
		first, last, err := records.Range(s.bounds)
		if err != nil {
			return nil, usagef("--range: %v", err)
		}
		lo, hi = bfs.State(first), bfs.State(last)
	}
	return bfs.NewRange(lo, hi, cmp.Or(s.moves, strings.Join(given.Moves(), ", ")))
}
