// Package reach counts the targets within some distances of each source, and adds up
// their values exactly.
package reach

import (
	"context"
	"math/big"
	"slices"

	"example.com/hoptable/bfs"
	"example.com/hoptable/table"
)

// A Question asks about each source and limit.
type Question struct {
	Sources []bfs.State
	Targets []bfs.State  // nil for all; a repeat counts again
	Values  [][]*big.Rat // columns of decimals, each with a number for every target
	Limits  []bfs.Distance
}

// A Visitor takes the indexes of a source and a limit, and the count of the targets
// followed by the sum of each column.
type Visitor func(source, limit int, sums []string) error

// A counter adds up targets in rings: those within a limit and beyond the one before.
type counter struct {
	Question
	amounts
	rings []bfs.Distance // the limits in rising order
	visit Visitor
}

// Answer visits the sources and their limits in order.
func (q Question) Answer(ctx context.Context, t *table.Table, visit Visitor) error {
	c := &counter{q, newAmounts(len(q.Targets), q.Values), slices.Sorted(slices.Values(q.Limits)), visit}
	near := table.NearOptions{Targets: q.Targets, Within: &c.rings[len(c.rings)-1]}
	sparse, err := c.isSparse(ctx, t, near)
	switch {
	case err != nil:
		return err
	case sparse:
		return c.fromNeighbors(ctx, t, near)
	}
	return c.fromRows(ctx, t)
}

// isSparse tries a few sources, to see whether their neighbours cost less than their rows.
func (c *counter) isSparse(ctx context.Context, t *table.Table, near table.NearOptions) (bool, error) {
	const tries, cellsPerNeighbor = 8, 32
	if len(c.Sources) <= 2*tries || t.Space().Wide() {
		return true, nil
	}
	var sample []bfs.State
	for i := range tries {
		sample = append(sample, c.Sources[len(c.Sources)/tries*i])
	}
	found, width := 0, len(c.Targets)
	if c.Targets == nil {
		width = t.Space().Len()
	}
	err := t.Near(ctx, sample, near, func(_ bfs.State, near []bfs.Neighbor) error {
		found += len(near)
		return nil
	})
	return found/tries < width/cellsPerNeighbor, err
}

func (c *counter) fromNeighbors(ctx context.Context, t *table.Table, near table.NearOptions) error {
	at := map[bfs.State][]int{}
	for j, x := range c.Targets {
		at[x] = append(at[x], j)
	}
	source, totals := -1, make([]int64, len(c.rings)*c.width)
	return t.Near(ctx, c.Sources, near, func(_ bfs.State, near []bfs.Neighbor) error {
		clear(totals)
		for _, n := range near {
			if c.Targets == nil {
				c.add(totals, 0, n.Distance)
			}
			for _, j := range at[n.State] {
				c.add(totals, j, n.Distance)
			}
		}
		source++
		return c.report(source, totals)
	})
}

func (c *counter) fromRows(ctx context.Context, t *table.Table) error {
	const held = 1 << 20 // numbers
	matrix, err := t.Matrix(c.Targets)
	if err != nil {
		return err
	}
	size, farthest := len(c.rings)*c.width, uint64(c.rings[len(c.rings)-1])
	step := max(held/size, 1)
	for first := 0; first < len(c.Sources); first += step {
		part := c.Sources[first:min(first+step, len(c.Sources))]
		totals := make([]int64, len(part)*size)
		err := matrix.Rows(ctx, part, func(i int, row []bfs.Distance) error {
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

// add adds a target that is within the last limit to its ring.
func (c *counter) add(totals []int64, target int, d bfs.Distance) {
	ring := 0
	for c.rings[ring] < d {
		ring++
	}
	totals = totals[ring*c.width:]
	totals[0]++
	for k, limb := range c.of(target) {
		totals[1+k] += limb
	}
}

// report adds each ring to the next, and visits the limits.
func (c *counter) report(source int, totals []int64) error {
	for k := c.width; k < len(totals); k++ {
		totals[k] += totals[k-c.width]
	}
	for i, limit := range c.Limits {
		ring, _ := slices.BinarySearch(c.rings, limit)
		if err := c.visit(source, i, c.format(totals[ring*c.width:])); err != nil {
			return err
		}
	}
	return nil
}
