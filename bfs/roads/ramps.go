package roads

import (
	"slices"

	"example.com/hoptable/internal/geo"
	"example.com/hoptable/internal/graph"
)

// longestRamp is the most metres of private road that are opened on the way to a ferry.
const longestRamp = 2000

// openRamps makes public the private roads and gates that a public ferry's passengers cannot
// do without. Whoever takes the ferry is a customer, so they are no short cut.
func (l *layout) openRamps() {
	var ferries []arc
	for a := range l.arcs() {
		if l.isFerry(a) && l.open(a) && l.rights[a] == allowed {
			ferries = append(ferries, a)
		}
	}
	if len(ferries) == 0 {
		return
	}
	land := l.survey(l.landDraft(), allowed)
	enough := max(min(village, slices.Max(land.metres)), shortestStretch)
	s := rampSearch{layout: l, search: graph.NewDijkstra(l.junctions())}
	s.isGoal = func(junction int32) bool { return land.metres[land.component[junction]] >= enough }
	for _, a := range ferries {
		s.openFrom(l.head(a), graph.Forward)
		s.openFrom(l.tails[a], graph.Backward)
	}
}

// landDraft has an edge between junctions for each arc that is no ferry.
func (l *layout) landDraft() draft {
	return draft{count(l.junctions()), func(add func(graph.Edge, right)) {
		for a := range l.arcs() {
			if l.open(a) && !l.isFerry(a) {
				add(graph.Edge{From: l.tails[a], To: l.head(a), Weight: l.weight(a)}, l.passingRight(a))
			}
		}
	}}
}

// passingRight returns the right to travel an arc and to pass the nodes at both its ends.
func (l *layout) passingRight(a arc) right {
	return min(l.rights[a], l.controls[l.tails[a]].right(a.side()), l.ahead(a).right(a.side()))
}

// A rampSearch finds the way between a ferry and the public roads that has the fewest private metres.
type rampSearch struct {
	*layout
	search *graph.Dijkstra
	isGoal func(junction int32) bool
}

// openFrom opens the way from a landing (Forward), or the way to it (Backward).
func (s *rampSearch) openFrom(landing int32, dir graph.Direction) {
	travelled := func(exit arc) arc {
		if dir == graph.Backward {
			return exit.reverse()
		}
		return exit
	}
	reachedBy := map[int32]arc{}
	s.search.Clear()
	s.search.Offer(landing, 0)
	for v, ok := s.search.Settle(); ok; v, ok = s.search.Settle() {
		if s.isGoal(v) {
			for ; v != landing; v = s.tails[reachedBy[v]] {
				s.makePublic(travelled(reachedBy[v]))
			}
			return
		}
		for _, exit := range s.exits.From(v) {
			next := s.head(arc(exit))
			total := graph.Add(s.search.Weights[v], s.cost(travelled(arc(exit))))
			if graph.Less(total, s.search.Weights[next]) && graph.Less(total, geo.Weigh(longestRamp, 0)) {
				reachedBy[next] = arc(exit)
				s.search.Offer(next, total)
			}
		}
	}
}

// cost has an arc's private metres as its first measure, and all its metres as the second.
func (s *rampSearch) cost(a arc) graph.Weight {
	r := s.passingRight(a)
	if !s.open(a) || s.isFerry(a) || r < local {
		return graph.Unreachable
	}
	metres := s.metres(s.weight(a))
	if r == allowed {
		return geo.Weigh(0, metres)
	}
	return geo.Weigh(metres, metres)
}

func (l *layout) makePublic(a arc) {
	l.rights[a] = allowed
	for _, end := range [2]int32{l.tails[a], l.head(a)} {
		l.controls[end] &^= gate | gate<<1
	}
}
