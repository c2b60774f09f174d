package table

import (
	"context"
	"slices"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/pipeline"
)

// lookupByPage is lookupInOrder for a table that does not fit its cache. It
// sorts the pairs by their place in the top grid, which is also the order in
// which blocks and leaves were written, and answers stretches in parallel.
func (t *Table) lookupByPage(ctx context.Context, pairs []Pair, out []bfs.Distance) (absent int, err error) {
	const passingBytes = 16 << 20 // the pages of a few stripes
	jobs, order := pipeline.Jobs(t.opts.Jobs), t.sortByPlace(pairs)
	stretches := pipeline.From(slices.Chunk(order, max(groupSize, len(order)/(16*jobs))))
	counts := pipeline.Map(jobs, stretches, func() pipeline.Worker[[]uint32, int] {
		pages := t.pager
		if int64(len(pairs))*int64(pages.pageBytes()) > t.opts.CacheBytes {
			// This batch could flush the cache, and it passes each page only once.
			pages = pages.fork(min(passingBytes, t.opts.CacheBytes/int64(jobs)))
		}
		return func(ctx context.Context, stretch []uint32) (int, error) {
			return t.lookupAt(ctx, pages, stretch, pairs, out)
		}
	})
	err = counts(ctx, func(n int) error { absent += n; return nil })
	return absent, err
}

// lookupAt answers the pairs at the given places. It gathers them in groups,
// so that their cache misses overlap.
func (t *Table) lookupAt(ctx context.Context, pages *pager, places []uint32, pairs []Pair, out []bfs.Distance) (absent int, err error) {
	var asked [groupSize]Pair
	var answers [groupSize]bfs.Distance
	for group := range slices.Chunk(places, groupSize) {
		for i, at := range group {
			asked[i] = pairs[at]
		}
		n, err := t.lookupPaged(pages, asked[:len(group)], answers[:])
		if err != nil {
			return 0, err
		}
		for i, at := range group {
			out[at] = answers[i]
		}
		if absent += n; ctx.Err() != nil {
			return 0, ctx.Err()
		}
	}
	return absent, nil
}

// sortByPlace returns the indexes of pairs, counting-sorted by top-grid entry.
// Neighbouring entries share a bucket if there are more of them than pairs.
func (t *Table) sortByPlace(pairs []Pair) []uint32 {
	h, shift := t.head, 0
	for t.pager.words[tops]>>shift > uint64(len(pairs)) {
		shift++
	}
	keys, starts := make([]uint32, len(pairs)), make([]uint32, t.pager.words[tops]>>shift+2)
	for i, p := range pairs {
		if h.space.Contains(p.Source) && h.space.Contains(p.Target) {
			s, _ := t.slots.find(h.position(p.Source))
			keys[i] = uint32((uint64(s.stripe())*uint64(h.across()) + uint64(h.position(p.Target))/blockWords) >> shift)
		}
		starts[keys[i]+1]++
	}
	for i := 1; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	order := make([]uint32, len(pairs))
	for i, key := range keys {
		order[starts[key]] = uint32(i)
		starts[key]++
	}
	return order
}
