package table

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/band"
	"example.com/hoptable/internal/pipeline"
)

// engines keeps the searches for live answers between calls.
type engines struct {
	space      *bfs.Space
	renumbered func() (*bfs.Space, error)
	sweepers   sync.Pool
	searchers  sync.Pool
	last       atomic.Pointer[sourceTree] // people often ask about one source in turn
}

type sourceTree struct {
	source bfs.State
	tree   *bfs.Tree
}

func newEngines(n *numbering) *engines {
	e := &engines{space: n.space, renumbered: sync.OnceValues(n.renumbered)}
	e.searchers.New = func() any { return bfs.NewSearcher(n.space) }
	return e
}

func (e *engines) tree(source bfs.State) (*bfs.Tree, error) {
	if last := e.last.Load(); last != nil && last.source == source {
		return last.tree, nil
	}
	tree, err := e.space.Search(source)
	if err == nil {
		e.last.Store(&sourceTree{source, tree})
	}
	return tree, err
}

// sweep searches from the lanes of a stripe. The band's columns are positions.
func (e *engines) sweep(ctx context.Context, s stripe) (*band.Band, error) {
	space, err := e.renumbered()
	if err != nil {
		return nil, err
	}
	sweeper, ok := e.sweepers.Get().(*band.Sweeper)
	if !ok {
		sweeper = band.NewSweeper(space)
	}
	defer e.sweepers.Put(sweeper)
	lo, _ := space.Bounds()
	return sweeper.Sweep(ctx, s.sources(lo))
}

func (t *Table) mayFallBack(source bfs.State) error {
	switch {
	case t.closed.Load():
		return t.named(ErrClosed)
	case t.opts.NoFallback:
		return t.named(fmt.Errorf("%w: %s", ErrNotStored, t.head.space.Name(source)))
	}
	return nil
}

// A request ties the position of a source to a place in the caller's slice.
// Sorted requests are grouped by source.
type request uint64

func newRequest(position int32, place int) request { return request(position)<<32 | request(place) }

func (r request) position() int32 { return int32(r >> 32) }
func (r request) place() int      { return int(uint32(r)) }

// A search is a stripe to search live, with the requests that it will answer.
type search struct {
	stripe   stripe
	requests []request
}

// planSearches sorts requests and groups them so that no source is searched twice.
func planSearches(space *bfs.Space, requests []request) []search {
	slices.Sort(requests)
	positions := func(yield func(int32) bool) {
		for i, r := range requests {
			if (i == 0 || r.position() != requests[i-1].position()) && !yield(r.position()) {
				return
			}
		}
	}
	var searches []search
	rest := requests
	for _, s := range planStripes(space, positions) {
		n, _ := slices.BinarySearch(rest, newRequest(s[len(s)-1].end(), 0))
		searches, rest = append(searches, search{s, rest[:n]}), rest[n:]
	}
	return searches
}

// each calls do with the lane and the place of every request.
func (s search) each(do func(lane, place int) error) error {
	lane := 0
	for i, r := range s.requests {
		if i > 0 && r.position() != s.requests[i-1].position() {
			lane++
		}
		if err := do(lane, r.place()); err != nil {
			return err
		}
	}
	return nil
}

// fallBack replaces the n answers that are marked missing.
func (t *Table) fallBack(ctx context.Context, pairs []Pair, out []bfs.Distance, n int) error {
	h, requests := t.head, make([]request, 0, n)
	for i, d := range out {
		if d == missing {
			requests = append(requests, newRequest(h.position(pairs[i].Source), i))
		}
	}
	if err := t.mayFallBack(pairs[requests[0].place()].Source); err != nil {
		return err
	}
	searches := pipeline.From(slices.Values(planSearches(h.space, requests)))
	return pipeline.Each(ctx, t.opts.Jobs, searches, func(ctx context.Context, s search) error {
		if s.stripe.height() == 1 {
			return t.searchOne(s, pairs, out)
		}
		b, err := t.engines.sweep(ctx, s.stripe)
		if err != nil {
			return err
		}
		return s.each(func(lane, i int) error {
			out[i] = b.Distance(lane, h.position(pairs[i].Target))
			return nil
		})
	})
}

func (t *Table) searchOne(s search, pairs []Pair, out []bfs.Distance) error {
	searcher := t.engines.searchers.Get().(*bfs.Searcher)
	defer t.engines.searchers.Put(searcher)
	row, err := searcher.From(t.head.state(s.stripe[0].first))
	if err != nil {
		return err
	}
	for _, r := range s.requests {
		out[r.place()] = row[pairs[r.place()].Target-t.head.lo]
	}
	return nil
}
