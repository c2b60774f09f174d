package tiles

import (
	"context"
	"math/bits"

	"example.com/hoptable/internal/cache"
	"example.com/hoptable/internal/counting"
	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/memory"
	"example.com/hoptable/internal/pipeline"
	"example.com/hoptable/table/internal/container"
)

// A large batch is sorted in two rounds, each over few enough buckets that its
// writes stay in the processor's cache.
const bucketBits = 10

// passingBytes holds the pages of a few stripes.
const passingBytes = 16 << 20

// An item is a pair of a large batch, by position, with its place in the batch.
type item struct {
	source, column int32
	place          uint32
}

// lookupByPage is Lookup for a table that does not fit its cache. It
// sorts the pairs by their entry in the top grid, which is also the order in
// which blocks and leaves were written, and answers stretches in parallel.
func (t *Table) lookupByPage(ctx context.Context, pairs container.Pairs, out []graph.Weight) (missing int, err error) {
	positions, err := t.numbering.Whole()
	if err != nil {
		return 0, err
	}
	jobs := pipeline.Jobs(t.opts.Jobs)
	shift := max(0, bits.Len64(t.words[tops])-bucketBits)

	// A whole undirected table has every distance twice. Always reading the one
	// above the diagonal leaves half of the pages untouched.
	symmetric := t.outline.Symmetric && t.complete()
	orient := func(from, to graph.Node) (source, column int32) {
		a, b := positions.Position(from), positions.Position(to)
		if symmetric {
			return min(a, b), max(a, b)
		}
		return a, b
	}

	// Round one, with the checks. Until round two, out holds each pair's bucket.
	byBucket := counting.New[int](1 << bucketBits)
	for i := range pairs.List {
		if !t.inside(pairs.At(i)) {
			return 0, container.ErrOutside
		}
		source, column := orient(pairs.At(i))
		if s, ok := t.slots.find(source); ok {
			bucket := t.topEntry(s, uint64(column)) >> shift
			out[i] = graph.Weight(bucket)
			byBucket.Count(int(bucket))
		} else {
			out[i] = container.Missing
			missing++
		}
	}
	items := make([]item, byBucket.Total())
	for i := range pairs.List {
		if bucket := out[i]; bucket != container.Missing {
			source, column := orient(pairs.At(i))
			items[byBucket.Next(int(bucket))] = item{source, column, uint32(i)}
		}
	}
	starts := byBucket.Starts()

	// A batch that could flush the cache passes each page only once, so each job
	// borrows a little of the budget, and leaves the rest as it is.
	share := min(passingBytes, t.opts.CacheBytes/int64(2*jobs))
	couldFlush := int64(len(pairs.List))*8<<t.pageBits[leaves] > t.opts.CacheBytes
	borrowed := couldFlush && t.file.Cache.Reserve(share*int64(jobs))
	if borrowed {
		defer t.file.Cache.Unreserve(share * int64(jobs))
	}
	// A stretch is several buckets, since neighbours share pages.
	stretch, walkers := max(1, 1<<bucketBits/(16*jobs)), make([]*pageWalker, jobs)
	return missing, pipeline.For(ctx, jobs, container.CeilDiv(1<<bucketBits, stretch), func(job, n int) (err error) {
		if walkers[job] == nil {
			walkers[job] = &pageWalker{reader: t.reader(), shift: max(0, shift-bucketBits), out: out}
			walkers[job].byKey = counting.New[int](1 << bucketBits)
			if borrowed {
				walkers[job].pages = t.newPages(cache.New(share))
			}
		}
		defer walkers[job].release()
		for bucket := n * stretch; bucket < min((n+1)*stretch, 1<<bucketBits) && err == nil; bucket++ {
			err = walkers[job].answer(ctx, items[starts[bucket]:starts[bucket+1]])
		}
		return err
	})
}

// A pageWalker answers one bucket after another.
type pageWalker struct {
	reader
	shift int
	out   []graph.Weight

	byKey   counting.Sort[int]
	sorted  []item
	answers []graph.Weight
}

func (w *pageWalker) answer(ctx context.Context, items []item) error {
	if len(items) == 0 {
		return nil
	}
	slotOf := func(it item) slot {
		s, _ := w.slots.find(it.source)
		return s
	}
	key := func(it item) int {
		return int(w.topEntry(slotOf(it), uint64(it.column)) >> w.shift % (1 << bucketBits))
	}
	w.byKey.Reset()
	for _, it := range items {
		w.byKey.Count(key(it))
	}
	w.sorted = memory.Resize(w.sorted, w.byKey.Total())
	for _, it := range items {
		w.sorted[w.byKey.Next(key(it))] = it
	}

	w.answers = w.answers[:0]
	for _, it := range w.sorted {
		d, err := w.weight(slotOf(it), uint64(it.column))
		if err != nil {
			return err
		}
		w.answers = append(w.answers, d)
	}
	for i, it := range w.sorted { // in a loop of their own, these cache misses overlap
		w.out[it.place] = w.answers[i]
	}
	return ctx.Err()
}
