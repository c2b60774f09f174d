package geo

import (
	"cmp"
	"context"
	"slices"

	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/memory"
)

// A Spread is a search of the graph, laid on the roads. It tells how far each point of them is from
// the nearest of some sources or, if it went backward, to it. It is not safe for concurrent use.
type Spread struct {
	*Network
	Scope
	Sources []Place

	steps   graph.Stepper // forward
	flood   *graph.Flood
	sources map[int32][]waymark // by road, in the order of their offsets
	marks   []waymark           // scratch
}

// A waymark is a spot on a road, with the weight at which the search leaves it in each heading.
// Heading 0 is along the road's shape, and heading 1 against it.
type waymark struct {
	offset  offset
	weights [2]graph.Weight
}

// A Scope says how far a [Spread] goes.
type Scope struct {
	Direction graph.Direction
	Limit     graph.Weight // of the first measure
	Memory    *memory.Allowance
}

// Spread searches the network's graph.
func (n *Network) Spread(ctx context.Context, moves graph.Moves, sources []Place, scope Scope) (_ *Spread, err error) {
	s := &Spread{Network: n, Sources: sources, Scope: scope, steps: moves.Stepper(graph.Forward)}
	s.sources = map[int32][]waymark{}
	var ends []graph.End
	for _, source := range sources {
		if ends, _, err = n.Ends(ends, source, s.Direction, s.steps); err != nil {
			return nil, err
		}
		if err := s.addSource(source); err != nil {
			return nil, err
		}
	}
	for _, marks := range s.sources {
		slices.SortStableFunc(marks, func(a, b waymark) int { return cmp.Compare(a.offset, b.offset) })
	}
	s.flood, err = graph.NewFlood(ctx, moves, s.Direction, ends, heaviest(s.Limit), s.Memory)
	if err != nil {
		return nil, err
	}
	return s, nil
}

// heaviest returns the most that a trip within a limit of the first measure may weigh.
func heaviest(limit graph.Weight) graph.Weight {
	return (min(limit, graph.MaxWeight>>AlongBits-1)+1)<<AlongBits - 1
}

// Release ends the use of a spread, and lets another have its memory.
func (s *Spread) Release() { s.flood.Release() }

// addSource puts a source on its road, or on all that meet there, for the trips that touch no node.
func (s *Spread) addSource(source Place) error {
	at, err := s.stop(source)
	switch {
	case err != nil:
		return err
	case !source.atJunction():
		s.addStop(at)
		return nil
	}
	return s.meeting(source.On, func(r *road, side int) {
		at.road, at.offset = r, offset(side)*whole
		s.addStop(at)
	})
}

func (s *Spread) addStop(at stop) {
	mark := waymark{at.offset, [2]graph.Weight{graph.Unreachable, graph.Unreachable}}
	for heading := range 2 {
		if at.passable(s.side(heading)) {
			mark.weights[heading] = s.walkToRoad(&at.Place)
		}
	}
	s.sources[at.number] = append(s.sources[at.number], mark)
}

// side returns that from which the traveller comes, where the search has a heading.
func (s *Spread) side(heading int) int { return heading ^ int(s.Direction) }

// waymarks returns those of a road's two ends, with its sources between them. They are valid
// until the next call.
func (s *Spread) waymarks(r *road) ([]waymark, error) {
	first, errFirst := s.entry(r, 0)
	last, errLast := s.entry(r, 1)
	s.marks = append(s.marks[:0], waymark{0, [2]graph.Weight{first, graph.Unreachable}})
	s.marks = append(s.marks, s.sources[r.number]...)
	s.marks = append(s.marks, waymark{whole, [2]graph.Weight{graph.Unreachable, last}})
	marks := s.marks

	// The search may pass a source, on its way from a nearer one.
	passOn := func(heading int, from, to *waymark) {
		through := graph.Add(from.weights[heading], s.between(r, heading, from.offset, to.offset))
		to.weights[heading] = graph.Least(to.weights[heading], through)
	}
	for i, j := 1, len(marks)-2; j > 0; i, j = i+1, j-1 {
		passOn(0, &marks[i-1], &marks[i])
		passOn(1, &marks[j+1], &marks[j])
	}
	return marks, cmp.Or(errFirst, errLast)
}

// entry returns the weight at which the search enters a road with a heading, from the junction behind.
func (s *Spread) entry(r *road, heading int) (graph.Weight, error) {
	at, best := stop{Place{offset: offset(heading) * whole}.from(s.side(heading)), r}, graph.Unreachable
	err := s.ends(&at, 1-s.Direction, s.steps, func(e graph.End, _ traversal) {
		best = graph.Least(best, graph.Add(s.flood.Weight(e.Node), e.Offset))
	})
	return best, err
}

// between returns what the search adds on a road, from one offset to another.
func (s *Spread) between(r *road, heading int, from, to offset) graph.Weight {
	t := traversal{r, s.side(heading), min(from, to), max(from, to)}
	if t.side == 1 {
		t.from, t.to = whole-t.to, whole-t.from
	}
	return t.weight()
}
