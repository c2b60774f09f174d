// Package space ties what users speak of to the nodes of a graph. A space is three
// things: its moves (a rule, or a graph), its names (numbers, words or cells, each
// parsed and printed in one place) and its units. Package bfs is its public face.
package space

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/search"
)

// A State is what a user may ask about. Its [Names] give it its meaning.
type State int64

// Package bfs exports and describes these errors.
var (
	ErrSpace = errors.New("invalid space")
	ErrState = errors.New("no such state")
)

// A Space is immutable, and safe for concurrent use.
type Space struct {
	Moves graph.Moves
	Names Names
	Units Units
	// Sites say where the states lie. Nil means that they are the nodes, in order.
	Sites Sites

	// A graph as its user gave it, where an edge that goes both ways counts once.
	Edges    int
	Directed bool
}

// Contains reports whether x is a state.
func (s *Space) Contains(x State) bool {
	lo, hi := s.Names.Bounds()
	return lo <= x && x <= hi
}

// Check returns an error that wraps [ErrState] unless all are states.
func (s *Space) Check(states ...State) error {
	lo, hi := s.Names.Bounds()
	for _, x := range states {
		if x < lo || x > hi {
			return s.Names.Outside(x)
		}
	}
	return nil
}

// Name returns the name of a state, or else x in decimal.
func (s *Space) Name(x State) string {
	if !s.Contains(x) {
		return fmt.Sprint(int64(x))
	}
	if words, ok := s.Names.(*Words); ok { // without a copy
		return words.Word(int(x - words.lo))
	}
	return string(s.Names.Append(nil, x))
}

// Explain puts names in the place of the nodes in an error of a search.
func (s *Space) Explain(err error) error {
	pair, ok := errors.AsType[*search.PairError](err)
	if !ok {
		return err
	}
	from, okFrom := s.StateAt(pair.From)
	to, okTo := s.StateAt(pair.To)
	if !okFrom || !okTo {
		return pair.Err
	}
	return fmt.Errorf("from %s to %s: %w", s.Name(from), s.Name(to), pair.Err)
}

// Equal reports whether s and t have the same states, moves and costs. The order
// in which moves were listed does not matter, nor does 2*x against x+x.
func (s *Space) Equal(t *Space) bool {
	if !s.Names.Equal(t.Names) || !s.Units.Equal(t.Units) || s.Directed != t.Directed {
		return false
	}
	if rule, ok := s.Moves.(*Rule); ok {
		return rule.equal(t.Moves)
	}
	g, errS := s.Moves.Graph()
	h, errT := t.Moves.Graph()
	return errS == nil && errT == nil && g.Equal(h) && slices.Equal(s.Zones(), t.Zones())
}

// An orderer is names that know which states lie together. Nil is their own order.
type orderer interface{ Order() []int32 }

// Order returns the nodes in an order in which neighbours lie together, which makes
// searches faster and pages smaller. It is nil if their own order is such a one.
func (s *Space) Order(ctx context.Context) ([]int32, error) {
	if outline := s.Moves.Outline(); outline.Regular && !outline.Wide {
		return nil, nil
	}
	if names, ok := s.Names.(orderer); ok && s.Zones() == nil {
		return names.Order(), nil
	}
	g, err := graph.Load(ctx, s.Moves)
	if err != nil {
		return nil, err
	}
	return g.DepthFirst(), nil
}
