package tiles

import (
	"cmp"
	"context"
	"math"
	"slices"

	"example.com/hoptable/internal/band"
	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/pipeline"
	"example.com/hoptable/table/internal/container"
)

// Histogram counts the stored pairs with source ≠ target at each distance, and
// returns the first at the longest. It reads each distinct leaf of a stripe once,
// and takes memory for every distance, so it is for spaces without costs.
func (t *Table) Histogram(ctx context.Context) (counts []int64, longest [2]graph.Node, err error) {
	total := tally{longest: -1}
	tallies := pipeline.Map(t.opts.Jobs, pipeline.Count(len(t.stripes)), pipeline.Shared(t.tallyStripe))
	err = tallies(ctx, func(part *tally) error {
		for d, step := range part.steps {
			total.step(d, step)
		}
		total.offer(part.longest, part.pair)
		return nil
	})
	if err != nil || total.longest < 0 {
		return nil, longest, err
	}
	total.step(total.longest, 0)
	histogram := total.steps[:total.longest+1]
	for d := 1; d < len(histogram); d++ {
		histogram[d] += histogram[d-1]
	}
	histogram[0] -= int64(totalHeight(t.stripes)) // each source's distance to itself
	return histogram, total.pair, nil
}

// A tally keeps a histogram as its steps, the change from each distance to the
// next. A leaf that is a slope of 256 distances then adds two steps, not 256.
type tally struct {
	steps   []int64
	longest int
	pair    [2]graph.Node
}

func (t *tally) step(d int, by int64) {
	if d >= len(t.steps) {
		t.steps = append(t.steps, make([]int64, d+1-len(t.steps))...)
	}
	t.steps[d] += by
}

func (t *tally) offer(d int, p [2]graph.Node) {
	if cmp.Or(cmp.Compare(d, t.longest), cmp.Compare(t.pair[0], p[0]), cmp.Compare(t.pair[1], p[1])) > 0 {
		t.longest, t.pair = d, p
	}
}

func (t *Table) tallyStripe(_ context.Context, number int) (*tally, error) {
	b, err := t.readBand(number)
	if err != nil {
		return nil, err
	}
	positions, err := t.numbering.Whole()
	if err != nil {
		return nil, err
	}
	var sources []graph.Node
	for _, position := range t.stripes[number].lanes() {
		sources = append(sources, positions.Node(position))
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
			return nil, t.file.Named(container.ErrImpossible)
		}
		for _, s := range profiles[c.Shape] {
			sum.step(int(c.Base)+int(s.at), int64(s.by))
		}
	}
	for column, c := range b.Columns {
		if top < 0 || farthest(c) != top {
			continue
		}
		target := positions.Node(int32(column))
		for lane, source := range sources {
			if source != target && int(b.Distance(lane, int32(column))) == top {
				sum.offer(top, [2]graph.Node{source, target})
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
		if d := shape.At(lane); d != band.Unreachable {
			// A larger distance is damage, which the caller reports.
			cells = append(cells, int32(min(uint32(d), graph.MaxDenseNodes)))
		}
	}
	slices.Sort(cells)
	for _, cell := range cells {
		add(cell, 1)
	}
	return steps
}
