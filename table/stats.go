package table

import (
	"cmp"
	"context"
	"math/big"
	"slices"
	"sync"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/graph"
	"example.com/hoptable/table/internal/container"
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

// A histogrammer is a stored layout that counts hops without reading every row.
type histogrammer interface {
	Histogram(ctx context.Context) (counts []int64, longest [2]graph.Node, err error)
}

// Stats sums up n of the stored sources, which the seed draws, or all if n is 0. It
// searches nothing, but labels take a few nanoseconds for each pair.
func (t *Table) Stats(ctx context.Context, n int, seed uint64) (Stats, error) {
	if err := t.check(); err != nil {
		return Stats{}, err
	}
	layout, ok := t.stored.(histogrammer)
	if ok && !t.space.Moves.Outline().Weighted && t.space.Sites == nil && (n <= 0 || n >= t.info.Sources) {
		counts, nodes, err := layout.Histogram(ctx)
		stats := Stats{Histogram: counts, Step: 1, Sources: t.info.Sources}
		if len(counts) > 0 {
			stats.Longest = Pair{t.first + bfs.State(nodes[0]), t.first + bfs.State(nodes[1])}
		}
		return stats, err
	}
	sources, err := t.storedSources()
	if err != nil {
		return Stats{}, err
	}
	return t.tallyRows(ctx, sample(sources, n, 0, seed))
}

func (t *Table) tallyRows(ctx context.Context, sources []bfs.State) (Stats, error) {
	targets, err := t.space.Names.All()
	if err != nil {
		return Stats{}, err
	}
	m, err := t.Matrix(nil)
	if err != nil {
		return Stats{}, err
	}
	longest := graph.MaxWeight
	if outline := t.space.Moves.Outline(); !outline.Weighted { // each distance then takes memory
		longest = outline.Longest
	}
	var mu sync.Mutex
	var idle []*tally // each goroutine borrows one for a row
	err = m.Rows(ctx, sources, func(i int, row []bfs.Distance) error {
		mu.Lock()
		if len(idle) == 0 {
			idle = append(idle, newTally(t.space.Moves.Outline()))
		}
		part := idle[len(idle)-1]
		idle = idle[:len(idle)-1]
		mu.Unlock()
		possible := !slices.ContainsFunc(row, func(d bfs.Distance) bool { return d > longest || d < bfs.Unreachable })
		if !possible {
			return t.named(container.ErrImpossible)
		}
		part.addRow(sources[i], targets, row)
		mu.Lock()
		defer mu.Unlock()
		idle = append(idle, part)
		return nil
	})
	total := newTally(t.space.Moves.Outline())
	for _, part := range idle {
		total.add(part)
	}
	return total.Stats, err
}

// A tally is Stats in the making.
type tally struct {
	Stats
	weighted bool
}

func newTally(outline *graph.Outline) *tally {
	return &tally{Stats{Step: 1, sum: new(big.Int), longest: bfs.Unreachable}, outline.Weighted}
}

func (t *tally) addRow(source bfs.State, targets []bfs.State, row []bfs.Distance) {
	self, _ := slices.BinarySearch(targets, source)
	var sum wideSum
	for j, d := range row {
		if d < 0 || j == self {
			continue
		}
		if d >= t.longest {
			t.offer(d, Pair{source, targets[j]})
		}
		t.Histogram[d/t.Step]++
		sum.add(d)
	}
	t.Sources++
	t.sum.Add(t.sum, sum.big())
}

// offer keeps a pair if it is the longest, and makes room for its distance.
func (t *tally) offer(d bfs.Distance, p Pair) {
	const maxCounts = 100_000
	tieBreak := cmp.Or(cmp.Compare(t.Longest.Source, p.Source), cmp.Compare(t.Longest.Target, p.Target))
	if cmp.Or(cmp.Compare(d, t.longest), tieBreak) > 0 {
		t.longest, t.Longest = d, p
	}
	for t.weighted && d/t.Step >= maxCounts {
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
	t.Sources += part.Sources
	if part.longest == bfs.Unreachable {
		return
	}
	t.offer(part.longest, part.Longest)
	for i, n := range part.Histogram {
		t.Histogram[i/int(t.Step/part.Step)] += n
	}
	t.sum.Add(t.sum, part.sum)
}
