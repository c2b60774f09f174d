package labels

import (
	"example.com/hoptable/internal/graph"
	"example.com/hoptable/table/internal/container"
)

// An origin is a source that is asked about one node after another, as along a route. It
// holds no scratch space, so it needs no closing. But the meeting that it used last is
// nearly always the next that it gets, and still has it for its anchor.
type origin struct {
	table   *Table
	ends    []graph.End
	longest graph.Weight // of its distances, unless the table is damaged
}

// From merges the labels of a place once for all its targets.
func (t *Table) From(source []graph.End) container.Weigher {
	if !t.partial {
		return container.FromByPairs(t, source)
	}
	return (&origin{t, source, t.longestFrom(source)}).distance
}

func (o *origin) distance(target graph.Node) (graph.Weight, error) {
	t := o.table
	if t.outside(target, target) {
		return graph.Unreachable, container.ErrOutside
	}
	position, err := t.file.Numbering.Position(target)
	if err != nil {
		return graph.Unreachable, err
	}
	m := t.meeting()
	defer m.release()
	if err := o.anchor(m); err != nil {
		return graph.Unreachable, err
	}
	d, err := m.distance([]graph.End{{Node: graph.Node(position)}})
	if err != nil {
		return graph.Unreachable, err
	}
	return t.atMost(o.longest, weightOf(d, far[uint64]()))
}

// anchor makes the origin the anchor of a meeting, unless it still is.
func (o *origin) anchor(m *meeting) error {
	if m.origin == o {
		return nil
	}
	ends, err := m.positions(o.ends)
	if err != nil {
		return err
	}
	if err := m.setAnchor(from, ends); err != nil {
		return err
	}
	m.origin = o
	return nil
}
