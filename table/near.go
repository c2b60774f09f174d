package table

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"slices"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/pipeline"
	"example.com/hoptable/table/internal/container"
)

// NearOptions adjust [Table.Near]. The zero value lists every state that is reached.
type NearOptions struct {
	// Targets are the states to list. Nil means all.
	Targets []bfs.State
	// Within, if set, is the longest distance to list. See [bfs.Space.Within].
	Within *bfs.Distance
	// Nearest, if not 0, is the most targets to list for a source.
	Nearest int
}

// Near calls visit for each source in turn with its targets, nearest first and
// then by state. A source that is a target is listed at distance 0.
//
// Its cost follows the answer. It looks around a source, and reads or searches a
// whole row only once that has become the cheaper way.
func (t *Table) Near(ctx context.Context, sources []bfs.State, opts NearOptions, visit func(source bfs.State, near []bfs.Neighbor) error) error {
	if err := cmp.Or(t.checkOpen(), checkStates(t.space, sources), checkStates(t.space, opts.Targets)); err != nil {
		return err
	}
	if opts.Nearest < 0 || opts.Within != nil && *opts.Within < 0 {
		return fmt.Errorf("the limits of Near cannot be negative: %w", fs.ErrInvalid)
	}
	const cells = 1 << 22 // of answers that wait for their turn
	opts.Targets = distinct(opts.Targets)
	longest := min(t.width(opts.Targets), cmp.Or(opts.Nearest, math.MaxInt))
	for part := range slices.Chunk(sources, min(max(cells/(longest+1), 4), 1<<12)) {
		lists, err := t.near(ctx, part, opts)
		for i := 0; i < len(part) && err == nil; i++ {
			err = visit(part[i], lists[i].finish())
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// distinct returns a sorted copy without repeats, which is nil only if states is.
func distinct(states []bfs.State) []bfs.State {
	states = slices.Clone(states)
	slices.Sort(states)
	return slices.Compact(states)
}

// width returns the length of a row.
func (t *Table) width(targets []bfs.State) int {
	if targets == nil {
		return t.space.Len()
	}
	return len(targets)
}

func (t *Table) near(ctx context.Context, sources []bfs.State, opts NearOptions) ([]nearList, error) {
	lists := make([]nearList, len(sources))
	err := pipeline.For(ctx, t.opts.Jobs, len(sources), func(_, i int) (err error) {
		lists[i], err = t.lookAround(ctx, sources[i], opts)
		return err
	})
	if err != nil {
		return nil, err
	}
	var rest []bfs.State
	var open []*nearList
	for i := range lists {
		if !lists[i].complete {
			rest, open = append(rest, sources[i]), append(open, &lists[i])
		}
	}
	lo, _ := t.space.Bounds()
	return lists, t.rows(ctx, rest, opts.Targets, func(i int, row []bfs.Distance) error {
		for j, d := range row {
			if uint32(d) > uint32(open[i].within) {
				continue
			}
			target := lo + bfs.State(j)
			if opts.Targets != nil {
				target = opts.Targets[j]
			}
			open[i].add(bfs.Neighbor{State: target, Distance: d})
		}
		return nil
	})
}

// lookAround returns a complete list, or an empty one if a row would be cheaper.
func (t *Table) lookAround(ctx context.Context, source bfs.State, opts NearOptions) (nearList, error) {
	const cellsPerState = 32 // of a row, for the time that a Finder spends on one state
	empty := nearList{within: *cmp.Or(opts.Within, new(bfs.Distance(math.MaxInt32))), most: opts.Nearest}
	bounded, limit := opts.Within != nil || opts.Nearest > 0, t.width(opts.Targets)/cellsPerState
	if !t.Has(source) {
		if err := t.mayFallBack(container.Pair{Source: source, Target: source}); err != nil {
			return empty, err
		}
		if limit = t.space.Len() / cellsPerState; t.live.Whole() != nil || t.live.MayOverflow() && bounded {
			bounded, limit = bounded || opts.Targets == nil, math.MaxInt
		}
	}
	if !bounded || limit < 4 {
		return empty, nil
	}
	list, noRow := empty, limit == math.MaxInt
	if opts.Targets != nil { // nothing lies beyond the last of them
		list.most = min(cmp.Or(list.most, math.MaxInt), len(opts.Targets))
	}
	if noRow {
		limit = 0
	}
	_, err := t.live.Find(limit, func(f *bfs.Finder) error {
		return f.Near(ctx, source, list.within, func(n bfs.Neighbor) bfs.Distance {
			if _, wanted := slices.BinarySearch(opts.Targets, n.State); wanted || opts.Targets == nil {
				list.add(n)
			}
			return list.within
		})
	})
	if errors.Is(err, bfs.ErrBudget) && (!noRow || opts.Targets != nil) {
		return empty, nil
	}
	list.complete = true
	return list, err
}

// A nearList keeps the nearest of the neighbours that it is given.
type nearList struct {
	neighbors []bfs.Neighbor
	within    bfs.Distance // none that is farther can be kept
	most      int
	complete  bool
}

func (l *nearList) add(n bfs.Neighbor) {
	if l.neighbors = append(l.neighbors, n); len(l.neighbors) == l.most || l.most > 0 && len(l.neighbors)/2 > l.most {
		l.within = l.finish()[l.most-1].Distance
	}
}

func (l *nearList) finish() []bfs.Neighbor {
	slices.SortFunc(l.neighbors, func(a, b bfs.Neighbor) int {
		return cmp.Or(cmp.Compare(a.Distance, b.Distance), cmp.Compare(a.State, b.State))
	})
	if l.most > 0 {
		l.neighbors = l.neighbors[:min(l.most, len(l.neighbors))]
	}
	return l.neighbors
}
