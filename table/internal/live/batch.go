package live

import (
	"context"
	"errors"
	"slices"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/band"
	"example.com/hoptable/internal/pipeline"
	"example.com/hoptable/table/internal/container"
)

// A request ties the number of a source, which is its index or its position, to a
// place in the caller's list. Sorted requests are grouped by source.
type request uint64

func newRequest(number int32, place int) request { return request(number)<<32 | request(place) }

func (r request) number() int32 { return int32(r >> 32) }
func (r request) place() int    { return int(uint32(r)) }

// A group is sources to search together, with the requests that they answer.
type group struct {
	numbers  []int32
	requests []request
}

// groups sorts requests, and groups them so that no source is searched twice.
func (t *Table) groups(requests []request) (groups []group) {
	slices.Sort(requests)
	rest := requests
	for numbers := range container.Groups(t.space, func(yield func(int32) bool) {
		for i, r := range requests {
			if (i == 0 || r.number() != requests[i-1].number()) && !yield(r.number()) {
				return
			}
		}
	}) {
		n, _ := slices.BinarySearch(rest, newRequest(numbers[len(numbers)-1]+1, 0))
		groups, rest = append(groups, group{slices.Clone(numbers), rest[:n]}), rest[n:]
	}
	return groups
}

// lanes returns the lane and the place of every request.
func (g group) lanes() []container.Lane {
	lanes, lane := make([]container.Lane, len(g.requests)), 0
	for i, r := range g.requests {
		if r.number() != g.numbers[lane] {
			lane++
		}
		lanes[i] = container.Lane{Number: lane, Index: r.place()}
	}
	return lanes
}

// Lookup answers pairs, which must be in the space. None is ever absent.
func (t *Table) Lookup(ctx context.Context, pairs []container.Pair, out []bfs.Distance) (absent int, err error) {
	if len(pairs) == 1 {
		out[0], err = t.Distance(ctx, pairs[0])
		return 0, err
	}
	for i := range pairs {
		out[i] = container.Missing
	}
	if t.Whole() == nil {
		if err = t.nearPairs(ctx, pairs, out); err == nil {
			err = t.farPairs(ctx, pairs, out)
		}
		if !errors.Is(err, bfs.ErrTooFar) { // that may be about a pair that nobody asked for
			return 0, err
		}
	}
	return 0, pipeline.For(ctx, t.jobs, len(pairs), func(_, i int) (err error) {
		if out[i] == container.Missing {
			out[i], err = t.Distance(ctx, pairs[i])
		}
		return err
	})
}

// nearPairs answers pairs one by one, for as long as that is cheaper than the
// search that their group would share.
func (t *Table) nearPairs(ctx context.Context, pairs []container.Pair, out []bfs.Distance) error {
	lo, _ := t.space.Bounds()
	requests := make([]request, len(pairs))
	for i, p := range pairs {
		requests[i] = newRequest(int32(p.Source-lo), i)
	}
	groups := t.groups(requests)
	return pipeline.For(ctx, t.jobs, len(groups), func(_, i int) error {
		const least = 16 // states; a search that may see no more is not worth starting
		g, n := groups[i], int64(t.space.Len())
		worth := n * int64(min(len(g.numbers), 16)) / 12 // the shared search, in a Finder's states
		if t.space.Weighted() {
			worth = n * int64(len(g.numbers)) / 2
		}
		// Each answer earns its share of that, and a small part is risked up front.
		credit, share := worth/8, worth/int64(len(g.requests))
		for k := 0; k < len(g.requests) && credit > least && share > least; k++ {
			at := g.requests[k].place()
			work, err := t.Find(int(min(credit, n)/2), func(f *bfs.Finder) error {
				d, err := f.Distance(ctx, pairs[at].Source, pairs[at].Target)
				if err == nil {
					out[at], credit = d, credit+share
				}
				return err
			})
			if credit -= int64(work); err != nil && !errors.Is(err, bfs.ErrBudget) {
				return err
			}
		}
		return nil
	})
}

// farPairs answers those that are still missing.
func (t *Table) farPairs(ctx context.Context, pairs []container.Pair, out []bfs.Distance) error {
	if !slices.Contains(out[:len(pairs)], container.Missing) {
		return nil
	}
	if err := t.renumber(ctx); err != nil {
		return err
	}
	var requests []request
	for i, p := range pairs {
		if out[i] == container.Missing {
			requests = append(requests, newRequest(t.places.Position(p.Source), i))
		}
	}
	return t.searchGroups(ctx, requests, func(_ int, g group, b *band.Band) error {
		for _, lane := range g.lanes() {
			out[lane.Index] = b.Distance(lane.Number, t.places.Position(pairs[lane.Index].Target))
		}
		return nil
	})
}

// Rows visits the rows of sources, which like the targets must be in the space.
func (t *Table) Rows(ctx context.Context, sources, targets []bfs.State, visit container.RowVisitor) error {
	if targets != nil && (t.Whole() != nil || t.MayOverflow() || len(targets) < min(t.space.Len()>>10, 16)) {
		return t.rowsOfPairs(ctx, sources, targets, visit)
	}
	if err := t.renumber(ctx); err != nil {
		return err
	}
	requests := make([]request, len(sources))
	for i, x := range sources {
		requests[i] = newRequest(t.places.Position(x), i)
	}
	places, transposers := t.places.Sorted(targets), make([]container.Transposer, t.jobs)
	return t.searchGroups(ctx, requests, func(job int, g group, b *band.Band) error {
		columns := make([]band.Column, len(places))
		for _, target := range places {
			columns[target.Index] = b.Columns[target.Position]
		}
		b.Columns = columns
		return transposers[job].Rows(ctx, b, g.lanes(), visit)
	})
}

// rowsOfPairs is for few targets, which may all be close.
func (t *Table) rowsOfPairs(ctx context.Context, sources, targets []bfs.State, visit container.RowVisitor) error {
	const batch = 1 << 20
	done := 0
	for part := range slices.Chunk(sources, 1+batch/(len(targets)+1)) {
		var pairs []container.Pair
		for _, source := range part {
			for _, target := range targets {
				pairs = append(pairs, container.Pair{Source: source, Target: target})
			}
		}
		out := make([]bfs.Distance, len(pairs))
		_, err := t.Lookup(ctx, pairs, out)
		for i := 0; i < len(part) && err == nil; i++ {
			err = visit(done+i, out[i*len(targets):][:len(targets)])
		}
		if done += len(part); err != nil {
			return err
		}
	}
	return nil
}
