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
	from, err := s.space.Place(source)
	if err != nil {
		return nil, err
	}
	if s.targets == nil {
		if s.targets, err = s.space.Targets(context.Background(), 1, nil); err != nil {
			return nil, err
		}
	}
	var vicinity space.Vicinity
	if s.ends, vicinity, err = s.space.Ends(s.ends[:0], from, graph.Forward); err != nil {
		return nil, err
	}
	if row, err = s.plain.From(context.Background(), s.ends); err != nil {
		return nil, err
	}
	if s.targets != nil {
		s.row = memory.Resize(s.row, len(s.targets.Places))
		row, err = s.row, s.targets.Row(from, vicinity, row, s.row)
	}
	s.space.Units.SplitAll(row, nil)
	return row, err
}
