package live

import (
	"context"

	"example.com/hoptable/internal/band"
	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/memory"
	"example.com/hoptable/table/internal/container"
)

// columns are targets by position.
type columns struct {
	*Table
	targets *graph.Places
}

// Columns search the whole graph from each source, unless there are only a few targets,
// which may all be close.
func (t *Table) Columns(ctx context.Context, targets *graph.Places) (container.Columns, error) {
	if targets != nil && (t.Whole() != nil || targets.Len() < min(t.outline.Nodes>>10, 16)) {
		return container.ColumnsByTrips{Layout: t, Targets: targets}, nil
	}
	if err := t.renumber(ctx); err != nil {
		return nil, err
	}
	return &columns{t, t.byPosition(targets)}, nil
}

func (c *columns) Rows(ctx context.Context, sources *graph.Places, visit container.RowVisitor) error {
	t, from, to := c.Table, c.byPosition(sources), c.targets
	requests := make([]request, from.Len())
	for i := range requests {
		requests[i] = newRequest(int32(firstNode(from.At(i))), i)
	}
	if !t.outline.Weighted && from.Plain() && to.Plain() {
		return t.searchGroups(ctx, requests, func(s *sweeper, g group) error { return s.bandRows(ctx, g, to, visit) })
	}
	return t.searchGroups(ctx, requests, func(s *sweeper, g group) error {
		s.row = memory.Resize(s.row, to.Len())
		for _, r := range g.requests {
			weights, err := s.from(ctx, from.At(r.index())...)
			if err != nil {
				return err
			}
			for j := range s.row {
				s.row[j] = graph.Nearest(to.At(j), weights)
			}
			if err := visit(r.index(), s.row); err != nil {
				return err
			}
		}
		return nil
	})
}

// byPosition returns places with positions for nodes. Nil stands for all nodes.
func (t *Table) byPosition(places *graph.Places) *graph.Places {
	moved := new(graph.Places)
	if places == nil {
		moved.Ends, moved.Last = make([]graph.End, 0, t.outline.Nodes), make([]int32, 0, t.outline.Nodes)
		for v := range graph.Node(t.outline.Nodes) {
			moved.Add(graph.End{Node: graph.Node(t.positions.Position(v))})
		}
		return moved
	}
	moved.Ends, moved.Last = make([]graph.End, len(places.Ends)), places.Last
	for i, e := range places.Ends {
		moved.Ends[i] = graph.End{Node: graph.Node(t.positions.Position(e.Node)), Offset: e.Offset}
	}
	return moved
}

func (s *sweeper) bandRows(ctx context.Context, g group, targets *graph.Places, visit container.RowVisitor) error {
	b, err := s.bands.Sweep(ctx, g.sources)
	if err != nil {
		return err
	}
	columns := make([]band.Column, targets.Len())
	for i, e := range targets.Ends {
		columns[i] = b.Columns[e.Node]
	}
	b.Columns = columns
	return s.transposer.Rows(ctx, b, g.lanes(), visit)
}
