package band

import (
	"context"
	"math"
	"slices"

	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/simd"
)

// sharedSearch relaxes whole columns along the edges, each held as a base and
// the number of a shape. The lane-by-lane minimum of two columns depends only
// on their shapes and the gap between their bases, so it is computed once and
// remembered. Where shapes repeat, a band costs about as much as a few single
// searches.
//
// A node's base, its distance from the nearest source, is its level. Nodes are
// taken by level, so most have their whole column when their turn comes. One that
// improves after its turn is relaxed again when the search next turns back.
type sharedSearch struct {
	edges  *graph.Graph
	labels []label
	first  []int32 // by level: starts the list of nodes that are due

	// What is known about shapes. It carries over from band to band.
	set    shapeSet
	spread []int32   // by shape: its largest cell, or endless
	memo   []minimum // direct-mapped

	seed        seed
	have, offer column
	work        int64
	reached     int // nodes
}

type label struct {
	Column
	next int32 // in its level's list, or idle
}

// A minimum records what a column becomes when it is offered another. Its
// distances count from the base of the column that was there.
type minimum struct {
	have, offer int32 // shapes
	gap         int32 // the base of the offer
	result      Column
}

const (
	idle    = -2
	endList = -1

	endless   = 1 << 30 // above any gap
	unreached = 0       // the shape of a node that no lane reaches

	window = 16 // levels that the search goes on before it turns back

	memoBits = 16
	// One band's shapes may take shapeBytes, plus some for each node. Once all that
	// are known take keptBytes, they are forgotten.
	shapeBytes, keptBytes = 96 << 20, 16 << 20
	shapeBytesPerNode     = 16
)

func newSharedSearch(edges *graph.Graph) *sharedSearch {
	return &sharedSearch{edges: edges, labels: make([]label, edges.Nodes()), memo: make([]minimum, 1<<memoBits)}
}

// run returns nil if the work goes over budget, the shapes outgrow their
// memory or ctx ends.
func (s *sharedSearch) run(ctx context.Context, sources []int32, budget int64) *Band {
	s.start(sources, s.set.bytes > keptBytes)
	shapeLimit := int64(s.set.bytes) + shapeBytes + shapeBytesPerNode*int64(len(s.labels))
	check := int64(0)
	// The search turns back for the lowest node that is due, but only once it has
	// gone a few levels further, so that one wave carries many improvements.
	lowest, turn := int32(math.MaxInt32), int32(0)
	for level := int32(0); int(level) < len(s.first); {
		node := s.first[level]
		for s.first[level] = endList; node != endList; {
			next := s.labels[node].next
			lowest, node = min(lowest, s.relax(node)), next
			if s.work > check {
				if s.isHopeless(budget) || int64(s.set.bytes) > shapeLimit || ctx.Err() != nil {
					return nil
				}
				check = s.work + checkEvery
			}
		}
		done := s.first[level] == endList
		if lowest < level && (level >= turn+window || level < turn || done && int(level) == len(s.first)-1) {
			level, lowest, turn = lowest, math.MaxInt32, max(turn, level)
		} else if done {
			level++
		}
	}
	return s.band()
}

// isHopeless reports whether the work has gone over budget, or is on course to.
// The first nodes cost the most, so it passes no judgement on those alone.
func (s *sharedSearch) isHopeless(budget int64) bool {
	const trial = 1.0 / 8 // of the budget
	return float64(s.work) > float64(budget)*min(1, trial+float64(s.reached)/float64(len(s.labels)))
}

func (s *sharedSearch) start(sources []int32, forget bool) {
	if forget || s.have.height != len(sources) {
		s.have, s.offer = farColumn(len(sources)), farColumn(len(sources))
		s.spread = s.spread[:0]
		s.set.reset()
		clear(s.memo) // a zero minimum matches nothing, since unreached is never offered
		s.pack(&s.have)
	}
	for i := range s.labels {
		s.labels[i] = label{Column{0, unreached}, idle}
	}
	s.first, s.work = s.first[:0], s.seed.grow(s.edges, sources)
	s.reached = len(s.seed.nodes)
	for i, node := range s.seed.nodes {
		s.seed.unpack(&s.have, i)
		s.labels[node].Column = s.pack(&s.have)
		if s.labels[node].Shape != unreached && s.seed.leadsOut(s.edges, node) {
			s.schedule(node, s.labels[node].Base)
		}
	}
}

// relax offers the column of a node to its successors. It returns the lowest
// level that it made one of them due at.
func (s *sharedSearch) relax(node int32) (lowest int32) {
	labels := s.labels
	from := labels[node].Column
	labels[node].next, lowest = idle, math.MaxInt32
	heads, weights := s.edges.Out(node)
	s.work += int64(len(heads)) + 2
	for k, head := range heads {
		to, offer := &labels[head], Column{from.Base + 1, from.Shape}
		if weights != nil {
			offer.Base = from.Base + int32(weights[k])
		}
		switch gap := offer.Base - to.Base; {
		case to.Shape == unreached:
			s.reached++
		case gap >= s.spread[to.Shape] || to.Shape == from.Shape && gap >= 0:
			continue
		case to.Shape != from.Shape:
			m := s.minimum(to.Shape, from.Shape, gap)
			if m == (Column{0, to.Shape}) {
				continue
			}
			offer = Column{to.Base + m.Base, m.Shape}
		}
		to.Column = offer
		if to.next == idle {
			s.schedule(head, offer.Base)
			lowest = min(lowest, offer.Base)
		}
	}
	return lowest
}

func (s *sharedSearch) schedule(node, level int32) {
	for int(level) >= len(s.first) {
		s.first = append(s.first, endList)
	}
	s.labels[node].next, s.first[level] = s.first[level], node
}

func (s *sharedSearch) minimum(have, offer int32, gap int32) Column {
	hash := uint32(have)*0x9e3779b1 + uint32(offer)*0x85ebca77 + uint32(gap)*0xc2b2ae3d
	m := &s.memo[hash>>(32-memoBits)]
	if m.have != have || m.offer != offer || m.gap != gap {
		*m = minimum{have, offer, gap, s.compute(have, offer, gap)}
	}
	return m.result
}

func (s *sharedSearch) compute(have, offer int32, gap int32) Column {
	s.work += 16 + int64(s.have.height)/8
	const origin = graph.MaxDenseNodes // keeps a negative gap above zero
	s.set.Values[have].unpack(&s.have, origin)
	s.set.Values[offer].unpack(&s.offer, uint32(origin+gap))
	if !simd.Lower(s.have.used(), s.offer.used()) {
		return Column{0, have}
	}
	c := s.pack(&s.have)
	return Column{c.Base - origin, c.Shape}
}

func (s *sharedSearch) pack(c *column) Column {
	packed := s.set.pack(c)
	if int(packed.Shape) == len(s.spread) {
		_, end, largest := simd.Span(c.used())
		if c.height%simd.Lanes != 0 && !slices.Contains(c.lanes(), far) { // it has seen the padding
			largest = end - 1
		}
		s.spread = append(s.spread, int32(min(largest-uint32(packed.Base), endless)))
	}
	return packed
}

// band returns the result, with only the shapes that it uses.
func (s *sharedSearch) band() *Band {
	b := &Band{Height: s.have.height, Columns: make([]Column, len(s.labels))}
	used := make([]int32, len(s.set.Values)) // the new number plus 1
	for i, l := range s.labels {
		if used[l.Shape] == 0 {
			b.Shapes = append(b.Shapes, s.set.Values[l.Shape])
			used[l.Shape] = int32(len(b.Shapes))
		}
		b.Columns[i] = Column{l.Base, used[l.Shape] - 1}
	}
	return b
}
