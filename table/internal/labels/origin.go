package labels

import (
	"example.com/hoptable/internal/graph"
	"example.com/hoptable/table/internal/container"
)

// An origin is a source that is asked about one node after another, as along a route. It
// holds no scratch space, so it needs no closing. But the merger that it used last is
// nearly always the next that it gets, and still has its label.
type origin struct {
	table   *Table
	ends    []graph.End
	longest graph.Weight // of its distances, unless the table is damaged
}

// From merges the label of a place once for all its targets.
func (t *Table) From(source []graph.End) container.Weigher {
	if !t.partial && len(source) == 1 {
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
	m := t.merger()
	defer m.release()
	if err := o.load(m); err != nil {
		return graph.Unreachable, err
	}
	arrive := arriveAt[uint32]
	if t.wide {
		arrive = arriveAt[uint64]
	}
	d, err := arrive(m, position)
	if err != nil {
		return graph.Unreachable, err
	}
	return t.atMost(o.longest, d)
}

// load merges the origin's label, unless m still has it.
func (o *origin) load(m *merger) error {
	if m.found[0].origin == o {
		return nil
	}
	located, err := m.positions(&graph.Places{Ends: o.ends})
	if err != nil {
		return err
	}
	f, err := m.merge(from, located.Ends)
	if err != nil {
		return err
	}
	f.origin = o
	return nil
}

// arriveAt returns the distance to a node from the source that was merged last.
func arriveAt[D distance](m *merger, position int32) (graph.Weight, error) {
	leaving, arriving := &m.found[0], &m.found[1]
	if err := climb[D](m, arriving, m.targets, []graph.End{{Node: graph.Node(position)}}); err != nil {
		return graph.Unreachable, err
	}
	return probeAll[D](m, leaving, arriving)
}
