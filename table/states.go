package table

import (
	"cmp"
	"context"

	"example.com/hoptable/bfs"
)

// In a graph or a puzzle there is nothing to choose about where a state lies. These
// shorthands take states, and locate them with the default options.

// States returns the states that have the given names. A name that the space
// lacks is an error that wraps [bfs.ErrState].
func (t *Table) States(names ...string) (states []bfs.State, err error) {
	states = make([]bfs.State, len(names))
	for i, name := range names {
		if states[i], err = t.space.Names.Parse(name); err != nil {
			return nil, err
		}
	}
	return states, nil
}

func (t *Table) places(ctx context.Context, states []bfs.State) ([]Place, error) {
	return t.Locate(ctx, states, LocateOptions{})
}

// pairPlaces locates the two sides of some pairs.
func (t *Table) pairPlaces(ctx context.Context, pairs []Pair) (sources, targets []Place, err error) {
	states := make([]bfs.State, 2*len(pairs))
	for i, p := range pairs {
		states[i], states[len(pairs)+i] = p.Source, p.Target
	}
	places, err := t.places(ctx, states)
	if err != nil {
		return nil, nil, err
	}
	return places[:len(pairs)], places[len(pairs):], nil
}

// lists locates the sources and the targets of a question.
func (t *Table) lists(ctx context.Context, sources, targets []bfs.State) ([]Place, *Targets, error) {
	from, err := t.places(ctx, sources)
	if err != nil {
		return nil, nil, err
	}
	to, err := t.places(ctx, targets)
	if err != nil {
		return nil, nil, err
	}
	ready, err := t.Targets(ctx, to)
	return from, ready, err
}

// Route returns the shortest paths of one pair. For a source that the table
// lacks, it searches only as far as they need.
func (t *Table) Route(ctx context.Context, source, target bfs.State) (*bfs.Route, error) {
	ends, err := t.places(ctx, []bfs.State{source, target})
	if err != nil {
		return nil, err
	}
	return t.route(ctx, ends[0], ends[1])
}

// Next is [Table.Step] for states.
func (t *Table) Next(ctx context.Context, source, target bfs.State) (next bfs.State, d bfs.Distance, err error) {
	start, errStart := t.space.Place(source)
	goal, errGoal := t.space.Place(target)
	if err := cmp.Or(t.check(), errStart, errGoal); err != nil {
		return source, bfs.Unreachable, err
	}
	return t.Step(ctx, start, goal)
}

// Near is [Targets.Near] for states.
func (t *Table) Near(
	ctx context.Context, sources []bfs.State, opts NearOptions, visit func(source bfs.State, near []bfs.Neighbor) error,
) error {
	from, to, err := t.lists(ctx, sources, opts.Targets)
	if err != nil {
		return err
	}
	opts.Targets = nil
	return to.Near(ctx, from, opts, func(i int, near []bfs.Neighbor) error { return visit(sources[i], near) })
}

// Centrality is [Targets.Centrality] for states, one source at a time. Nil targets mean all.
func (t *Table) Centrality(ctx context.Context, sources, targets []bfs.State, visit func(Centrality) error) error {
	from, to, err := t.lists(ctx, sources, targets)
	if err != nil {
		return err
	}
	return to.Centrality(ctx, from, func(_ int, batch []Centrality) (err error) {
		for i := 0; i < len(batch) && err == nil; i++ {
			err = visit(batch[i])
		}
		return err
	})
}

// A Matrix is [Targets] that take states as their sources.
type Matrix struct{ targets *Targets }

// Matrix returns the matrix with a column for each target. Nil means all states.
func (t *Table) Matrix(targets []bfs.State) (*Matrix, error) {
	_, to, err := t.lists(context.Background(), nil, targets)
	if err != nil {
		return nil, err
	}
	return &Matrix{to}, nil
}

// Rows is [Targets.Rows].
func (m *Matrix) Rows(ctx context.Context, sources []bfs.State, visit func(i int, row []bfs.Distance) error) error {
	from, err := m.targets.table.places(ctx, sources)
	if err != nil {
		return err
	}
	return m.targets.Rows(ctx, from, visit)
}

// RowsAlong is [Targets.RowsAlong].
func (m *Matrix) RowsAlong(
	ctx context.Context, sources []bfs.State, visit func(i int, row, along []bfs.Distance) error,
) error {
	from, err := m.targets.table.places(ctx, sources)
	if err != nil {
		return err
	}
	return m.targets.RowsAlong(ctx, from, visit)
}
