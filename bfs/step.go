package bfs

import (
	"cmp"
	"slices"

	"example.com/hoptable/bfs/internal/move"
)

// A step is a move seen from one of its ends.
type step struct {
	state State // the other end
	cost  Distance
}

// A stepper appends the steps of one state. Unlike an Adjacency, it costs
// nothing for the states that it is not asked about.
type stepper func(x State, steps []step) ([]step, error)

// A direction is along the moves or against them.
type direction int

const (
	forward direction = iota
	backward
)

// stepper goes backward through moves that are not reversible by reversing the
// whole space.
func (s *Space) stepper(dir direction) stepper {
	switch {
	case s.pieces != nil:
		return func(x State, steps []step) ([]step, error) {
			p, err := s.pieces[x/PieceLen]()
			if err != nil {
				return nil, err
			}
			return s.appendSteps(steps, p[dir], int32(x%PieceLen)), nil
		}
	case !s.IsGraph() && dir == forward:
		return func(x State, steps []step) ([]step, error) { return s.movesFrom(x, steps), nil }
	case !s.IsGraph() && s.reversible():
		return func(x State, steps []step) ([]step, error) { return s.movesInto(x, steps), nil }
	}
	arcs := [...]func() *Adjacency{forward: s.Adjacency, backward: s.backward}[dir]
	return func(x State, steps []step) ([]step, error) {
		if s.wide != nil {
			return nil, s.wide
		}
		return s.appendSteps(steps, arcs(), s.index(x)), nil
	}
}

func (s *Space) reversible() bool {
	return !slices.ContainsFunc(s.moves, func(m move.Move) bool { return !m.Reversible() })
}

func (s *Space) appendSteps(steps []step, a *Adjacency, i int32) []step {
	for k, arc := range a.From(i) {
		steps = append(steps, step{s.state(arc.To()), a.Cost(i, k)})
	}
	return steps
}

func (s *Space) movesFrom(x State, steps []step) []step {
	for _, m := range s.moves {
		if y, ok := m.Apply(int64(x)); ok && s.Contains(State(y)) && State(y) != x {
			steps = append(steps, step{State(y), Distance(m.Cost)})
		}
	}
	return steps
}

func (s *Space) movesInto(y State, steps []step) []step {
	for _, l := range s.lines { // the same, sooner
		if rise := int64(y-s.lo) - l.offset; rise%l.slope == 0 {
			if i := rise / l.slope; uint64(i) <= uint64(s.hi-s.lo) && s.lo+State(i) != y {
				steps = append(steps, step{s.lo + State(i), 1})
			}
		}
	}
	if s.lines != nil {
		return steps
	}
	var buf [4]int64
	for _, m := range s.moves {
		for _, x := range m.Origins(buf[:0], int64(y)) {
			if s.Contains(State(x)) && State(x) != y {
				steps = append(steps, step{State(x), Distance(m.Cost)})
			}
		}
	}
	return steps
}

// Move returns the cheapest move between two states: its place in
// [Space.Moves], the first if several tie, and its cost. The place of a graph's
// edge is -1. It reports false if no move leads from the one to the other.
func (s *Space) Move(from, to State) (place int, cost Distance, ok bool) {
	if !s.Contains(from) || !s.Contains(to) {
		return 0, 0, false
	}
	if s.IsGraph() {
		steps, _ := s.stepper(forward)(from, nil) // a damaged piece has no moves
		if k, ok := slices.BinarySearchFunc(steps, to, func(s step, to State) int { return cmp.Compare(s.state, to) }); ok {
			return -1, steps[k].cost, true
		}
		return -1, 1, false
	}
	for i, m := range s.moves {
		if y, legal := m.Apply(int64(from)); legal && State(y) == to && (!ok || Distance(m.Cost) < cost) {
			place, cost, ok = i, Distance(m.Cost), true
		}
	}
	return place, cost, ok
}
