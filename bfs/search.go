package bfs

import (
	"context"

	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/memory"
	"example.com/hoptable/internal/search"
	"example.com/hoptable/internal/space"
)

// A Searcher runs the plain search from one source after another, in the same memory:
// breadth-first, or Dijkstra's algorithm where moves differ in cost. It is not safe for
// concurrent use: give each goroutine its own.
type Searcher struct {
	space   *space.Space
	plain   *search.Plain
	targets *space.Targets // nil if the states are the nodes
	ends    []graph.End
	row     []Distance
}

// NewSearcher returns a Searcher of the space.
func NewSearcher(s *Space) *Searcher {
	return &Searcher{space: s.inner(), plain: search.NewPlain(s.inner().Moves)}
}

// From returns the distance from source to each of [Space.States]. The next call
// overwrites the result. It takes time in proportion to the states and moves, and with
// costs their logarithm more.
func (s *Searcher) From(source State) (row []Distance, err error) {
	if err := s.space.Check(source); err != nil {
		return nil, err
	}
	if s.targets == nil {
		if s.targets, err = s.space.Targets(nil); err != nil {
			return nil, err
		}
	}
	var from space.Spot
	if from, s.ends, err = s.space.Ends(s.ends[:0], source, graph.Forward); err != nil {
		return nil, err
	}
	if row, err = s.plain.From(context.Background(), s.ends); err != nil {
		return nil, err
	}
	if s.targets != nil {
		s.row = memory.Resize(s.row, s.targets.Len())
		row, err = s.row, s.targets.Row(from, row, s.row)
	}
	s.space.Units.SplitAll(row, nil)
	return row, err
}
