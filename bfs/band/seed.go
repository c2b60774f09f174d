package band

import (
	"slices"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/simd"
)

// A seed is the states around a band's sources. There the lanes cross in every
// direction, and a column changes dozens of times before it settles. So these
// columns are relaxed in place, unpacked, before any becomes a shape.
type seed struct {
	states  []int32 // in rising order
	numbers []int32 // by state: its place in states plus 1, or 0
	columns []column
	due     []bool
}

// A seed has the states between its sources, if those span fewer than seedSpan,
// and seedPerLane more for each source.
const seedSpan, seedPerLane = 4096, 2

// grow works out the distances along paths that stay within the seed. It returns
// the work done.
func (s *seed) grow(arcs *bfs.Adjacency, sources []int32) (work int64) {
	s.choose(arcs, sources)
	n := len(s.states)
	s.columns, s.due = slices.Grow(s.columns[:0], n)[:n], slices.Grow(s.due[:0], n)[:n]
	s.columns[0] = farColumn(len(sources))
	for i := range s.columns {
		s.columns[i], s.due[i] = s.columns[0], false
	}
	for lane, source := range sources {
		i := s.numbers[source] - 1
		s.columns[i].lanes()[lane], s.due[i] = 0, true
	}
	// Neighbours tend to have close numbers, so a pass carries a lane a long way.
	parts := len(s.columns[0].used())
	for i, step, busy := 0, 1, true; busy; i, step = i-step, -step {
		for busy = false; 0 <= i && i < n; i += step {
			if !s.due[i] {
				continue
			}
			s.due[i] = false
			for _, arc := range arcs.From(s.states[i]) {
				if to := s.numbers[arc.To()] - 1; to >= 0 {
					work += 4
					if simd.Lower(s.columns[to].parts[:parts], s.columns[i].parts[:], uint32(arc.Cost())) {
						s.due[to], busy = true, true
					}
				}
			}
		}
	}
	return work
}

// choose takes the states between the sources, and those nearest to them.
func (s *seed) choose(arcs *bfs.Adjacency, sources []int32) {
	if s.numbers == nil {
		s.numbers = make([]int32, arcs.Len())
	}
	for _, state := range s.states {
		s.numbers[state] = 0
	}
	s.states = append(s.states[:0], sources...)
	for _, state := range sources {
		s.numbers[state] = 1
	}
	if first, last := sources[0], sources[len(sources)-1]; last-first < seedSpan {
		for state := first; state < last; state++ {
			if s.numbers[state] == 0 {
				s.numbers[state], s.states = 1, append(s.states, state)
			}
		}
	}
	limit := len(s.states) + seedPerLane*len(sources)
	for head := 0; head < len(s.states); head++ {
		for _, arc := range arcs.From(s.states[head]) {
			if s.numbers[arc.To()] == 0 && len(s.states) < limit {
				s.numbers[arc.To()], s.states = 1, append(s.states, arc.To())
			}
		}
	}
	slices.Sort(s.states)
	for i, state := range s.states {
		s.numbers[state] = int32(i + 1)
	}
}
