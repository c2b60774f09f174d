package labels

import (
	"cmp"
	"slices"

	"example.com/hoptable/internal/graph"
	"example.com/hoptable/table/internal/container"
	"example.com/hoptable/table/internal/labels/hierarchy"
)

var errNoPath = container.Damaged("its shortcuts do not match its labels")

// Unpacks reports whether the table has the shortcuts that Unpack needs.
func (t *Table) Unpacks() bool { return t.shortcutSection.Pages() > 0 }

// Unpack returns the nodes of a shortest path between two places, or nil if there is none.
//
// The labels guide it through the contraction hierarchy. From the source it climbs upward
// arcs that keep to a shortest path, and through the core, until no arc does. From that
// summit the path can only go down, so a climb from the target arrives there too. Each
// shortcut is then replaced by the two arcs of its middle node, until only edges are left.
func (t *Table) Unpack(source, target []graph.End) ([]graph.Node, error) {
	starts, err1 := t.positions(source)
	goals, err2 := t.positions(target)
	numbering, err3 := t.file.Numbering.Whole()
	if err := cmp.Or(err1, err2, err3); err != nil {
		return nil, err
	}
	m := t.meeting()
	defer m.release()
	up, err := m.climb(from, starts, goals)
	if up == nil {
		return nil, err
	}
	summit := up[len(up)-1]
	down, err := m.climb(t.targets, goals, []graph.End{{Node: graph.Node(summit)}})
	if err != nil {
		return nil, err
	}
	if down == nil || down[len(down)-1] != summit {
		return nil, t.file.Named(errNoPath)
	}
	path, err := t.unpackAll(up, down)
	for i, position := range path {
		path[i] = numbering.Node(int32(position))
	}
	return path, err
}

// climb returns the nodes of upward arcs from a place, as far as those keep to a shortest
// path between it and a goal. It returns nil if there is no path.
func (m *meeting) climb(s side, ends, goal []graph.End) (nodes []int32, err error) {
	if err := m.setAnchor(s.opposite(m.sides), goal); err != nil {
		return nil, err
	}
	var at graph.End // its offset is the distance that is left
	shortest := far[uint64]()
	for _, e := range ends {
		left, err := m.distanceOf(int32(e.Node))
		if err != nil {
			return nil, err
		}
		if total := left + uint64(e.Offset); total < shortest {
			at, shortest = graph.End{Node: e.Node, Offset: graph.Weight(left)}, total
		}
	}
	for found := shortest < far[uint64](); found; {
		nodes = append(nodes, int32(at.Node))
		if len(nodes) > m.outline.Nodes {
			return nil, m.file.Named(errNoPath)
		}
		if at, found, err = m.step(s, at); err != nil {
			return nil, err
		}
	}
	return nodes, nil
}

// step takes the first upward arc that keeps to a shortest path, if there is one.
func (m *meeting) step(s side, at graph.End) (next graph.End, found bool, err error) {
	arcs, err := m.upwardArcs(s, int32(at.Node))
	for _, arc := range arcs {
		if arc.Weight == 0 || arc.Weight > at.Offset {
			continue
		}
		left, err := m.distanceOf(arc.Head)
		if err != nil {
			return at, false, err
		}
		if left == uint64(at.Offset-arc.Weight) {
			return graph.End{Node: graph.Node(arc.Head), Offset: graph.Weight(left)}, true, nil
		}
	}
	return at, false, err
}

// distanceOf returns the distance between the anchor and a position, or far.
func (m *meeting) distanceOf(position int32) (uint64, error) {
	if index, isTop := slices.BinarySearch(m.topNodes, position); isTop {
		return m.throughTop(uint32(index))
	}
	return m.distance([]graph.End{{Node: graph.Node(position)}})
}

// upwardArcs returns the heads and weights of a node's arcs, wherever they are stored.
func (t *Table) upwardArcs(s side, v int32) ([]hierarchy.Arc, error) {
	if _, isTop := slices.BinarySearch(t.topNodes, v); isTop { // which needs no page to tell
		return t.storedArcs(s, v)
	}
	held, err := t.store.pageAt(s, v)
	if err != nil {
		return nil, err
	}
	p, within := &held.Content, t.main.within(v)
	hubs, distances := p.list(within)
	if p.starts[within]&hasArcs != 0 {
		arcs := make([]hierarchy.Arc, len(hubs))
		for i, head := range hubs {
			arcs[i] = hierarchy.Arc{Head: int32(head), Weight: graph.Weight(distances[i])}
		}
		return arcs, nil
	}
	arcs, err := t.storedArcs(s, v)
	arcs = slices.Clone(arcs)
	for i, arc := range arcs {
		if k := slices.Index(hubs, t.hubAt(arc.Head)); k >= 0 && arc.Weight == 0 {
			arcs[i].Weight = graph.Weight(distances[k])
		}
	}
	return arcs, err
}

// hubAt returns the number by which a local label knows a position.
func (t *Table) hubAt(position int32) uint32 {
	if index, isTop := slices.BinarySearch(t.topNodes, position); isTop {
		return uint32(t.main.nodes + index)
	}
	return uint32(position)
}
