package bfs

import (
	"errors"
	"fmt"
	"strings"

	"example.com/hoptable/internal/move"
	"example.com/hoptable/internal/space"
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
// moves, such as "x-1, x/2 if x%2==0, 3*x cost 5".
//
// A move is an expression in x with + - * / % xor and parentheses, then an
// optional guard, then an optional whole cost. Division rounds down. A move
// that leaves the range, overflows or divides by zero is not available from
// that state.
//
// Errors wrap [ErrSpace]. A mistake in the moves is a [*SyntaxError].
func NewRange(lo, hi State, moves string) (*Space, error) {
	s, err := space.NewRange(lo, hi, moves)
	if e, ok := errors.AsType[*move.Error](err); ok {
		return nil, &SyntaxError{Moves: moves, Column: e.Column, Reason: e.Reason}
	}
	return space.Seal[Space](s), err
}

// Wide reports whether s is a range too large to search whole. A live table still
// answers its pairs. Whatever needs an element for each state fails with an error that
// wraps [ErrSpace].
func (s *Space) Wide() bool { return s.inner().Moves.Outline().Wide }

// A SyntaxError is a mistake in a list of moves. It wraps [ErrSpace].
type SyntaxError struct {
	Moves  string // the list as given
	Column int    // in characters, from 1
	Reason string
}

// Error gives the reason, then the list, or the part of a long one around the
// column, with a mark under the column.
func (e *SyntaxError) Error() string {
	const around = 70
	list := []rune(strings.ReplaceAll(e.Moves, "\n", " "))
	at := min(max(e.Column-1, 0), len(list))
	if len(list) > at+around {
		list = append(list[:at+around], '…')
	}
	if at > around {
		list, at = list[at-around:], around
		list[0] = '…'
	}
	return fmt.Sprintf("moves, column %d: %s\n  %s\n  %s^", e.Column, e.Reason, string(list), strings.Repeat(" ", at))
}

// Unwrap returns [ErrSpace].
func (e *SyntaxError) Unwrap() error { return ErrSpace }

// Moves returns the moves of a range in their normal spelling, or nil for a graph.
func (s *Space) Moves() []string {
	if rule, ok := s.inner().Moves.(*space.Rule); ok {
		return rule.Texts()
	}
	return nil
}

// A Move is one way from a state to another.
type Move struct {
	Rule int // its place in [Space.Moves], or -1 in a graph
	Cost Distance
}

// Move returns the cheapest move between two states, the first if several tie. It
// reports false if none leads from the one to the other.
func (s *Space) Move(from, to State) (Move, bool) {
	rule, weight, ok := s.inner().Move(from, to)
	cost, _ := s.inner().Units.Split(weight)
	return Move{rule, cost}, ok
}
