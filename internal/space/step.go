package space

import (
	"cmp"
	"slices"

	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/move"
)

// A Move is one way from a state to another.
type Move struct {
	Place  int // among a rule's texts, or else -1
	Name   string
	Weight graph.Weight
}

// Move returns the cheapest single move between two states. A graph that cannot be
// read has none.
func (s *Space) Move(from, to State) (m Move, ok bool) {
	ends, err := s.Places([]State{from, to})
	if err != nil {
		return Move{Place: -1}, false
	}
	trip, err := s.Trip(ends[0], ends[1])
	if err != nil || len(trip.Leave) != 1 || len(trip.Arrive) != 1 {
		return Move{Place: -1}, false
	}
	if rule, isRule := s.Moves.(*Rule); isRule {
		return rule.cheapest(from, to)
	}
	steps, _ := s.Moves.Stepper(graph.Forward)(trip.Leave[0].Node, nil)
	i := slices.IndexFunc(steps, func(step graph.Step) bool { return step.Node == trip.Arrive[0].Node })
	if i < 0 {
		return Move{Place: -1}, false
	}
	return Move{Place: -1, Weight: steps[i].Weight}, true
}

// cheapest is [Space.Move]. Of moves that tie it takes the first.
func (r *Rule) cheapest(from, to State) (best Move, ok bool) {
	r.Each(from, func(next State, m Move) {
		if next == to && (!ok || m.Weight < best.Weight) {
			best, ok = m, true
		}
	})
	return best, ok
}

// Each visits the moves that are available from a state, and where they lead.
func (r *Rule) Each(from State, visit func(State, Move)) {
	var buf [8]int64
	state, names := r.Variables.Values(buf[:], uint64(from-r.lo)), r.names()
	for i := range r.Moves {
		if to, cost, ok := r.Moves[i].Apply(state); ok {
			visit(r.lo+State(to), Move{r.Moves[i].Place, names[i], graph.Weight(cost)})
		}
	}
}

// listNames returns the name of each move, or its spelling if it has none.
func (r *Rule) listNames() (names []string) {
	for _, m := range r.Moves {
		names = append(names, cmp.Or(m.Name, m.String()))
	}
	return names
}

// Where returns the test of a condition on the variables. A mistake in the condition is
// a [*move.Error].
func (r *Rule) Where(condition string) (func(State) bool, error) {
	c, err := move.ParseCondition(condition, r.Variables)
	if err != nil {
		return nil, err
	}
	return func(x State) bool {
		var buf [8]int64
		return r.lo <= x && x <= r.hi && c.Holds(r.Variables.Values(buf[:], uint64(x-r.lo)))
	}, nil
}
