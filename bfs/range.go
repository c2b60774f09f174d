package bfs

import (
	"errors"
	"fmt"
	"slices"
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
// A move is an optional name, an expression in x, and then an optional guard, cost and
// loops, as docs/puzzles.md describes them. Division rounds down. A move that leaves the
// range, overflows or divides by zero is not available from that state.
//
// Errors wrap [ErrSpace]. A mistake in the moves is a [*SyntaxError].
func NewRange(lo, hi State, moves string) (*Space, error) {
	s, err := space.NewRange(lo, hi, moves)
	return space.Seal[Space](s), syntaxError(err, moves, false)
}

// A Variable has a Name, and the values Lo to Hi.
type Variable = move.Variable

// NewPuzzle is [NewRange] for variables of any names. If there are several, each move
// is a tuple, such as "(a+b,0)", and states have names such as "3:2". There may be up to
// 2⁶⁴ states.
func NewPuzzle(variables []Variable, moves string) (*Space, error) {
	s, err := space.NewPuzzle(slices.Clone(variables), moves)
	return space.Seal[Space](s), syntaxError(err, moves, false)
}

// Variables returns those of a range, or nil for a graph.
func (s *Space) Variables() []Variable {
	if rule, ok := s.inner().Moves.(*space.Rule); ok {
		return slices.Clone(rule.Variables)
	}
	return nil
}

// Where returns the test of a condition on the variables of a range, such as
// "a==4 || b==4". A mistake in it is a [*SyntaxError].
func (s *Space) Where(condition string) (func(State) bool, error) {
	rule, ok := s.inner().Moves.(*space.Rule)
	if !ok {
		return nil, fmt.Errorf("%w: a condition is about variables, and a graph has none", ErrSpace)
	}
	holds, err := rule.Where(condition)
	return holds, syntaxError(err, condition, true)
}

// Wide reports whether s is a range too large to search whole. A live table still
// answers its pairs. Whatever needs an element for each state fails with an error that
// wraps [ErrSpace].
func (s *Space) Wide() bool { return s.inner().Moves.Outline().Wide }

// A SyntaxError is a mistake in a list of moves, or in a condition. It wraps [ErrSpace].
type SyntaxError struct {
	Moves  string // the list or the condition, as given
	Column int    // in characters, from 1
	Reason string

	condition bool
}

func syntaxError(err error, text string, condition bool) error {
	if e, ok := errors.AsType[*move.Error](err); ok {
		return &SyntaxError{Moves: text, Column: e.Column, Reason: e.Reason, condition: condition}
	}
	return err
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
	subject := "moves"
	if e.condition {
		subject = "condition"
	}
	indent := strings.Repeat(" ", at)
	return fmt.Sprintf("%s, column %d: %s\n  %s\n  %s^", subject, e.Column, e.Reason, string(list), indent)
}

// Unwrap returns [ErrSpace].
func (e *SyntaxError) Unwrap() error { return ErrSpace }

// Moves returns the moves of a range in their normal spelling, or nil for a graph.
func (s *Space) Moves() []string {
	if rule, ok := s.inner().Moves.(*space.Rule); ok {
		return slices.Clone(rule.Texts)
	}
	return nil
}

// A Move is one way from a state to another.
type Move struct {
	Rule int // its place in [Space.Moves], or -1 in a graph
	Cost Distance
	// Name is what a range's list calls the move. If it gives no name, this is the
	// move's normal spelling, with the values of its loops in it.
	Name string
}

// Move returns the cheapest move between two states, the first if several tie. It
// reports false if none leads from the one to the other.
func (s *Space) Move(from, to State) (Move, bool) {
	m, ok := s.inner().Move(from, to)
	cost, _ := s.inner().Units.Split(m.Weight)
	return Move{m.Place, cost, m.Name}, ok
}
