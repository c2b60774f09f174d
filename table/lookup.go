package table

import (
	"cmp"
	"context"

	"example.com/hoptable/bfs"
)

// A Pair asks for the distance from Source to Target.
type Pair struct{ Source, Target bfs.State }

// missing marks, for a while, an answer whose source is not stored.
const missing bfs.Distance = -2

// Distance returns the distance from source to target, or [bfs.Unreachable].
// A state outside the space is an error that wraps [bfs.ErrState].
func (t *Table) Distance(source, target bfs.State) (bfs.Distance, error) {
	d, err := t.stored(Pair{source, target})
	if err != nil || d != missing {
		return d, err
	}
	tree, err := t.From(source)
	if err != nil {
		return bfs.Unreachable, err
	}
	return tree.Distance(target)
}

// From returns the shortest paths from source. For a stored source they are
// walked out of the table; for another, From runs a search.
func (t *Table) From(source bfs.State) (*bfs.Tree, error) {
	if err := t.head.space.Check(source); err != nil {
		return nil, err
	}
	if t.Has(source) {
		return bfs.NewTree(t.head.space, source, func(target bfs.State) (bfs.Distance, error) {
			return t.stored(Pair{source, target})
		}), nil
	}
	if err := t.mayFallBack(source); err != nil {
		return nil, err
	}
	return t.engines.tree(source)
}

// Lookup sets out[i] to the distance of pairs[i], and returns how many of the
// answers came from live searches. It panics if out is shorter than pairs.
// After an error, out means nothing.
//
// It does not allocate once the pages that it needs are cached. Large batches
// pay: a source that the table lacks is searched once for all its pairs, and a
// table larger than its cache is read in the order of its pages.
func (t *Table) Lookup(ctx context.Context, pairs []Pair, out []bfs.Distance) (live int, err error) {
	const maxBatch = 1 << 30 // so that a place in the batch fits 32 bits
	for out = out[:len(pairs):len(out)]; len(pairs) > 0; {
		n := min(len(pairs), maxBatch)
		var absent int
		if n > groupSize && t.pager.words.bytes() > t.opts.CacheBytes {
			absent, err = t.lookupByPage(ctx, pairs[:n], out[:n])
		} else {
			absent, err = t.lookupInOrder(ctx, pairs[:n], out[:n])
		}
		if err == nil && absent > 0 {
			err = t.fallBack(ctx, pairs[:n], out[:n], absent)
		}
		if err != nil {
			return 0, err
		}
		live, pairs, out = live+absent, pairs[n:], out[n:]
	}
	return live, nil
}

// lookupInOrder answers the stored pairs, and marks and counts the missing ones.
func (t *Table) lookupInOrder(ctx context.Context, pairs []Pair, out []bfs.Distance) (absent int, err error) {
	var g group
	flat := t.flat(len(pairs))
	for len(pairs) > 0 {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		n := min(len(pairs), groupSize)
		if flat == nil || !flat.lookup(t, &g, pairs[:n], out) {
			for i, p := range pairs[:n] {
				if out[i], err = t.stored(p); err != nil {
					return 0, err
				}
				if out[i] == missing {
					absent++
				}
			}
		}
		pairs, out = pairs[n:], out[n:]
	}
	return absent, nil
}

// stored is the whole of one lookup, with every check. It returns missing for
// a source that the table lacks.
func (t *Table) stored(p Pair) (bfs.Distance, error) {
	h := t.head
	if !h.space.Contains(p.Source) || !h.space.Contains(p.Target) {
		return bfs.Unreachable, h.check(p)
	}
	s, ok := t.slots.find(h.position(p.Source))
	if !ok {
		return missing, nil
	}
	d, err := t.pager.cell(h, s, uint64(h.position(p.Target)))
	return d, t.named(err)
}

func (h *header) check(p Pair) error { return cmp.Or(h.space.Check(p.Source), h.space.Check(p.Target)) }

var errTooFar = damaged("it holds a distance longer than any path in its space")

func (p *pager) cell(h *header, s slot, column uint64) (bfs.Distance, error) {
	top, err := p.word(tops, h.topEntry(s, column))
	if err != nil {
		return bfs.Unreachable, err
	}
	entry, err := p.word(blocks, ref(top).pointer()*blockWords+column%blockWords)
	if err != nil {
		return bfs.Unreachable, err
	}
	leaf := ref(entry)
	bit, ones := s.lane()*leaf.cellBits(), uint64(1)<<leaf.cellBits()-1
	word, err := p.word(leaves, leaf.leafWord()+bit/64)
	cell := word >> (bit % 64) & ones
	switch d := ref(top).base() + leaf.base() + cell; {
	case err != nil || cell == ones:
		return bfs.Unreachable, err
	case d >= uint64(h.space.Len()):
		return bfs.Unreachable, errTooFar
	default:
		return bfs.Distance(d), nil
	}
}
