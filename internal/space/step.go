package space

import (
	"slices"

	"example.com/hoptable/internal/graph"
)

// Move returns the cheapest single move between two states: its place among a rule's
// moves or else -1, and its weight. A graph that cannot be read has none.
func (s *Space) Move(from, to State) (place int, weight graph.Weight, ok bool) {
	trip, err := s.Trip(from, to)
	if err != nil || len(trip.Leave) != 1 || len(trip.Arrive) != 1 {
		return -1, 0, false
	}
	if rule, isRule := s.Moves.(*Rule); isRule {
		return rule.cheapest(from, to)
	}
	steps, _ := s.Moves.Stepper(graph.Forward)(trip.Leave[0].Node, nil)
	i := slices.IndexFunc(steps, func(step graph.Step) bool { return step.Node == trip.Arrive[0].Node })
	if i < 0 {
		return -1, 0, false
	}
	return -1, steps[i].Weight, true
}
