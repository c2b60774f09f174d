package live

import (
	"context"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/band"
	"example.com/hoptable/internal/pipeline"
	"example.com/hoptable/table/internal/container"
)

// renumber sets t.places and t.renumbered, which whole searches are faster on.
func (t *Table) renumber(ctx context.Context) error {
	if err := t.Whole(); err != nil {
		return err
	}
	t.renumbering.Lock()
	defer t.renumbering.Unlock()
	if t.renumbered != nil {
		return nil
	}
	numbering, err := container.Choose(ctx, t.space)
	if err == nil {
		t.places, err = numbering.Places()
	}
	if err == nil {
		t.renumbered, err = t.places.Renumbered()
	}
	return err
}

// searchGroups searches the whole space from the sources of requests, which are
// given by position, and hands each group's distances to use.
func (t *Table) searchGroups(ctx context.Context, requests []request, use func(job int, g group, b *band.Band) error) error {
	groups := t.groups(requests)
	if err := t.mayAllocate(min(t.jobs, len(groups))); err != nil {
		return err
	}
	lo, _ := t.renumbered.Bounds()
	return pipeline.For(ctx, t.jobs, len(groups), func(job, i int) error {
		g := groups[i]
		sweeper, ok := t.sweepers.Get().(*band.Sweeper)
		if !ok {
			sweeper = band.NewSweeper(t.renumbered)
		}
		defer t.sweepers.Put(sweeper)
		sources := make([]bfs.State, len(g.numbers))
		for lane, position := range g.numbers {
			sources[lane] = lo + bfs.State(position)
		}
		b, err := sweeper.Sweep(ctx, sources)
		if err != nil {
			return err
		}
		return use(job, g, b)
	})
}
