package labels

import (
	"example.com/hoptable/internal/cache"
	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/memory"
	"example.com/hoptable/internal/simd"
)

// A merger makes the label of a place. From its ends it follows ways (climb.go),
// and it merges the labels that it comes to. It is the scratch space of one job.
//
// It does not use graph.Dijkstra, which must fill an array of all nodes before it
// starts. That would be most of the time of one pair in a fresh process.
type merger struct {
	*Table
	found [2]found // the second is for a target, while the first holds its source
	slots []int32  // for a joiner

	held     *cache.Page[page] // the last that was read
	heldSide side
	_        [64]byte // keeps jobs off each other's cache lines
}

// A slack is graph.TooFar less a distance. So fresh memory stands for no way at all,
// and costs nothing where it is not touched. A longer way has less slack, and one that
// is too long has none or less, so no sum needs a check.
type slack int64

func slackOf(d graph.Weight) slack     { return slack(graph.TooFar - d) }
func (s slack) distance() graph.Weight { return graph.TooFar - graph.Weight(s) }

// answer returns the distance for the best slack of a trip, which is 0 if there is none.
func (s slack) answer() graph.Weight {
	if s == 0 {
		return graph.Unreachable
	}
	return s.distance()
}

// found is a label laid out by hub.
type found struct {
	slacks   []slack
	hubs     []uint32 // that have slack, some of them several times
	arrivals []slack  // with which a climb came to each of the first hubs
	tops     []top    // where that climb ended
	origin   *origin  // whose label it is, if it is kept for more questions
	drained  []slack
}

func (f *found) clear(nodes int) {
	if f.slacks == nil {
		f.slacks = make([]slack, nodes)
	}
	slacks := f.slacks
	for _, hub := range f.hubs {
		slacks[hub] = 0
	}
	f.hubs, f.arrivals, f.tops = f.hubs[:0], f.arrivals[:0], f.tops[:0]
	f.origin = nil
}

// drain clears f, and returns each of its hubs once, with its slack. Whether a hub is
// a repeat is hard to foresee, so the loop does not branch on it.
func (f *found) drain() ([]uint32, []slack) {
	f.drained = memory.Resize(f.drained, len(f.hubs))
	hubs, slacks, drained, n := f.hubs, f.slacks, f.drained, 0
	for _, hub := range hubs {
		left := slacks[hub]
		slacks[hub] = 0
		hubs[n], drained[n] = hub, left
		n += int(uint64(-left) >> 63) // 1 if it has any
	}
	f.hubs = hubs[:0]
	return hubs[:n], drained[:n]
}

// merger returns one for the caller to release.
func (t *Table) merger() *merger {
	if m, ok := t.mergers.Get().(*merger); ok {
		return m
	}
	return &merger{Table: t}
}

func (m *merger) release() {
	m.held.Release()
	m.held = nil
	m.mergers.Put(m)
}

// hold returns the page of a position, which is valid until the next call.
func (m *merger) hold(s side, position int32) (p *page, err error) {
	if m.held == nil || m.heldSide != s || m.held.Number != int(position>>m.pageBits) {
		m.held.Release()
		m.heldSide = s
		m.held, err = m.pageAt(s, position)
		if err != nil {
			return nil, err
		}
	}
	return &m.held.Content, nil
}

// merge returns the label of some ends, valid until the next call.
func (m *merger) merge(s side, ends []graph.End) (*found, error) {
	f := &m.found[0]
	if m.wide {
		return f, mergeInto[uint64](m, f, s, ends)
	}
	return f, mergeInto[uint32](m, f, s, ends)
}

func mergeInto[D distance](m *merger, f *found, s side, ends []graph.End) error {
	if err := climb[D](m, f, s, ends); err != nil {
		return err
	}
	for _, top := range f.tops {
		if top.left != f.slacks[top.position] { // a shorter way came later, or a label has one
			continue
		}
		hubs, distances, _, err := entriesAt[D](m, s, top.position)
		if err != nil {
			return err
		}
		f.hubs = simd.Raise(f.hubs, f.slacks, hubs, distances, top.left)
	}
	return nil
}

// stored reports whether the label of a place lies in a page, in the width of D.
func stored[D distance](t *Table, ends []graph.End) bool {
	return !t.partial && t.wide != simd.IsNarrow[D]() && len(ends) == 1 && ends[0].Offset == 0
}

// placeLabel returns the label of a place, valid until the next call. It makes it in
// scratch, unless it is stored. D must hold every distance from the place.
func placeLabel[D distance](m *merger, s side, ends []graph.End, scratch *[]D) (simd.Label[D], error) {
	if stored[D](m.Table, ends) {
		hubs, distances, _, err := entriesAt[D](m, s, uint32(ends[0].Node))
		return simd.Label[D]{Hubs: hubs, Distances: distances}, err
	}
	// A way that is longer than any shortest one matters to no answer, and might not fit.
	longest := m.longestFrom(ends)
	f, err := m.merge(s, ends)
	hubs, slacks := f.drain()
	*scratch = memory.Resize(*scratch, len(hubs))
	for i, left := range slacks {
		(*scratch)[i] = D(min(left.distance(), longest))
	}
	return simd.Label[D]{Hubs: hubs, Distances: *scratch}, err
}
