package labels

import (
	"slices"

	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/memory"
	"example.com/hoptable/internal/simd"
)

// A meeting finds distances in a partial table between one place, its anchor, and any number
// of others. It merges the anchor's labels, and holds those of another place against them one
// by one, which is quicker than to merge them too.
//
// It is the scratch space of one job. The nodes of its ends are positions.
type meeting struct {
	*Table
	anchor, other upwardSearch
	otherSide     side
	topHubs       hubDistances // of the anchor
	toTop         hubDistances // its distances to the top nodes that were asked about
	local         hubSet       // its other hubs, once they are merged
	merged        bool         // local has them
	origin        *origin      // that is the anchor, if it is kept for more questions

	access simd.Label[uint64]   // for accessOf
	fresh  []uint32             // for probeTop
	labels []simd.Label[uint64] // for topLabels
	_      [64]byte             // keeps jobs off each other's cache lines
}

// meeting returns one for the caller to release.
func (t *Table) meeting() *meeting {
	if m, ok := t.meetings.Get().(*meeting); ok {
		return m
	}
	m, n := &meeting{Table: t}, len(t.topNodes)
	m.anchor.access, m.other.access = newHubDistances(n), newHubDistances(n)
	m.topHubs, m.toTop = newHubDistances(n), newHubDistances(n)
	return m
}

func (m *meeting) release() { m.meetings.Put(m) }

// topLabel returns the label of the top node that has an index.
func (t *Table) topLabel(s side, index uint32) (hubs []uint32, distances []uint64, err error) {
	p, err := t.topStore.pageAt(s, int32(index))
	if err != nil {
		return nil, nil, err
	}
	hubs, distances = p.Content.list(t.top.within(int32(index)))
	return hubs, distances, nil
}

// setAnchor makes a place the source of the questions to come, or with t.targets their target.
func (m *meeting) setAnchor(s side, ends []graph.End) error {
	m.origin, m.merged = nil, false
	if err := m.anchor.run(m.store, s, ends); err != nil {
		return err
	}
	return m.mergeTop(s, m.accessOf(&m.anchor))
}

// accessOf returns the access nodes that a search found, valid until the next call.
func (m *meeting) accessOf(u *upwardSearch) simd.Label[uint64] {
	m.access.Hubs, m.access.Distances = m.access.Hubs[:0], m.access.Distances[:0]
	u.access.appendTo(&m.access)
	return m.access
}

// mergeTop merges the labels of the anchor's access nodes.
func (m *meeting) mergeTop(s side, access simd.Label[uint64]) error {
	m.origin, m.otherSide = nil, s.opposite(m.sides)
	labels, err := m.topLabels(s, access.Hubs)
	m.topHubs.clear()
	m.toTop.clear()
	for i := range labels {
		// An earlier label may have a shorter path to this one's node.
		if d := access.Distances[i]; d <= m.topHubs.byIndex[access.Hubs[i]] {
			m.topHubs.merge(labels[i].Hubs, labels[i].Distances, d)
		}
	}
	return err
}

// topLabels returns the labels of some top nodes, valid until the next call. It starts to
// load them all, so that their cache misses overlap.
func (m *meeting) topLabels(s side, indexes []uint32) (_ []simd.Label[uint64], err error) {
	m.labels = memory.Resize(m.labels, len(indexes))
	for i, index := range indexes {
		l := &m.labels[i]
		if l.Hubs, l.Distances, err = m.topLabel(s, index); err != nil {
			return nil, err
		}
	}
	simd.Warm(m.labels)
	return m.labels, nil
}

// probeTop returns the distance between the anchor and another place through its access nodes, or far.
// The nodes along a path have mostly the same, so it remembers the distance to each.
func (m *meeting) probeTop(access simd.Label[uint64]) (uint64, error) {
	m.fresh = slices.DeleteFunc(append(m.fresh[:0], access.Hubs...), m.toTop.has)
	labels, err := m.topLabels(m.otherSide, m.fresh)
	for i, label := range labels {
		m.toTop.add(m.fresh[i], m.topHubs.probe(label.Hubs, label.Distances))
	}
	return m.toTop.probe(access.Hubs, access.Distances), err
}

// meetAtTop returns the distance between two places through their access nodes, or far.
func (m *meeting) meetAtTop(leaving, arriving simd.Label[uint64]) (uint64, error) {
	if err := m.mergeTop(from, leaving); err != nil {
		return 0, err
	}
	return m.probeTop(arriving)
}

// localHubs returns the hubs of the anchor that are below the top.
func (m *meeting) localHubs() *hubSet {
	if !m.merged {
		m.local.clear()
		m.local.merge(m.anchor.nodes, m.anchor.distances, 0)
		for _, l := range m.anchor.labels {
			if m.local.distance(l.node) < l.distance { // an earlier label has a shorter path to it
				continue
			}
			hubs, distances := l.localHubs(m.main)
			m.local.merge(hubs, distances, l.distance)
		}
		m.merged = true
	}
	return &m.local
}

// throughTop returns the distance between the anchor and a top node, or far.
func (m *meeting) throughTop(index uint32) (uint64, error) {
	hubs, distances, err := m.topLabel(m.otherSide, index)
	return m.topHubs.probe(hubs, distances), err
}

// distance returns the distance between the anchor and another place, or far.
func (m *meeting) distance(ends []graph.End) (uint64, error) {
	if err := m.other.run(m.store, m.otherSide, ends); err != nil {
		return 0, err
	}
	best, err := m.probeTop(m.accessOf(&m.other))
	if err != nil || !m.anchor.regions.overlap(&m.other.regions) {
		return best, err
	}
	local := m.localHubs()
	best = min(best, local.probe(m.other.nodes, m.other.distances))
	for _, l := range m.other.labels {
		best = min(best, local.probe(l.localHubs(m.main))+l.distance)
	}
	return best, nil
}

// trip returns the distance between two places, or far.
func (m *meeting) trip(source, target []graph.End) (uint64, error) {
	if err := m.setAnchor(from, source); err != nil {
		return 0, err
	}
	return m.distance(target)
}

// weightOf returns a distance as a weight, where absent and above stand for no path.
func weightOf[D distance](d, absent D) graph.Weight {
	if d >= absent {
		return graph.Unreachable
	}
	return graph.Weight(d)
}
