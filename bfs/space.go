// Package bfs defines spaces of states and searches them for shortest paths.
//
// A [Space] is a range of integers with move rules ([Classic], [NewRange]) or a graph
// ([NewGraph], and [FromGraph] for costs, maps and zones). [Space.Search] finds the
// distances from one source and returns a [Tree], which also gives paths and counts. A
// [Searcher] repeats that search without allocating. Package table answers all other
// questions, with a file or without.
package bfs

import (
	"example.com/hoptable/internal/geo"
	"example.com/hoptable/internal/search"
	"example.com/hoptable/internal/space"
)

// A State is an integer of a range, or stands for a graph's node. Where a graph's names
// are consecutive numbers, they are its states. Get any other from [Space.State].
type State = space.State

// MaxStates is the most states that a space can have, unless it is [Space.Wide].
const MaxStates = space.MaxStates

// Errors that this package and package table wrap. Test for them with [errors.Is].
var (
	// ErrSpace means that a range, moves or a graph do not make a space.
	ErrSpace = space.ErrSpace
	// ErrState means that a space does not have a state.
	ErrState = space.ErrState
	// ErrTooFar means that a [Distance] cannot hold a distance.
	ErrTooFar = search.ErrTooFar
	// ErrBudget means that a search saw more states than it may.
	ErrBudget = search.ErrBudget
	// ErrFreeMoves means that paths cannot be counted, because some move costs 0.
	ErrFreeMoves = search.ErrFreeMoves
	// ErrNoStreets means that a table of roads is too old for a question, and must be built again.
	ErrNoStreets = geo.ErrNoStreets
)

// A Space is a set of states and the moves between them. It is immutable and safe for
// concurrent use.
type Space space.Sealed[space.Space]

func (s *Space) inner() *space.Space { return space.Open(s) }

// Len returns the number of states, or [math.MaxInt32] if there are more.
func (s *Space) Len() int { return s.inner().Names.Len() }

// States returns all states in rising order. It fails if there are more than [MaxStates].
func (s *Space) States() ([]State, error) { return s.inner().Names.All() }

// Bounds returns the lowest and the highest state.
func (s *Space) Bounds() (lo, hi State) { return s.inner().Names.Bounds() }

// Check returns an error that wraps [ErrState] unless x is a state of s.
func (s *Space) Check(x State) error { return s.inner().Check(x) }

// Name returns the name of a state, as a user writes it.
func (s *Space) Name(x State) string { return s.inner().Name(x) }

// State is the inverse of [Space.Name]. A name that is not there is an error that
// wraps [ErrState].
func (s *Space) State(name string) (State, error) { return s.inner().Names.Parse(name) }

// Weighted reports whether the space is a graph with costs, or a range with a move that
// costs more than 1.
func (s *Space) Weighted() bool { return s.inner().Moves.Outline().Weighted }

// HasFreeMoves reports whether any move costs 0.
func (s *Space) HasFreeMoves() bool { return s.inner().Moves.Outline().Free }

// Equal reports whether s and t have the same states, moves and costs. The order in
// which moves were listed does not matter, nor does 2*x against x+x.
func (s *Space) Equal(t *Space) bool { return s.inner().Equal(t.inner()) }

// String describes the space in one line.
func (s *Space) String() string { return s.inner().String() }
