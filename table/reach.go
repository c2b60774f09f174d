package table

import (
	"context"
	"fmt"
	"io/fs"
	"math/big"
	"slices"

	"example.com/hoptable/bfs"
)

// ReachOptions say what [Targets.Reach] counts.
type ReachOptions struct {
	// Within has one limit or more, in any order. See [bfs.Space.Within].
	Within []bfs.Distance
	// Amounts are columns of numbers to add up, such as jobs. Each has one for every target.
	Amounts [][]*big.Rat
}

// A Reach is what lies within one limit of a source.
type Reach struct {
	Count int        // of the targets, with the source if it is among them
	Sums  []*big.Rat // of each column of amounts, exactly
}

// Reach calls visit for each source in turn, with its index and a Reach for each limit.
// Where few targets lie within the limits, its cost follows the answer, and otherwise it
// is that of a matrix.
func (g *Targets) Reach(
	ctx context.Context, sources []Place, opts ReachOptions, visit func(i int, reach []Reach) error,
) error {
	if len(opts.Within) == 0 || slices.Min(opts.Within) < 0 {
		return fmt.Errorf("a reach needs a limit, and none may be negative: %w", fs.ErrInvalid)
	}
	for k, column := range opts.Amounts {
		if len(column) != g.Len() || slices.Contains(column, nil) {
			const format = "column %d of the amounts needs a number for each of %d targets: %w"
			return fmt.Errorf(format, k, g.Len(), fs.ErrInvalid)
		}
	}
	c := &ringCounter{g, newAmounts(opts.Amounts), opts.Within, slices.Sorted(slices.Values(opts.Within)), visit}
	sparse, err := c.isSparse(ctx, sources)
	switch {
	case err != nil:
		return err
	case sparse:
		return c.fromNeighbors(ctx, sources)
	}
	return c.fromRows(ctx, sources)
}

// A ringCounter adds up targets in rings: those within a limit and beyond the one before.
// A source's totals are, for each ring, the count and then the limbs of its amounts.
type ringCounter struct {
	targets       *Targets
	amounts       amounts
	limits, rings []bfs.Distance // as they were asked for, and in rising order
	visit         func(int, []Reach) error
}

func (c *ringCounter) ringLen() int           { return 1 + c.amounts.width }
func (c *ringCounter) farthest() bfs.Distance { return c.rings[len(c.rings)-1] }

// isSparse tries a few sources, to see whether their neighbours cost less than their rows.
func (c *ringCounter) isSparse(ctx context.Context, sources []Place) (bool, error) {
	const tries, cellsPerNeighbor = 8, 32
	if len(sources) <= 2*tries || c.targets.table.Space().Wide() {
		return true, nil
	}
	var sample []Place
	for i := range tries {
		sample = append(sample, sources[len(sources)/tries*i])
	}
	found := 0
	err := c.targets.Near(ctx, sample, NearOptions{Within: new(c.farthest())}, func(_ int, near []bfs.Neighbor) error {
		found += len(near)
		return nil
	})
	return found/tries < c.targets.Len()/cellsPerNeighbor, err
}

func (c *ringCounter) fromNeighbors(ctx context.Context, sources []Place) error {
	totals := make([]int64, len(c.rings)*c.ringLen())
	return c.targets.Near(ctx, sources, NearOptions{Within: new(c.farthest())}, func(i int, near []bfs.Neighbor) error {
		clear(totals)
		for _, n := range near {
			c.add(totals, n.Index, n.Distance)
		}
		return c.report(i, totals)
	})
}

func (c *ringCounter) fromRows(ctx context.Context, sources []Place) error {
	const held = 1 << 20 // numbers
	size, farthest := len(c.rings)*c.ringLen(), uint64(c.farthest())
	step := max(held/size, 1)
	for first := 0; first < len(sources); first += step {
		part := sources[first:min(first+step, len(sources))]
		totals := make([]int64, len(part)*size)
		err := c.targets.Rows(ctx, part, func(i int, row []bfs.Distance) error {
			own := make([]int64, size) // in totals, it would share a cache line with another thread's
			for j, d := range row {
				if uint64(d) <= farthest { // which Unreachable is not
					c.add(own, j, d)
				}
			}
			copy(totals[i*size:], own)
			return nil
		})
		for i := 0; i < len(part) && err == nil; i++ {
			err = c.report(first+i, totals[i*size:][:size])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// add adds a target that is within the farthest limit to its ring.
func (c *ringCounter) add(totals []int64, target int, d bfs.Distance) {
	ring := 0
	for c.rings[ring] < d {
		ring++
	}
	totals = totals[ring*c.ringLen():]
	totals[0]++
	for k, limb := range c.amounts.of(target) {
		totals[1+k] += limb
	}
}

// report adds each ring to the next, and visits the source.
func (c *ringCounter) report(source int, totals []int64) error {
	for k := c.ringLen(); k < len(totals); k++ {
		totals[k] += totals[k-c.ringLen()]
	}
	reach := make([]Reach, len(c.limits))
	for i, limit := range c.limits {
		ring, _ := slices.BinarySearch(c.rings, limit)
		total := totals[ring*c.ringLen():]
		reach[i] = Reach{Count: int(total[0]), Sums: c.amounts.sums(total[1:])}
	}
	return c.visit(source, reach)
}
