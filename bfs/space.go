// Package bfs defines spaces of states and searches them breadth-first.
//
// A [Space] is a range of integers with move rules ([Classic], [NewRange]) or
// a graph with named nodes ([NewGraph]). [Space.Search] finds the distances
// from one source and returns a [Tree], which also gives paths and counts. A
// [Searcher] repeats the search without allocating.
package bfs

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"example.com/hoptable/bfs/internal/move"
)

// A State is an integer of a range, or the number of a graph's node.
type State int64

// A Distance is the least total cost of the moves from one state to another.
type Distance int32

// Unreachable is the distance to a state that no moves lead to.
const Unreachable Distance = -1

// MaxStates is the most states that a space can have.
const MaxStates = 1 << 27

var (
	// ErrSpace is wrapped by errors about a range, moves or a graph that do
	// not make a space.
	ErrSpace = errors.New("invalid space")
	// ErrState is wrapped by errors about a state that a space does not have.
	ErrState = errors.New("no such state")
)

// A Space is a set of states and the moves between them. It is immutable and
// safe for concurrent use.
//
// Its states are consecutive integers. Slices with an element for each state
// begin at the lowest, and an index is a place in such a slice.
type Space struct {
	lo, hi State

	moves []move.Move // of a range
	lines []line      // the same moves, if all of them are lines

	names    []string // of a graph
	directed bool
	states   map[string]State

	forward, backward func() *Adjacency // built on first use
}

func (s *Space) setAdjacency(build func() *Adjacency) {
	s.forward = sync.OnceValue(build)
	s.backward = s.forward
	if !s.IsGraph() || s.directed {
		s.backward = sync.OnceValue(func() *Adjacency { return s.forward().reverse() })
	}
}

// Len returns the number of states.
func (s *Space) Len() int { return int(s.hi-s.lo) + 1 }

// Bounds returns the lowest and the highest state.
func (s *Space) Bounds() (lo, hi State) { return s.lo, s.hi }

// Contains reports whether x is a state of s.
func (s *Space) Contains(x State) bool { return s.lo <= x && x <= s.hi }

// Check returns an error that wraps [ErrState] unless x is a state of s.
func (s *Space) Check(x State) error {
	if !s.Contains(x) {
		return fmt.Errorf("%w: %d is outside the range %d..%d", ErrState, x, s.lo, s.hi)
	}
	return nil
}

// Name returns the name of a graph's node, or else x in decimal.
func (s *Space) Name(x State) string {
	if x >= 0 && x < State(len(s.names)) {
		return s.names[x]
	}
	return strconv.FormatInt(int64(x), 10)
}

// State is the inverse of [Space.Name]. Its errors wrap [ErrState].
func (s *Space) State(name string) (State, error) {
	if s.IsGraph() {
		if x, ok := s.states[name]; ok {
			return x, nil
		}
		return 0, fmt.Errorf("%w: the graph has no node named %q", ErrState, strings.Clone(name))
	}
	x, err := strconv.ParseInt(name, 10, 64)
	if err != nil {
		return 0, fmt.Errorf("%w: %q is not an integer in %d..%d", ErrState, strings.Clone(name), s.lo, s.hi)
	}
	return State(x), s.Check(State(x))
}

// Adjacency returns the moves of every state. For a range, the first call
// works them out, which takes time and memory in proportion to their number.
func (s *Space) Adjacency() *Adjacency { return s.forward() }

// Equal reports whether s and t have the same states and moves. The order in
// which moves were listed does not matter, nor does 2*x against x+x.
func (s *Space) Equal(t *Space) bool {
	if s.lo != t.lo || s.hi != t.hi || s.directed != t.directed || !slices.Equal(s.names, t.names) {
		return false
	}
	if s.IsGraph() {
		a, b := s.forward(), t.forward()
		return slices.Equal(a.start, b.start) && slices.Equal(a.arcs, b.arcs)
	}
	return slices.Equal(s.moveKeys(), t.moveKeys())
}

// String describes the space in one line.
func (s *Space) String() string {
	switch {
	case !s.IsGraph():
		return fmt.Sprintf("range %d..%d, moves %s", s.lo, s.hi, strings.Join(s.Moves(), ", "))
	case s.directed:
		return fmt.Sprintf("directed graph, %d nodes, %d edges", s.Len(), s.Edges())
	default:
		return fmt.Sprintf("undirected graph, %d nodes, %d edges", s.Len(), s.Edges())
	}
}

func (s *Space) index(x State) int32 { return int32(x - s.lo) }
func (s *Space) state(i int32) State { return s.lo + State(i) }
