package bfs

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/hoptable/bfs/internal/move"
)

// Classic returns the space of the classic puzzle: states 0..100000 and moves
// x-1, x+1 and 2*x.
func Classic() *Space {
	s, err := NewRange(0, 100000, "x-1, x+1, 2*x")
	if err != nil {
		panic(err)
	}
	return s
}

// NewRange returns the space of the integers lo..hi under a comma list of
// moves, such as "x-1, x/2 if x%2==0, 3*x cost 0".
//
// A move is an expression in x with + - * / % xor and parentheses, then an
// optional guard, then an optional cost of 0 or 1. Division rounds down. A move
// that leaves the range, overflows or divides by zero is not available from
// that state.
//
// Errors wrap [ErrSpace]. A mistake in the moves is a [*SyntaxError].
func NewRange(lo, hi State, moves string) (*Space, error) {
	if lo > hi {
		return nil, fmt.Errorf("%w: the range %d..%d is empty: put the lower end first", ErrSpace, lo, hi)
	}
	if uint64(hi-lo) >= MaxStates {
		return nil, fmt.Errorf("%w: the range %d..%d has more than the limit of %d states", ErrSpace, lo, hi, MaxStates)
	}
	parsed, err := move.Parse(moves)
	if e := (*move.Error)(nil); errors.As(err, &e) {
		return nil, &SyntaxError{Moves: moves, Column: e.Column, Reason: e.Reason}
	}
	s := &Space{lo: lo, hi: hi, moves: parsed}
	if int64(s.Len())*int64(len(parsed)) > maxArcs {
		return nil, fmt.Errorf("%w: %d states times %d moves is over the limit of %d", ErrSpace, s.Len(), len(parsed), maxArcs)
	}
	s.lines = s.asLines()
	s.setAdjacency(s.applyMoves)
	return s, nil
}

// A SyntaxError is a mistake in a list of moves. It wraps [ErrSpace].
type SyntaxError struct {
	Moves  string // the list as given
	Column int    // in characters, from 1
	Reason string
}

// Error gives the reason, then the list with a mark under the column.
func (e *SyntaxError) Error() string {
	return fmt.Sprintf("moves, column %d: %s\n  %s\n  %s^", e.Column, e.Reason, strings.ReplaceAll(e.Moves, "\n", " "), strings.Repeat(" ", max(e.Column-1, 0)))
}

// Unwrap returns [ErrSpace].
func (e *SyntaxError) Unwrap() error { return ErrSpace }

// Moves returns the moves of a range in their normal spelling, or nil for a graph.
func (s *Space) Moves() []string {
	var texts []string
	for _, m := range s.moves {
		texts = append(texts, m.String())
	}
	return texts
}

// HasFreeMoves reports whether any move costs 0.
func (s *Space) HasFreeMoves() bool {
	return slices.ContainsFunc(s.moves, func(m move.Move) bool { return m.Cost == 0 })
}

// Move returns the cheapest move between two states: its place in
// [Space.Moves], the first if several tie, and its cost. The place of a graph's
// edge is -1. It reports false if no move leads from the one to the other.
func (s *Space) Move(from, to State) (place int, cost Distance, ok bool) {
	if !s.Contains(from) || !s.Contains(to) {
		return 0, 0, false
	}
	if s.IsGraph() {
		_, ok = slices.BinarySearch(s.forward().From(s.index(from)), newArc(s.index(to), 1))
		return -1, 1, ok
	}
	for i, m := range s.moves {
		if y, legal := m.Apply(int64(from)); legal && State(y) == to && (!ok || Distance(m.Cost) < cost) {
			place, cost, ok = i, Distance(m.Cost), true
		}
	}
	return place, cost, ok
}

func (s *Space) moveKeys() []string {
	keys := make([]string, len(s.moves))
	for i, m := range s.moves {
		keys[i] = m.Key(int64(s.lo), int64(s.hi))
	}
	slices.Sort(keys)
	return keys
}

func (s *Space) applyMoves() *Adjacency {
	n := int32(s.Len())
	a := &Adjacency{start: make([]int32, 1, n+1), arcs: make([]Arc, 0, int(n)*len(s.moves))}
	for i := range n {
		x := s.state(i)
		for _, m := range s.moves {
			y, ok := m.Apply(int64(x))
			if to := State(y); ok && s.Contains(to) && to != x {
				a.arcs = append(a.arcs, newArc(s.index(to), Distance(m.Cost)))
			}
		}
		a.start = append(a.start, int32(len(a.arcs)))
	}
	return a
}
