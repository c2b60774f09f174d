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

// A Matrix is a list of targets, made ready once for the rows of any number of sources.
// It is safe for concurrent use.
type Matrix struct {
	table   *Table
	targets *space.Targets // nil if they are all the nodes
	spare   sync.Pool      // of rows

	mu      sync.Mutex
	columns map[container.Layout]container.Columns
}

// Matrix returns the matrix with a column for each target. Nil means all states.
func (t *Table) Matrix(targets []bfs.State) (*Matrix, error) {
	if err := t.check(targets...); err != nil {
		return nil, err
	}
	located, err := t.space.Targets(targets)
	if err != nil {
		return nil, err
	}
	m := &Matrix{table: t, targets: located, columns: map[container.Layout]container.Columns{}}
	m.spare.New = func() any { return new([]bfs.Distance) }
	return m, nil
}

// width returns the length of a row.
func (m *Matrix) width() int {
	if m.targets == nil {
		return m.table.space.Names.Len()
	}
	return m.targets.Len()
}

// columnsOf lets a layout gather the targets, once.
func (m *Matrix) columnsOf(ctx context.Context, l container.Layout) (container.Columns, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.columns[l] == nil {
		columns, err := l.Columns(ctx, m.targets.ForLayouts())
		if err != nil {
			return nil, err
		}
		m.columns[l] = columns
	}
	return m.columns[l], nil
}

// Rows calls visit once for each i with the distances from sources[i] to the targets.
// The calls come in the order that is cheapest to read and from several goroutines at
// once; row is valid until visit returns. Sources that the table lacks are searched live.
// For the others, the cost follows the number of cells asked for.
func (m *Matrix) Rows(ctx context.Context, sources []bfs.State, visit func(i int, row []bfs.Distance) error) error {
	return m.weights(ctx, sources, func(i int, row []graph.Weight) error {
		m.table.space.Units.SplitAll(row, nil)
		return visit(i, row)
	})
}

// RowsAlong is [Matrix.Rows] with the second measure too, which is 0 in a space without one.
func (m *Matrix) RowsAlong(ctx context.Context, sources []bfs.State, visit func(i int, row, along []bfs.Distance) error) error {
	t := m.table
	return m.weights(ctx, sources, func(i int, row []graph.Weight) error {
		along := m.spare.Get().(*[]bfs.Distance)
		defer m.spare.Put(along)
		*along = memory.Resize(*along, len(row))
		t.space.Units.SplitAll(row, *along)
		if t.space.Units.Apart() {
			if err := t.space.SearchAlong(ctx, sources[i], m.targets, *along); err != nil {
				return err
			}
		}
		return visit(i, row, *along)
	})
}

// weights visits rows as the layouts have them, with both measures in one number.
func (m *Matrix) weights(ctx context.Context, sources []bfs.State, visit container.RowVisitor) error {
	t := m.table
	if err := t.check(sources...); err != nil {
		return err
	}
	shares, err := t.share(sources)
	for i := 0; i < len(shares) && err == nil; i++ {
		if len(shares[i].sources) > 0 {
			err = m.weightsOf(ctx, shares[i], visit)
		}
	}
	return t.space.Explain(err)
}

func (m *Matrix) weightsOf(ctx context.Context, s share, visit container.RowVisitor) error {
	from, vicinities, err := m.table.locate(ctx, s.sources, graph.Forward)
	if err != nil {
		return err
	}
	columns, err := m.columnsOf(ctx, s.layout)
	if err != nil {
		return err
	}
	return columns.Rows(ctx, from, func(i int, row []graph.Weight) error {
		if vicinities != nil && m.targets.Adjoin(vicinities[i]) {
			if err := m.targets.ShortenFrom(s.sources[i], row); err != nil {
				return err
			}
		}
		return visit(s.indexes[i], row)
	})
}
