package table

import (
	"cmp"
	"context"
	"math/big"
	"sync"

	"example.com/hoptable/bfs"
	"example.com/hoptable/table/internal/container"
	"example.com/hoptable/table/internal/tiles"
)

// Stats sums up the stored pairs whose target can be reached and is not the source.
type Stats struct {
	// Histogram counts the pairs at each distance, up to the longest. It is
	// empty if there are no such pairs.
	Histogram []int64
	// Longest is the first pair, by source and then target, at the longest distance.
	Longest Pair
	// Step is how many distances each count of Histogram covers. It is 1 unless the
	// space is weighted, where it is the power of ten that leaves at most 100,000 counts.
	Step bfs.Distance
	// Sources is how many were read.
	Sources int

	sum     *big.Int // set where Histogram is too coarse to give it
	longest bfs.Distance
}

// Pairs returns the number of pairs.
func (s Stats) Pairs() int64 {
	var n int64
	for _, count := range s.Histogram {
		n += count
	}
	return n
}

// Sum returns the sum of their distances.
func (s Stats) Sum() *big.Int {
	sum := new(big.Int)
	if s.Step > 1 {
		return sum.Set(s.sum)
	}
	var count, distance big.Int
	for d, n := range s.Histogram {
		sum.Add(sum, count.Mul(count.SetInt64(n), distance.SetInt64(int64(d))))
	}
	return sum
}

// Max returns the longest distance, or [bfs.Unreachable] if there are no pairs.
func (s Stats) Max() bfs.Distance {
	if s.Step > 1 {
		return s.longest
	}
	return bfs.Distance(len(s.Histogram) - 1)
}

// Stats reads the whole table and sums it up. It searches nothing, but labels take
// a few nanoseconds for each pair.
func (t *Table) Stats(ctx context.Context) (Stats, error) { return t.SampleStats(ctx, 0, 0) }

// SampleStats is [Table.Stats] for n of the stored sources, which the seed draws,
// or for all if n is 0.
func (t *Table) SampleStats(ctx context.Context, n int, seed uint64) (Stats, error) {
	if err := t.checkOpen(); err != nil {
		return Stats{}, err
	}
	if tiled, ok := t.stored.(*tiles.Table); ok && !t.space.Weighted() && (n <= 0 || n >= t.info.Sources) {
		counts, longest, err := tiled.Histogram(ctx)
		return Stats{Histogram: counts, Longest: Pair(longest), Step: 1, Sources: t.info.Sources}, err
	}
	sources, err := t.storedSources()
	if err != nil {
		return Stats{}, err
	}
	sources = sample(sources, n, 0, seed)

	var mu sync.Mutex
	var idle []*tally // each goroutine borrows one for a row
	err = t.rows(ctx, sources, nil, func(i int, row []bfs.Distance) error {
		mu.Lock()
		if len(idle) == 0 {
			idle = append(idle, newTally(t.space))
		}
		part := idle[len(idle)-1]
		idle = idle[:len(idle)-1]
		mu.Unlock()
		err := part.addRow(sources[i], row)
		mu.Lock()
		defer mu.Unlock()
		idle = append(idle, part)
		return t.named(err)
	})
	total := newTally(t.space)
	for _, part := range idle {
		total.add(part)
	}
	return total.Stats, err
}

// A tally is Stats in the making.
type tally struct {
	Stats
	space *bfs.Space
}

func newTally(space *bfs.Space) *tally {
	return &tally{Stats{Step: 1, sum: new(big.Int), longest: bfs.Unreachable}, space}
}

func (t *tally) addRow(source bfs.State, row []bfs.Distance) error {
	lo, _ := t.space.Bounds()
	row[source-lo] = bfs.Unreachable
	sum := int64(0)
	for j, d := range row {
		if d == bfs.Unreachable {
			continue
		}
		if d >= t.longest || d < 0 {
			if d > t.space.Longest() || d < 0 {
				return container.ErrImpossible
			}
			t.offer(d, Pair{source, lo + bfs.State(j)})
		}
		t.Histogram[uint32(d)/uint32(t.Step)]++
		sum += int64(d)
	}
	t.Sources++
	t.sum.Add(t.sum, big.NewInt(sum))
	return nil
}

// offer keeps a pair if it is the longest, and makes room for its distance.
func (t *tally) offer(d bfs.Distance, p Pair) {
	const maxCounts = 100_000
	if cmp.Or(cmp.Compare(d, t.longest), cmp.Compare(t.Longest.Source, p.Source), cmp.Compare(t.Longest.Target, p.Target)) > 0 {
		t.longest, t.Longest = d, p
	}
	for t.space.Weighted() && d/t.Step >= maxCounts {
		fine := t.Histogram
		t.Histogram, t.Step = make([]int64, (len(fine)+9)/10), 10*t.Step
		for i, n := range fine {
			t.Histogram[i/10] += n
		}
	}
	if missing := int(d/t.Step) + 1 - len(t.Histogram); missing > 0 {
		t.Histogram = append(t.Histogram, make([]int64, missing)...)
	}
}

func (t *tally) add(part *tally) {
	if t.Sources += part.Sources; part.longest == bfs.Unreachable {
		return
	}
	t.offer(part.longest, part.Longest)
	for i, n := range part.Histogram {
		t.Histogram[i/int(t.Step/part.Step)] += n
	}
	t.sum.Add(t.sum, part.sum)
}
