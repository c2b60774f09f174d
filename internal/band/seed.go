package band

import (
	"encoding/binary"
	"slices"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/memory"
	"example.com/hoptable/internal/simd"
)

// A seed is the states around a band's sources. There the lanes cross in every
// direction, and a column changes dozens of times before it settles. So these
// columns are relaxed in place, before any becomes a shape.
type seed struct {
	states  []int32 // in rising order
	numbers []int32 // by state: its place in states plus 1, or 0
	due     []bool

	// A column has a 16-bit cell for each lane, which no path within a seed outgrows.
	cells  []byte
	stride int
}

// A seed has the states between its sources, if those span fewer than seedSpan,
// and seedPerLane more for each source.
const seedSpan, seedPerLane = 4096, 2

// grow works out the distances along paths that stay within the seed. It returns
// the work done.
func (s *seed) grow(arcs *bfs.Adjacency, sources []int32) (work int64) {
	s.choose(arcs, sources)
	n := len(s.states)
	s.stride = (len(sources) + simd.Lanes - 1) / simd.Lanes * simd.Lanes * 2
	s.cells, s.due = memory.Resize(s.cells, n*s.stride), memory.Resize(s.due, n)
	s.cells[0] = 0xff // unreachable
	for done := 1; done < len(s.cells); done *= 2 {
		copy(s.cells[done:], s.cells[:done])
	}
	clear(s.due)
	for lane, source := range sources {
		i := int(s.numbers[source] - 1)
		binary.LittleEndian.PutUint16(s.column(i)[2*lane:], 0)
		s.due[i] = true
	}
	// Neighbours tend to have close numbers, so a pass carries a lane a long way.
	for i, step, busy := 0, 1, true; busy; i, step = i-step, -step {
		for busy = false; 0 <= i && i < n; i += step {
			if !s.due[i] {
				continue
			}
			s.due[i] = false
			for _, arc := range arcs.From(s.states[i]) {
				if to := s.numbers[arc.To()] - 1; to >= 0 {
					work += 4
					if simd.Lower16(s.column(int(to)), s.column(i), uint16(arc.Cost())) {
						s.due[to], busy = true, true
					}
				}
			}
		}
	}
	return work
}

func (s *seed) column(i int) []byte { return s.cells[i*s.stride:][:s.stride] }

// unpack sets c to the column of states[i].
func (s *seed) unpack(c *column, i int) { Shape{16, borrow(s.column(i))}.unpack(c, 0) }

// leadsOut reports whether a state has an arc that leaves the seed. Its other
// arcs have nothing more to offer.
func (s *seed) leadsOut(arcs *bfs.Adjacency, state int32) bool {
	return slices.ContainsFunc(arcs.From(state), func(arc bfs.Arc) bool { return s.numbers[arc.To()] == 0 })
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
