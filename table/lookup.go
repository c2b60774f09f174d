package table

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"unsafe"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/graph"
	"example.com/hoptable/table/internal/container"
)

// A Pair asks for the distance from Source to Target.
type Pair struct{ Source, Target bfs.State }

// Between returns the distance between two states given by name. It is in the
// units of the costs, and +Inf if there is no way.
func (t *Table) Between(ctx context.Context, source, target string) (float64, error) {
	states, err := t.States(source, target)
	if err != nil {
		return 0, err
	}
	d, err := t.distance(ctx, Pair{states[0], states[1]})
	return t.Space().Float(d), err
}

// Distance returns the distance from source to target, or [bfs.Unreachable]. A state
// outside the space is an error that wraps [bfs.ErrState]. So is a number that is a
// node's name but not its state: see [bfs.State] and [Table.Between].
//
// It does not allocate for a stored source that is a node, once the cache has its pages
// or is full.
func (t *Table) Distance(source, target bfs.State) (bfs.Distance, error) {
	return t.distance(context.Background(), Pair{source, target})
}

func (t *Table) distance(ctx context.Context, p Pair) (bfs.Distance, error) {
	w, err := t.weight(ctx, p)
	if err != nil {
		return bfs.Unreachable, t.space.Explain(err)
	}
	d, _ := t.space.Units.Split(w)
	return d, nil
}

func (t *Table) weight(ctx context.Context, p Pair) (graph.Weight, error) {
	if err := t.check(p.Source, p.Target); err != nil {
		return 0, err
	}
	if t.space.Sites != nil {
		out := make([]graph.Weight, 1)
		_, err := t.lookUpPlaces(ctx, []Pair{p}, out)
		return out[0], err
	}
	source, target := graph.Node(p.Source-t.first), graph.Node(p.Target-t.first)
	if t.stored != nil {
		if w, err := t.stored.Distance(ctx, source, target); err != nil || w != container.Missing {
			return w, err
		}
	}
	if err := t.mayFallBack(p.Source); err != nil {
		return 0, err
	}
	return t.live.Distance(ctx, source, target)
}

// mayFallBack returns nil if a source that is not stored may be searched.
func (t *Table) mayFallBack(source bfs.State) error {
	if t.opts.NoFallback {
		return t.named(fmt.Errorf("%w: %s", ErrNotStored, t.space.Name(source)))
	}
	return nil
}

// Lookup sets out[i] to the distance of pairs[i], and returns how many of the
// answers came from live searches. It panics if out is shorter than pairs.
// After an error, out means nothing.
//
// It does not allocate once a cache that holds the whole table is warm. Large
// batches pay: a source that the table lacks is searched once for all its pairs,
// and a table larger than its cache is read in the order of its pages.
func (t *Table) Lookup(ctx context.Context, pairs []Pair, out []bfs.Distance) (live int, err error) {
	return t.LookupAlong(ctx, pairs, out, nil)
}

// LookupAlong is [Table.Lookup] that also sets along[i] to the second measure, unless
// along is nil.
func (t *Table) LookupAlong(ctx context.Context, pairs []Pair, out, along []bfs.Distance) (live int, err error) {
	if err := t.check(); err != nil {
		return 0, err
	}
	lookUp, most := t.lookUpNodes, 1<<30 // so that a place in the batch fits 32 bits
	if t.space.Sites != nil {
		lookUp, most = t.lookUpPlaces, t.TripBatch()
	}
	out = out[:len(pairs):len(out)]
	for done := 0; done < len(pairs); done += most {
		n := min(len(pairs)-done, most)
		searched, err := lookUp(ctx, pairs[done:][:n], out[done:][:n])
		if err != nil {
			return 0, t.space.Explain(err)
		}
		live += searched
	}
	if !t.split(out, along) {
		return live, nil
	}
	sources, targets, err := t.pairPlaces(ctx, pairs)
	if err != nil {
		return 0, err
	}
	return live, t.walkAlong(ctx, sources, targets, along)
}

// lookUpPlaces finds the weights of pairs whose states are not simply nodes.
func (t *Table) lookUpPlaces(ctx context.Context, pairs []Pair, out []graph.Weight) (live int, err error) {
	sources, targets, err := t.pairPlaces(ctx, pairs)
	if err != nil {
		return 0, err
	}
	return t.tripWeights(ctx, sources, targets, out)
}

// lookUpNodes finds the weights of pairs whose states are nodes.
func (t *Table) lookUpNodes(ctx context.Context, pairs []Pair, out []graph.Weight) (live int, err error) {
	missing, found := pairs, out
	if t.stored != nil {
		live, err = t.stored.Lookup(ctx, t.forLayouts(pairs), out)
		switch {
		case errors.Is(err, container.ErrOutside):
			return 0, t.checkPairs(pairs)
		case err != nil || live == 0:
			return 0, err
		case live < len(pairs):
			missing, found = make([]Pair, 0, live), make([]graph.Weight, live)
			for i, w := range out {
				if w == container.Missing {
					missing = append(missing, pairs[i])
				}
			}
		}
	}
	if err := t.checkPairs(missing); err != nil {
		return 0, err
	}
	if err := t.mayFallBack(missing[0].Source); err != nil {
		return 0, err
	}
	if _, err := t.live.Lookup(ctx, t.forLayouts(missing), found); err != nil {
		return 0, err
	}
	for at := 0; len(missing) < len(pairs) && len(found) > 0; found = found[1:] {
		at += slices.Index(out[at:], container.Missing)
		out[at] = found[0]
	}
	return len(missing), nil
}

func (t *Table) checkPairs(pairs []Pair) error {
	lo, hi := t.space.Names.Bounds()
	for _, p := range pairs {
		if min(p.Source, p.Target) < lo || max(p.Source, p.Target) > hi {
			return t.space.Check(p.Source, p.Target)
		}
	}
	return nil
}

// forLayouts gives pairs the type that layouts know them by, without a copy.
func (t *Table) forLayouts(pairs []Pair) container.Pairs {
	list := unsafe.Slice((*[2]int64)(unsafe.Pointer(unsafe.SliceData(pairs))), len(pairs))
	return container.Pairs{List: list, First: int64(t.first)}
}
