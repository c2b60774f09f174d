package search

import (
	"errors"
	"fmt"

	"example.com/hoptable/internal/graph"
)

// Package bfs exports and describes these errors.
var (
	ErrBudget    = errors.New("the search ran out of its budget")
	ErrTooFar    = errors.New("a distance does not fit in 64 bits")
	ErrFreeMoves = errors.New("cannot count shortest paths when a move costs 0: " +
		"a cycle of free moves would make them infinitely many")
	ErrInconsistent = errors.New("distances do not fit the moves")
)

// A PairError is about the way between two nodes, whose names a search does not know.
type PairError struct {
	From, To graph.Node
	Err      error
}

func (e *PairError) Error() string { return fmt.Sprintf("from node %d to %d: %v", e.From, e.To, e.Err) }
func (e *PairError) Unwrap() error { return e.Err }
