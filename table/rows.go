package table

import (
	"cmp"
	"context"

	"example.com/hoptable/bfs"
	"example.com/hoptable/table/internal/container"
)

// Rows calls visit once for each i with the distances from sources[i] to the
// targets. The calls come in the order that is cheapest to read and from
// several goroutines at once; row is valid until visit returns. Sources that
// the table lacks are searched live. For the others, the cost follows the
// number of cells asked for.
func (t *Table) Rows(ctx context.Context, sources, targets []bfs.State, visit func(i int, row []bfs.Distance) error) error {
	if targets == nil {
		targets = []bfs.State{}
	}
	if err := cmp.Or(t.checkOpen(), checkStates(t.space, sources), checkStates(t.space, targets)); err != nil {
		return err
	}
	return t.rows(ctx, sources, targets, visit)
}

func checkStates(space *bfs.Space, states []bfs.State) error {
	for _, x := range states {
		if !space.Contains(x) {
			return space.Check(x)
		}
	}
	return nil
}

// rows is Rows for states that are in the space, where nil targets mean all.
func (t *Table) rows(ctx context.Context, sources, targets []bfs.State, visit container.RowVisitor) error {
	type share struct {
		layout  layout
		sources []bfs.State
		places  []int
	}
	stored, live := &share{layout: t.stored}, &share{layout: t.live}
	for i, source := range sources {
		s := stored
		if !t.Has(source) {
			if err := t.mayFallBack(container.Pair{Source: source, Target: source}); err != nil {
				return err
			}
			s = live
		}
		s.sources, s.places = append(s.sources, source), append(s.places, i)
	}
	for _, s := range []*share{stored, live} {
		if len(s.sources) == 0 {
			continue
		}
		if err := s.layout.Rows(ctx, s.sources, targets, func(i int, row []bfs.Distance) error { return visit(s.places[i], row) }); err != nil {
			return err
		}
	}
	return nil
}
