package band

import (
	"context"
	"math"
	"slices"

	"example.com/hoptable/bfs"
)

// sharedSearch relaxes whole columns along the arcs, each held as a base and
// the number of a shape. The lane-by-lane minimum of two columns depends only
// on their shapes and the gap between their bases, so it is computed once and
// remembered. Where shapes repeat, a band costs about as much as a few single
// searches.
//
// It is Dijkstra's algorithm on columns: a state is due at the smallest
// distance in its column that its successors have not seen yet, and is due
// again whenever a lane improves.
type sharedSearch struct {
	arcs   *bfs.Adjacency
	labels []label

	// The bucket queue: first[d] starts the list of states due at distance d.
	// Entry 0 ends a list. An entry is stale unless its label agrees.
	first   []int32
	entries []entry
	free    int32 // starts the list of entries to reuse

	// What is known about shapes. It carries over from band to band.
	height int
	set    shapeSet
	spread []bfs.Distance // by shape: its largest cell, or endless
	memo   []minimum      // direct-mapped

	work int64
}

type label struct {
	Column
	due bfs.Distance // or never
}

type entry struct{ state, next int32 }

// A minimum records what a column becomes when it is offered another. Its
// distances count from the base of the column that was there.
type minimum struct {
	have, offer int32        // shapes
	gap         bfs.Distance // the base of the offer
	result      label        // due is the smallest improved distance
}

const (
	never     = math.MaxInt32
	endless   = 1 << 30 // above any gap
	unreached = 0       // the shape of a state that no lane reaches

	memoBits = 16
	// The shapes may take this many bytes, plus shapeBytesPerState for each state.
	shapeBytes         = 32 << 20
	shapeBytesPerState = 16
)

func newSharedSearch(arcs *bfs.Adjacency) *sharedSearch {
	return &sharedSearch{
		arcs:   arcs,
		labels: make([]label, arcs.Len()),
		first:  make([]int32, arcs.Len()+1),
		memo:   make([]minimum, 1<<memoBits),
	}
}

// run returns nil if the work goes over budget, the shapes outgrow their
// memory or ctx ends.
//
// The waves of neighbouring sources merge and travel as one, while those of
// sources with gaps between them follow each other through every state. So
// where it can, run searches from the gaps too and then drops those lanes.
func (s *sharedSearch) run(ctx context.Context, sources []int32, budget int64) *Band {
	first, last := sources[0], sources[len(sources)-1]
	if int(last-first) < len(sources) || last-first >= Lanes {
		return s.search(ctx, sources, budget)
	}
	if first/Lanes == last/Lanes { // bands of one height share what is known
		first -= first % Lanes
	}
	filled := make([]int32, min(Lanes, len(s.labels)-int(first)))
	for i := range filled {
		filled[i] = first + int32(i)
	}
	b := s.search(ctx, filled, budget)
	if b != nil {
		b.keep(sources, first)
	}
	return b
}

func (s *sharedSearch) search(ctx context.Context, sources []int32, budget int64) *Band {
	shapeLimit := shapeBytes + shapeBytesPerState*int64(len(s.labels))
	s.start(sources, int64(s.set.bytes) > shapeLimit/2)
	check := int64(0)
	for d, last := bfs.Distance(0), bfs.Distance(0); d <= last; d++ {
		for s.first[d] != 0 {
			e := s.entries[s.first[d]]
			s.entries[s.first[d]].next, s.free, s.first[d] = s.free, s.first[d], e.next
			if s.labels[e.state].due == d {
				last = max(last, s.relax(e.state))
			}
			if s.work > check {
				if s.work > budget || int64(s.set.bytes) > shapeLimit || ctx.Err() != nil {
					clear(s.first)
					return nil
				}
				check = s.work + checkEvery
			}
		}
	}
	return s.band()
}

func (s *sharedSearch) start(sources []int32, forget bool) {
	var buf [Lanes]uint32
	column := buf[:len(sources)]
	for lane := range column {
		column[lane] = far
	}
	if forget || s.height != len(sources) {
		s.height, s.spread = len(sources), s.spread[:0]
		s.set.reset()
		clear(s.memo) // a zero minimum matches nothing, since unreached is never offered
		s.pack(column)
	}
	for i := range s.labels {
		s.labels[i] = label{Column{0, unreached}, never}
	}
	s.entries, s.free, s.work = append(s.entries[:0], entry{}), 0, 0
	for lane, source := range sources {
		column[lane] = 0
		s.labels[source].Column = s.pack(column)
		s.schedule(source, 0)
		column[lane] = far
	}
}

// relax offers the column of a state to its successors. It returns the
// latest distance that it made one of them due at.
func (s *sharedSearch) relax(state int32) (last bfs.Distance) {
	from := s.labels[state].Column
	s.labels[state].due = never
	arcs := s.arcs.From(state)
	s.work += int64(len(arcs)) + 2
	for _, arc := range arcs {
		to := &s.labels[arc.To()]
		due := from.Base + arc.Cost()
		switch gap := due - to.Base; {
		case to.Shape == unreached || to.Shape == from.Shape && gap < 0:
			to.Column = Column{due, from.Shape}
		case to.Shape == from.Shape || gap >= s.spread[to.Shape]:
			continue
		default:
			m := s.minimum(to.Shape, from.Shape, gap)
			if m.due == never {
				continue
			}
			due, to.Column = to.Base+m.due, Column{to.Base + m.Base, m.Shape}
		}
		if due < to.due {
			s.schedule(arc.To(), due)
			last = max(last, due)
		}
	}
	return last
}

func (s *sharedSearch) schedule(state int32, due bfs.Distance) {
	at := s.free
	if at == 0 {
		at, s.entries = int32(len(s.entries)), append(s.entries, entry{})
	}
	s.free = s.entries[at].next
	s.entries[at], s.first[due] = entry{state, s.first[due]}, at
	s.labels[state].due = due
}

func (s *sharedSearch) minimum(have, offer int32, gap bfs.Distance) label {
	hash := uint32(have)*0x9e3779b1 + uint32(offer)*0x85ebca77 + uint32(gap)*0xc2b2ae3d
	m := &s.memo[hash>>(32-memoBits)]
	if m.have != have || m.offer != offer || m.gap != gap {
		*m = minimum{have, offer, gap, s.compute(have, offer, gap)}
	}
	return m.result
}

func (s *sharedSearch) compute(have, offer int32, gap bfs.Distance) label {
	s.work += 10 + int64(s.height)
	const origin = bfs.MaxStates // keeps a negative gap above zero
	var a, b [Lanes]uint32
	column, offered := a[:s.height], b[:s.height]
	s.set.shapes[have].unpack(column, origin)
	s.set.shapes[offer].unpack(offered, uint32(origin+gap))
	due := uint32(far)
	for lane, d := range offered {
		if d < column[lane] {
			column[lane], due = d, min(due, d)
		}
	}
	if due == far {
		return label{due: never}
	}
	c := s.pack(column)
	return label{Column{c.Base - origin, c.Shape}, bfs.Distance(due) - origin}
}

func (s *sharedSearch) pack(column []uint32) Column {
	c := s.set.pack(column)
	if int(c.Shape) == len(s.spread) {
		s.spread = append(s.spread, bfs.Distance(min(slices.Max(column)-uint32(c.Base), endless)))
	}
	return c
}

// band returns the result, with only the shapes that it uses.
func (s *sharedSearch) band() *Band {
	b := &Band{Height: s.height, Columns: make([]Column, len(s.labels))}
	used := make([]int32, len(s.set.shapes)) // the new number plus 1
	for i, l := range s.labels {
		if used[l.Shape] == 0 {
			b.Shapes = append(b.Shapes, s.set.shapes[l.Shape])
			used[l.Shape] = int32(len(b.Shapes))
		}
		b.Columns[i] = Column{l.Base, used[l.Shape] - 1}
	}
	return b
}
