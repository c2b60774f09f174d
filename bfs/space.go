// Package bfs defines spaces of states and searches them for shortest paths.
//
// A [Space] is a range of integers with move rules ([Classic], [NewRange]) or
// a graph ([NewGraph], and [FromGraph] for costs and maps). [Space.Search] finds
// the distances from one source and returns a [Tree], which also gives paths and
// counts. A [Searcher] repeats that search without allocating, and a [Finder]
// searches only as far as one answer needs.
package bfs

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"example.com/hoptable/bfs/internal/move"
)

// A State is an integer of a range, or the number of a graph's node.
type State int64

// MaxStates is the most states that a space can have, unless it is wide.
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
	scale

	moves []move.Move // of a range
	lines []line      // the same moves, if all of them are lines
	wide  error       // why the range is wide

	names    naming // of a graph
	edges    int
	directed bool
	pieces   []func() (*piece, error) // of a stored graph

	// These build their result on first use.
	forward  func() (*Adjacency, error)
	backward func() *Adjacency
}

func (s *Space) setAdjacency(build func() (*Adjacency, error)) {
	s.forward, s.backward = sync.OnceValues(build), s.Adjacency
	if !s.IsGraph() || s.directed {
		s.backward = sync.OnceValue(func() *Adjacency { return s.Adjacency().reverse() })
	}
}

// Len returns the number of states, or [math.MaxInt32] if there are more.
func (s *Space) Len() int { return int(min(uint64(s.hi-s.lo), math.MaxInt32-1)) + 1 }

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
	if s.IsGraph() && s.Contains(x) {
		return s.names.name(x)
	}
	return strconv.FormatInt(int64(x), 10)
}

// State is the inverse of [Space.Name]. A name that is not there is an error
// that wraps [ErrState].
func (s *Space) State(name string) (State, error) {
	if s.IsGraph() {
		return s.names.state(name)
	}
	x, err := strconv.ParseInt(name, 10, 64)
	if err != nil {
		return 0, fmt.Errorf("%w: %q is not an integer in %d..%d", ErrState, strings.Clone(name), s.lo, s.hi)
	}
	return State(x), s.Check(State(x))
}

// Adjacency returns the moves of every state. For a range or a stored graph, the
// first call takes time and memory in proportion to their number. It is empty
// where [Space.Load] fails.
func (s *Space) Adjacency() *Adjacency {
	a, _ := s.forward()
	return a
}

// Reverse is [Space.Adjacency] with every move turned around.
func (s *Space) Reverse() *Adjacency { return s.backward() }

// Load makes [Space.Adjacency] ready, or says why it cannot be: the range is
// wide, the stored graph is damaged, or ctx has ended.
func (s *Space) Load(ctx context.Context) error {
	const quick = 1 << 18 // states
	if s.Len() < quick {
		_, err := s.forward()
		return err
	}
	done := make(chan error, 1)
	go func() { // it outlives ctx, since other callers may be waiting for the same
		_, err := s.forward()
		done <- err
	}()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Equal reports whether s and t have the same states, moves and costs. The order
// in which moves were listed does not matter, nor does 2*x against x+x.
func (s *Space) Equal(t *Space) bool {
	switch {
	case s.lo != t.lo || s.hi != t.hi || s.directed != t.directed || s.decimals != t.decimals || s.IsGraph() != t.IsGraph():
		return false
	case s.IsGraph():
		return s.names.equal(t.names) && s.Adjacency().equal(t.Adjacency())
	default:
		return slices.Equal(s.moveKeys(), t.moveKeys())
	}
}

// String describes the space in one line.
func (s *Space) String() string {
	if !s.IsGraph() {
		return fmt.Sprintf("range %d..%d, moves %s", s.lo, s.hi, strings.Join(s.Moves(), ", "))
	}
	kind, costs := "undirected graph", ""
	if width, height, ok := s.Map(); ok {
		kind = fmt.Sprintf("map of %d by %d cells", width, height)
	} else if s.directed {
		kind = "directed graph"
	}
	if s.weighted {
		costs = ", with costs"
	}
	if s.decimals > 0 {
		costs += fmt.Sprintf(" in steps of %s", s.AppendDistance(nil, 1))
	}
	return fmt.Sprintf("%s, %d nodes, %d edges%s", kind, s.Len(), s.edges, costs)
}

func (s *Space) index(x State) int32 { return int32(x - s.lo) }
func (s *Space) state(i int32) State { return s.lo + State(i) }
