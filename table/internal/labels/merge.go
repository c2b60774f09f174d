package labels

import (
	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/heap"
	"example.com/hoptable/internal/memory"
	"example.com/hoptable/internal/simd"
	"example.com/hoptable/table/internal/container"
)

// A merger makes the label of a place. From its ends it follows ways, nearest first,
// and it merges the labels that it comes to. It is the scratch space of one job.
//
// It does not use graph.Dijkstra, which must fill an array of all nodes before it
// starts. That would be most of the time of one pair in a fresh process.
type merger struct {
	*Table
	found [2]found // the second is for a target, while the first holds its source
	slots []int32  // for a joiner
	queue heap.Heap

	held     *container.Page[page] // the last that was read
	heldSide side
}

// found is a label laid out by hub.
type found struct {
	// flipped has each distance with its bits flipped. So fresh memory stands for no
	// way at all, and costs nothing where it is not touched.
	flipped []uint64
	hubs    []uint32
}

// merger returns one for the caller to release.
func (t *Table) merger() *merger {
	if m, ok := t.mergers.Get().(*merger); ok {
		return m
	}
	return &merger{Table: t}
}

func (m *merger) release() {
	m.cache.Release(m.held)
	m.held = nil
	m.mergers.Put(m)
}

// hold returns the page of a position, which is valid until the next call.
func (m *merger) hold(s side, position int32) (p *page, err error) {
	if m.held == nil || m.heldSide != s || m.held.Number != int(position>>m.pageBits) {
		m.cache.Release(m.held)
		m.heldSide = s
		m.held, err = m.pageAt(s, position)
		if err != nil {
			return nil, err
		}
	}
	return &m.held.Content, nil
}

// merge sets f to the label of some ends, whose nodes are positions.
func (m *merger) merge(f *found, s side, ends []graph.End) error {
	if f.flipped == nil {
		f.flipped = make([]uint64, m.outline.Nodes)
	}
	for _, hub := range f.hubs {
		f.flipped[hub] = 0
	}
	f.hubs = f.hubs[:0]
	m.queue.Clear()
	for _, e := range ends {
		m.offer(f, uint32(e.Node), uint64(e.Offset))
	}
	if m.wide {
		return climb[uint64](m, f, s)
	}
	return climb[uint32](m, f, s)
}

func (m *merger) offer(f *found, v uint32, d uint64) {
	d = min(d, uint64(graph.TooFar))
	if old := f.flipped[v]; ^d > old {
		if old == 0 {
			f.hubs = append(f.hubs, v)
		}
		f.flipped[v] = ^d
		m.queue.Push(d, int32(v))
	}
}

func climb[D distance](m *merger, f *found, s side) error {
	for m.queue.Len() > 0 {
		d, v := m.queue.Pop()
		if ^d != f.flipped[v] { // a shorter way came later, or a label has one
			continue
		}
		p, err := m.hold(s, v)
		if err != nil {
			return err
		}
		label := labelOf[D](p, m.within(v))
		if p.starts[m.within(v)]&hasWays == 0 {
			lower(f, label, d)
			continue
		}
		for i, next := range label.Hubs {
			m.offer(f, next, d+uint64(label.Distances[i]))
		}
	}
	return nil
}

// lower merges in a label that lies d away. Whether a hub is new is hard to foresee,
// so the loop does not branch on it.
func lower[D distance](f *found, label simd.Label[D], d uint64) {
	n := len(f.hubs)
	hubs := append(f.hubs, label.Hubs...)
	flipped, distances := f.flipped, label.Distances[:len(label.Hubs)]
	for i, hub := range label.Hubs {
		if hub == simd.NoHub {
			break
		}
		old := flipped[hub]
		flipped[hub] = max(old, ^min(d+uint64(distances[i]), uint64(graph.TooFar)))
		hubs[n] = hub
		if old == 0 {
			n++
		}
	}
	f.hubs = hubs[:n]
}

// trip returns the distance between two places.
func (m *merger) trip(source, target []graph.End) (graph.Weight, error) {
	a, b := &m.found[0], &m.found[1]
	if err := m.merge(a, from, source); err != nil {
		return graph.Unreachable, err
	}
	if err := m.merge(b, m.targets, target); err != nil {
		return graph.Unreachable, err
	}
	best := graph.Unreachable
	for _, hub := range b.hubs {
		best = graph.Least(best, graph.Add(graph.Weight(^a.flipped[hub]), graph.Weight(^b.flipped[hub])))
	}
	return best, nil
}

// stored reports whether the label of a place lies in a page, in the width of D.
func stored[D distance](t *Table, ends []graph.End) bool {
	return !t.partial && t.wide != simd.IsNarrow[D]() && len(ends) == 1 && ends[0].Offset == 0
}

// placeLabel returns the label of a place, valid until the next call. It makes it in
// scratch, unless it is stored. D must hold every distance that matters.
func placeLabel[D distance](m *merger, s side, ends []graph.End, scratch *[]D) (simd.Label[D], error) {
	if stored[D](m.Table, ends) {
		p, err := m.hold(s, int32(ends[0].Node))
		if err != nil {
			return simd.Label[D]{}, err
		}
		label := labelOf[D](p, m.within(int32(ends[0].Node)))
		for label.Hubs[len(label.Hubs)-1] == simd.NoHub {
			label.Hubs = label.Hubs[:len(label.Hubs)-1]
		}
		return label, nil
	}
	f := &m.found[0]
	err := m.merge(f, s, ends)
	*scratch = memory.Resize(*scratch, len(f.hubs))
	for i, hub := range f.hubs {
		(*scratch)[i] = D(min(^f.flipped[hub], uint64(far[D]())))
	}
	return simd.Label[D]{Hubs: f.hubs, Distances: *scratch}, err
}
