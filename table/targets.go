package table

import (
	"context"
	"sync"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/memory"
	"example.com/hoptable/internal/space"
	"example.com/hoptable/table/internal/container"
)

// Targets are a list of places, made ready once for questions from any number of sources:
// [Targets.Rows] of a matrix, [Targets.Near], [Targets.Reach] and [Targets.Centrality]. In
// each, a place that is listed twice counts twice. They are safe for concurrent use.
type Targets struct {
	table *Table
	list  *space.Targets // nil if they are all the nodes
	all   bool           // they are all states, in rising order
	spare sync.Pool      // of rows

	mu      sync.Mutex
	columns map[container.Layout]container.Columns
}

// Targets makes some places ready. Nil means all states.
func (t *Table) Targets(ctx context.Context, places []Place) (*Targets, error) {
	if err := t.check(); err != nil {
		return nil, err
	}
	list, err := t.space.Targets(ctx, t.opts.Jobs, places)
	if err != nil {
		return nil, err
	}
	g := &Targets{table: t, list: list, all: places == nil, columns: map[container.Layout]container.Columns{}}
	g.spare.New = func() any { return new([]bfs.Distance) }
	return g, nil
}

// Len returns how many targets there are, which is the length of a row.
func (g *Targets) Len() int {
	if g.list == nil {
		return g.table.space.Names.Len()
	}
	return len(g.list.Places)
}

// State returns that of the target with an index.
func (g *Targets) State(index int) bfs.State {
	if g.list == nil {
		return g.table.first + bfs.State(index)
	}
	return g.list.Places[index].State()
}

// columnsOf lets a layout gather the targets, once.
func (g *Targets) columnsOf(ctx context.Context, l container.Layout) (container.Columns, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.columns[l] == nil {
		columns, err := l.Columns(ctx, g.list.ForLayouts())
		if err != nil {
			return nil, err
		}
		g.columns[l] = columns
	}
	return g.columns[l], nil
}

// Rows calls visit once for each i with the distances from sources[i] to the targets.
// The calls come in the order that is cheapest to read and from several goroutines at
// once; row is valid until visit returns. Sources that the table lacks are searched live.
// For the others, the cost follows the number of cells asked for.
func (g *Targets) Rows(ctx context.Context, sources []Place, visit func(i int, row []bfs.Distance) error) error {
	return g.weights(ctx, sources, firstMeasure, func(i int, row []graph.Weight) error {
		g.table.space.Units.SplitAll(row, nil)
		return visit(i, row)
	})
}

// RowsAlong is [Targets.Rows] with the second measure too, which is 0 in a space without one.
func (g *Targets) RowsAlong(
	ctx context.Context, sources []Place, visit func(i int, row, along []bfs.Distance) error,
) error {
	s := g.table.space
	return g.weights(ctx, sources, bothMeasures, func(i int, row []graph.Weight) error {
		along := g.spare.Get().(*[]bfs.Distance)
		defer g.spare.Put(along)
		*along = memory.Resize(*along, len(row))
		s.Units.SplitAll(row, *along)
		if s.Units.Apart() {
			if err := s.SearchAlong(ctx, sources[i], g.list, *along); err != nil {
				return err
			}
		}
		return visit(i, row, *along)
	})
}

// measures say which of the two in a weight must be right.
type measures bool

const firstMeasure, bothMeasures measures = false, true

// weights visits rows as the layouts have them, with both measures in one number.
func (g *Targets) weights(ctx context.Context, sources []Place, wanted measures, visit container.RowVisitor) error {
	t := g.table
	groups, err := t.divide(sources)
	for i := 0; i < len(groups) && err == nil; i++ {
		err = g.weightsOf(ctx, groups[i], wanted, visit)
	}
	return t.space.Explain(err)
}

func (g *Targets) weightsOf(ctx context.Context, sources group, wanted measures, visit container.RowVisitor) error {
	from, _, err := g.table.space.Join(ctx, g.table.opts.Jobs, sources.places, nil)
	if err != nil {
		return err
	}
	columns, err := g.columnsOf(ctx, sources.layout)
	if err != nil {
		return err
	}
	rows := columns.Rows
	if quicker, ok := columns.(container.FirstRower); ok && wanted == firstMeasure {
		rows = quicker.FirstRows
	}
	return rows(ctx, &from.Ends, func(i int, row []graph.Weight) error {
		if from.Vicinities != nil {
			if err := g.list.Shorten(from.Places[i], from.Vicinities[i], row); err != nil {
				return err
			}
		}
		return visit(sources.index(i), row)
	})
}
