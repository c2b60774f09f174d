package band

import (
	"encoding/binary"
	"slices"

	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/memory"
	"example.com/hoptable/internal/simd"
)

// A seed is the nodes around a band's sources. There the lanes cross in every
// direction, and a column changes dozens of times before it settles. So these
// columns are relaxed in place, before any becomes a shape.
type seed struct {
	nodes   []int32 // in rising order
	numbers []int32 // by node: its place in nodes plus 1, or 0
	due     []bool

	// A column has a 16-bit cell for each lane, which no path within a seed outgrows.
	cells  []byte
	stride int
}

// A seed has the nodes between its sources, if those span fewer than seedSpan,
// and seedPerLane more for each source.
const seedSpan, seedPerLane = 4096, 2

// grow works out the distances along paths that stay within the seed. It returns
// the work done.
func (s *seed) grow(edges *graph.Graph, sources []int32) (work int64) {
	s.choose(edges, sources)
	n := len(s.nodes)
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
			for k, head := range edges.From(s.nodes[i]) {
				if to := s.numbers[head] - 1; to >= 0 {
					work += 4
					weight := uint16(edges.Weight(edges.First[s.nodes[i]] + int32(k)))
					if simd.Lower16(s.column(int(to)), s.column(i), weight) {
						s.due[to], busy = true, true
					}
				}
			}
		}
	}
	return work
}

func (s *seed) column(i int) []byte { return s.cells[i*s.stride:][:s.stride] }

// unpack sets c to the column of nodes[i].
func (s *seed) unpack(c *column, i int) { Shape{16, borrow(s.column(i))}.unpack(c, 0) }

// leadsOut reports whether a node has an edge that leaves the seed. Its other
// edges have nothing more to offer.
func (s *seed) leadsOut(edges *graph.Graph, node int32) bool {
	return slices.ContainsFunc(edges.From(node), func(head int32) bool { return s.numbers[head] == 0 })
}

// choose takes the nodes between the sources, and those nearest to them.
func (s *seed) choose(edges *graph.Graph, sources []int32) {
	if s.numbers == nil {
		s.numbers = make([]int32, edges.Nodes())
	}
	for _, node := range s.nodes {
		s.numbers[node] = 0
	}
	s.nodes = append(s.nodes[:0], sources...)
	for _, node := range sources {
		s.numbers[node] = 1
	}
	if first, last := sources[0], sources[len(sources)-1]; last-first < seedSpan {
		for node := first; node < last; node++ {
			if s.numbers[node] == 0 {
				s.numbers[node], s.nodes = 1, append(s.nodes, node)
			}
		}
	}
	limit := len(s.nodes) + seedPerLane*len(sources)
	for i := 0; i < len(s.nodes); i++ {
		for _, head := range edges.From(s.nodes[i]) {
			if s.numbers[head] == 0 && len(s.nodes) < limit {
				s.numbers[head], s.nodes = 1, append(s.nodes, head)
			}
		}
	}
	slices.Sort(s.nodes)
	for i, node := range s.nodes {
		s.numbers[node] = int32(i + 1)
	}
}
