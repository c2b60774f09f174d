package table

import (
	"cmp"
	"context"
	"math"
	"math/big"
	"slices"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/band"
	"example.com/hoptable/internal/pipeline"
)

// Stats sums up the stored pairs whose target can be reached and is not the source.
type Stats struct {
	// Histogram counts the pairs at each distance, up to the longest. It is
	// empty if there are no such pairs.
	Histogram []int64
	// Longest is the first pair, by source and then target, at the longest distance.
	Longest Pair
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
	var count, distance big.Int
	for d, n := range s.Histogram {
		sum.Add(sum, count.Mul(count.SetInt64(n), distance.SetInt64(int64(d))))
	}
	return sum
}

// Max returns the longest distance, or [bfs.Unreachable] if there are no pairs.
func (s Stats) Max() bfs.Distance { return bfs.Distance(len(s.Histogram) - 1) }

// Stats reads the whole table and sums it up. It searches nothing.
func (t *Table) Stats(ctx context.Context) (Stats, error) {
	if t.closed.Load() {
		return Stats{}, t.named(ErrClosed)
	}
	total := tally{longest: -1}
	tallies := pipeline.Map(t.opts.Jobs, pipeline.Count(len(t.head.stripes)), pipeline.Shared(t.tallyStripe))
	err := tallies(ctx, func(part *tally) error {
		for d, step := range part.steps {
			total.step(d, step)
		}
		total.offer(part.longest, part.pair)
		return nil
	})
	if err != nil || total.longest < 0 {
		return Stats{}, err
	}
	total.step(total.longest, 0)
	histogram := total.steps[:total.longest+1]
	for d := 1; d < len(histogram); d++ {
		histogram[d] += histogram[d-1]
	}
	histogram[0] -= int64(totalHeight(t.head.stripes)) // each source's distance to itself
	return Stats{histogram, total.pair}, nil
}

// A tally keeps a histogram as its steps, the change from each distance to the
// next. A leaf that is a slope of 256 distances then adds two steps, not 256.
type tally struct {
	steps   []int64
	longest int
	pair    Pair
}

func (t *tally) step(d int, by int64) {
	if d >= len(t.steps) {
		t.steps = append(t.steps, make([]int64, d+1-len(t.steps))...)
	}
	t.steps[d] += by
}

func (t *tally) offer(d int, p Pair) {
	if cmp.Or(cmp.Compare(d, t.longest), cmp.Compare(t.pair.Source, p.Source), cmp.Compare(t.pair.Target, p.Target)) > 0 {
		t.longest, t.pair = d, p
	}
}

func (t *Table) tallyStripe(_ context.Context, number int) (*tally, error) {
	b, err := t.readBand(number)
	if err != nil {
		return nil, err
	}
	var sources []bfs.State
	for _, position := range t.head.stripes[number].lanes() {
		sources = append(sources, t.head.state(position))
	}
	profiles := make([][]step, len(b.Shapes))
	for i, shape := range b.Shapes {
		profiles[i] = profile(shape, b.Height)
	}
	sum := &tally{longest: -1}
	farthest := func(c band.Column) int { // the last step is the fall after the largest cell
		if steps := profiles[c.Shape]; len(steps) > 0 {
			return int(c.Base) + int(steps[len(steps)-1].at) - 1
		}
		return -1
	}
	top := -1
	for _, c := range b.Columns {
		if top = max(top, farthest(c)); top >= len(b.Columns) {
			return nil, t.named(errTooFar)
		}
		for _, s := range profiles[c.Shape] {
			sum.step(int(c.Base)+int(s.at), int64(s.by))
		}
	}
	for column, c := range b.Columns {
		if top < 0 || farthest(c) != top {
			continue
		}
		target := t.head.state(int32(column))
		for lane, source := range sources {
			if source != target && int(b.Distance(lane, int32(column))) == top {
				sum.offer(top, Pair{source, target})
			}
		}
	}
	return sum, nil
}

// A step is a change in a histogram at a distance.
type step struct{ at, by int32 }

// profile returns the steps of the histogram of a shape's reachable cells.
func profile(shape band.Shape, height int) []step {
	steps := make([]step, 0, 8)
	add := func(cell, n int32) {
		if last := len(steps) - 1; last >= 0 && steps[last].at == cell {
			if steps[last].by += n; steps[last].by == 0 {
				steps = steps[:last]
			}
		} else {
			steps = append(steps, step{cell, n})
		}
		steps = append(steps, step{cell + 1, -n})
	}
	if shape.Bits <= 8 { // counting beats sorting
		var counts [math.MaxUint8 + 1]int32
		for lane := range height {
			counts[uint8(shape.At(lane))]++
		}
		for cell, n := range counts[:1<<shape.Bits-1] {
			if n > 0 {
				add(int32(cell), n)
			}
		}
		return steps
	}
	cells := make([]int32, 0, band.Lanes)
	for lane := range height {
		if d := shape.At(lane); d != bfs.Unreachable {
			cells = append(cells, int32(min(uint32(d), bfs.MaxStates))) // larger is damage, which the caller reports
		}
	}
	slices.Sort(cells)
	for _, cell := range cells {
		add(cell, 1)
	}
	return steps
}
