package labels

import (
	"context"
	"slices"

	"example.com/hoptable/internal/counting"
	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/memory"
	"example.com/hoptable/internal/pipeline"
	"example.com/hoptable/internal/simd"
	"example.com/hoptable/table/internal/container"
)

// An item is a pair of a large batch, by position, with its index in the batch.
type item struct {
	source, target int32
	index          uint32
}

// lookupInRounds is Lookup for labels that do not fit the cache, where pairs in
// their own order would decode two pages each. A round holds as many pages of
// sources as fit in an arena, and the pages of their targets pass by once.
func lookupInRounds[D distance](
	ctx context.Context, t *Table, numbering *container.Positions, pairs container.Pairs,
	out []graph.Weight, arenaBytes int64,
) error {
	items, starts, err := t.itemsBySource(numbering, pairs)
	if err != nil {
		return err
	}
	arena, ok := t.arenas.Get().(*[]uint32)
	if !ok {
		arena = new([]uint32)
	}
	defer t.arenas.Put(arena)
	r := &round[D]{Table: t, out: out, held: make([]page, t.main.pages())}
	r.passing = make([]page, pipeline.Jobs(t.opts.Jobs))
	for first, end := 0, 0; first < t.main.pages(); first = end {
		var wanted []int
		words := 0
		for ; end < t.main.pages(); end++ {
			more := t.main.words(from, end)
			if words > 0 && 4*int64(words+more) > arenaBytes {
				break
			}
			if starts[end] < starts[end+1] {
				wanted, words = append(wanted, end), words+more
			}
		}
		if words > len(*arena) {
			room := min(arenaBytes/4, int64(words+words/16)) // enough for the next round too
			*arena = memory.Huge[uint32](max(words, int(room)))
		}
		if err := r.hold(ctx, wanted, *arena); err != nil {
			return err
		}
		if err := r.answer(ctx, items[starts[first]:starts[end]]); err != nil {
			return err
		}
	}
	return nil
}

// itemsBySource also returns where the items of each page start.
func (t *Table) itemsBySource(
	numbering *container.Positions, pairs container.Pairs,
) (items []item, starts []int, err error) {
	itemAt := func(i int) item {
		source, target := pairs.At(i)
		it := item{numbering.Position(source), numbering.Position(target), uint32(i)}
		if t.targets == from { // then no round needs the pages of earlier ones
			it.source, it.target = min(it.source, it.target), max(it.source, it.target)
		}
		return it
	}
	byPage := counting.New[int](t.main.pages())
	for i := range pairs.List {
		if t.outside(pairs.At(i)) {
			return nil, nil, container.ErrOutside
		}
		byPage.Count(int(itemAt(i).source >> t.main.pageBits))
	}
	items = memory.Huge[item](byPage.Total())
	for i := range pairs.List {
		it := itemAt(i)
		items[byPage.Next(int(it.source>>t.main.pageBits))] = it
	}
	return items, byPage.Starts(), nil
}

type round[D distance] struct {
	*Table
	out     []graph.Weight
	held    []page // by number; the sources' side
	passing []page // one for each job
	sorted  []item
}

func (r *round[D]) hold(ctx context.Context, numbers []int, arena []uint32) error {
	clear(r.held)
	for _, number := range numbers {
		words := r.main.words(from, number)
		r.held[number].words, arena = arena[:0:words], arena[words:]
	}
	return pipeline.For(ctx, len(r.passing), len(numbers), func(_, i int) error {
		return r.store.decode(from, numbers[i], &r.held[numbers[i]])
	})
}

func (r *round[D]) answer(ctx context.Context, items []item) error {
	byPage := counting.New[int](r.main.pages())
	for _, it := range items {
		byPage.Count(int(it.target >> r.main.pageBits))
	}
	r.sorted = memory.Resize(r.sorted, byPage.Total())
	for _, it := range items {
		r.sorted[byPage.Next(int(it.target>>r.main.pageBits))] = it
	}
	starts := byPage.Starts()
	return pipeline.For(ctx, len(r.passing), r.main.pages(), func(job, number int) error {
		items, targets := r.sorted[starts[number]:starts[number+1]], &r.held[number]
		if len(items) > 0 && (r.targets != from || targets.words == nil) {
			targets = &r.passing[job]
			if err := r.store.decode(r.targets, number, targets); err != nil {
				return err
			}
		}
		var labels [2 * groupSize]simd.Label[D]
		var answers [groupSize]graph.Weight
		for group := range slices.Chunk(items, groupSize) {
			for i, it := range group {
				labels[2*i] = labelOf[D](&r.held[it.source>>r.main.pageBits], r.main.within(it.source))
				labels[2*i+1] = labelOf[D](targets, r.main.within(it.target))
			}
			if err := meetAll(r.Table, labels[:2*len(group)], answers[:]); err != nil {
				return err
			}
			for i, it := range group {
				r.out[it.index] = answers[i]
			}
		}
		return nil
	})
}
