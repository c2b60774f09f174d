package bfs

import (
	"errors"
	"fmt"
	"math"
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
// moves, such as "x-1, x/2 if x%2==0, 3*x cost 5".
//
// A move is an expression in x with + - * / % xor and parentheses, then an
// optional guard, then an optional whole cost. Division rounds down. A move
// that leaves the range, overflows or divides by zero is not available from
// that state.
//
// Errors wrap [ErrSpace]. A mistake in the moves is a [*SyntaxError].
func NewRange(lo, hi State, moves string) (*Space, error) {
	s, err := NewWideRange(lo, hi, moves)
	if err == nil && s.wide != nil {
		return nil, s.wide
	}
	return s, err
}

// NewWideRange is [NewRange] without a limit on the number of states.
func NewWideRange(lo, hi State, moves string) (*Space, error) {
	if lo > hi {
		return nil, fmt.Errorf("%w: the range %d..%d is empty: put the lower end first", ErrSpace, lo, hi)
	}
	parsed, err := move.Parse(moves)
	if e := (*move.Error)(nil); errors.As(err, &e) {
		return nil, &SyntaxError{Moves: moves, Column: e.Column, Reason: e.Reason}
	}
	s := &Space{lo: lo, hi: hi, moves: parsed}
	for _, m := range parsed {
		s.weighted, s.free = s.weighted || m.Cost > 1, s.free || m.Cost == 0
		s.longest = max(s.longest, Distance(min(int64(s.Len()-1)*int64(max(m.Cost, 1)), math.MaxInt32)))
	}
	switch {
	case s.Len() > MaxStates:
		s.wide = fmt.Errorf("%w: the range %d..%d has more than the limit of %d states", ErrSpace, lo, hi, MaxStates)
	case int64(s.Len())*int64(len(parsed)) > maxArcs:
		s.wide = fmt.Errorf("%w: %d states times %d moves is over the limit of %d", ErrSpace, s.Len(), len(parsed), maxArcs)
	default:
		s.lines = s.asLines()
	}
	s.setAdjacency(s.applyMoves)
	return s, nil
}

// Wide reports whether s is a range that [NewRange] would refuse as too large.
// Only a [Finder] can search it. Whatever needs an element for each state fails
// with an error that wraps [ErrSpace].
func (s *Space) Wide() bool { return s.wide != nil }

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
	var texts []string
	for _, m := range s.moves {
		texts = append(texts, m.String())
	}
	return texts
}

func (s *Space) moveKeys() []string {
	keys := make([]string, len(s.moves))
	for i, m := range s.moves {
		keys[i] = m.Key(int64(s.lo), int64(s.hi))
	}
	slices.Sort(keys)
	return keys
}

func (s *Space) applyMoves() (*Adjacency, error) {
	if s.wide != nil {
		return &Adjacency{start: []int32{0}}, s.wide
	}
	n := int32(s.Len())
	a := &Adjacency{start: make([]int32, 1, n+1), arcs: make([]Arc, 0, int(n)*len(s.moves))}
	if s.weighted {
		a.costs = make([]Distance, 0, cap(a.arcs))
	}
	var steps []step
	for i := range n {
		steps = s.movesFrom(s.state(i), steps[:0])
		for _, next := range steps {
			if a.arcs = append(a.arcs, newArc(s.index(next.state), next.cost)); s.weighted {
				a.costs = append(a.costs, next.cost)
			}
		}
		a.start = append(a.start, int32(len(a.arcs)))
	}
	return a, nil
}
