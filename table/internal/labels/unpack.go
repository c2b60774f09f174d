package labels

import (
	"slices"
	"sync"

	"example.com/hoptable/internal/graph"
	"example.com/hoptable/table/internal/labels/hierarchy"
)

// A hop is an arc of a path.
type hop struct {
	from, to int32
	upward   bool // the first node stores it
	isEdge   bool // it is known to be no shortcut
}

// lower returns the node that stores the arc, its side, and the other node.
func (h hop) lower(t *Table) (v int32, s side, head int32) {
	if h.upward {
		return h.from, from, h.to
	}
	return h.to, t.targets, h.from
}

// unpackAll returns the positions along two climbs that end at the same node.
func (t *Table) unpackAll(up, down []int32) (path []graph.Node, err error) {
	u := unpackers.Get().(*unpacker)
	defer u.release()
	for i := range up[1:] {
		u.hops = append(u.hops, hop{from: up[i], to: up[i+1], upward: true})
	}
	for i := range slices.Backward(down[1:]) {
		u.hops = append(u.hops, hop{from: down[i+1], to: down[i]})
	}
	for before := 0; len(u.hops) > before; {
		before = len(u.hops)
		if before >= t.outline.Nodes { // a shortest path has no node twice
			return nil, t.file.Named(errNoPath)
		}
		if err := u.split(t); err != nil {
			return nil, err
		}
	}
	path = append(make([]graph.Node, 0, len(u.hops)+1), graph.Node(up[0]))
	for _, h := range u.hops {
		path = append(path, graph.Node(h.to))
	}
	return path, nil
}

// An unpacker replaces the shortcuts of a path, all of them at a time. Their arcs lie all over
// memory, and when those are fetched in one go their cache misses overlap.
type unpacker struct {
	hops, next []hop
	stored     [][]hierarchy.Arc // for each hop that may be a shortcut, those of its lower node
	touched    int32             // only so that the loads of fetch are made
}

var unpackers = sync.Pool{New: func() any { return new(unpacker) }}

func (u *unpacker) release() {
	clear(u.stored[:cap(u.stored)]) // or it would keep evicted pages
	u.hops = u.hops[:0]
	unpackers.Put(u)
}

// split replaces each shortcut by the two arcs of its middle node.
func (u *unpacker) split(t *Table) error {
	if err := u.fetch(t); err != nil {
		return err
	}
	next, stored := u.next[:0], u.stored
	for _, h := range u.hops {
		middle := int32(hierarchy.NoMiddle)
		if !h.isEdge {
			_, _, head := h.lower(t)
			middle, stored = middleOf(stored[0], head), stored[1:]
		}
		if middle == hierarchy.NoMiddle {
			next = append(next, hop{from: h.from, to: h.to, isEdge: true})
		} else {
			next = append(next, hop{from: h.from, to: middle}, hop{from: middle, to: h.to, upward: true})
		}
	}
	u.hops, u.next = next, u.hops
	return nil
}

func (u *unpacker) fetch(t *Table) error {
	u.stored = u.stored[:0]
	for _, h := range u.hops {
		if h.isEdge {
			continue
		}
		v, s, _ := h.lower(t)
		arcs, err := t.storedArcs(s, v)
		if err != nil {
			return err
		}
		u.stored = append(u.stored, arcs)
	}
	for _, arcs := range u.stored {
		if len(arcs) > 0 {
			u.touched += arcs[0].Head
		}
	}
	return nil
}

// middleOf returns the middle node of the arc that leads to a head, or NoMiddle if it is an edge.
func middleOf(arcs []hierarchy.Arc, head int32) int32 {
	for _, arc := range arcs {
		if arc.Head == head {
			return arc.Middle
		}
	}
	return hierarchy.NoMiddle
}
