package table

import (
	"context"
	"fmt"

	"example.com/hoptable/bfs"
	"example.com/hoptable/table/internal/container"
)

// A Pair asks for the distance from Source to Target.
type Pair struct{ Source, Target bfs.State }

// States returns the states that have the given names. A name that the space
// lacks is an error that wraps [bfs.ErrState].
func (t *Table) States(names ...string) (states []bfs.State, err error) {
	states = make([]bfs.State, len(names))
	for i, name := range names {
		if states[i], err = t.space.State(name); err != nil {
			return nil, err
		}
	}
	return states, nil
}

// Between returns the distance between two states given by name. It is in the
// units of the costs, and +Inf if there is no way.
func (t *Table) Between(ctx context.Context, source, target string) (float64, error) {
	states, err := t.States(source, target)
	if err != nil {
		return 0, err
	}
	d, err := t.distance(ctx, states[0], states[1])
	return t.space.Float(d), err
}

// Distance returns the distance from source to target, or [bfs.Unreachable].
// A state outside the space is an error that wraps [bfs.ErrState]. The states of
// a graph are not its names: see [Table.Between].
//
// It does not allocate for a stored source, once the cache has its pages or is full.
func (t *Table) Distance(source, target bfs.State) (bfs.Distance, error) {
	return t.distance(context.Background(), source, target)
}

func (t *Table) distance(ctx context.Context, source, target bfs.State) (d bfs.Distance, err error) {
	p := container.Pair{Source: source, Target: target}
	if err := t.checkOpen(); err != nil {
		return bfs.Unreachable, err
	}
	if t.stored != nil {
		if d, err = t.stored.Distance(ctx, p); err != nil || d != container.Missing {
			return d, err
		}
	}
	if err := t.mayFallBack(p); err != nil {
		return bfs.Unreachable, err
	}
	return t.live.Distance(ctx, p)
}

// mayFallBack returns nil if a pair whose source is not stored may be searched.
func (t *Table) mayFallBack(p container.Pair) error {
	if err := p.Check(t.space); err != nil || !t.opts.NoFallback {
		return err
	}
	return t.named(fmt.Errorf("%w: %s", ErrNotStored, t.space.Name(p.Source)))
}

// Lookup sets out[i] to the distance of pairs[i], and returns how many of the
// answers came from live searches. It panics if out is shorter than pairs.
// After an error, out means nothing.
//
// It does not allocate once a cache that holds the whole table is warm. Large
// batches pay: a source that the table lacks is searched once for all its pairs,
// and a table larger than its cache is read in the order of its pages.
func (t *Table) Lookup(ctx context.Context, pairs []Pair, out []bfs.Distance) (live int, err error) {
	const maxBatch = 1 << 30 // so that a place in the batch fits 32 bits
	if err := t.checkOpen(); err != nil {
		return 0, err
	}
	for out = out[:len(pairs):len(out)]; len(pairs) > 0; {
		n := min(len(pairs), maxBatch)
		absent := n
		if t.stored != nil {
			absent, err = t.stored.Lookup(ctx, forLayouts(pairs[:n]), out[:n])
		}
		if err == nil && absent > 0 {
			err = t.fallBack(ctx, forLayouts(pairs[:n]), out[:n], absent)
		}
		if err != nil {
			return 0, err
		}
		live, pairs, out = live+absent, pairs[n:], out[n:]
	}
	return live, nil
}

// fallBack fills in the n answers that are missing.
func (t *Table) fallBack(ctx context.Context, pairs []container.Pair, out []bfs.Distance, n int) error {
	missing, found := pairs, out
	if n < len(pairs) {
		missing, found = make([]container.Pair, 0, n), make([]bfs.Distance, n)
		for i, d := range out {
			if d == container.Missing {
				missing = append(missing, pairs[i])
			}
		}
	}
	for _, p := range missing {
		if err := t.mayFallBack(p); err != nil {
			return err
		}
	}
	if _, err := t.live.Lookup(ctx, missing, found); err != nil {
		return err
	}
	for i, d := range out {
		if d == container.Missing {
			out[i], found = found[0], found[1:]
		}
	}
	return nil
}
