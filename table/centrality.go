package table

import (
	"context"
	"math"
	"math/big"
	"math/bits"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/simd"
)

// Centrality sums up the distances from a source to the other targets that it reaches.
type Centrality struct {
	Source       bfs.State
	Reach        int          // how many
	Sum          *big.Int     // of their distances
	Eccentricity bfs.Distance // the longest, or 0
	// Closeness is Reach ÷ Sum, and Harmonic the sum of 1 ÷ distance. Both are in
	// the units of the costs, 0 if Reach is, and +Inf where they divide by 0.
	Closeness, Harmonic float64
}

// Centrality calls visit with the sources in order, a batch at a time, and the index of the
// batch's first. A node is never its own target, however often it is listed. A point is
// left out once, since a second at the same spot may be another shop.
func (g *Targets) Centrality(
	ctx context.Context, sources []Place, visit func(first int, batch []Centrality) error,
) error {
	t := g.table
	// Tiles and bands take a source with its neighbours, wherever those stand in the list.
	// The others lose nothing by going in small steps.
	step := 1 << 18
	if t.info.Layout == Labels || t.stored == nil && t.space.Moves.Outline().Weighted {
		step = 1 << 11
	}
	selves := g.selves()
	for first := 0; first < len(sources); first += step {
		part := sources[first:min(first+step, len(sources))]
		batch := make([]Centrality, len(part))
		err := g.Rows(ctx, part, func(i int, row []bfs.Distance) error {
			source := part[i].State()
			batch[i] = t.centrality(source, row, selves(source, row))
			return nil
		})
		if err == nil {
			err = visit(first, batch)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// selves returns a function that counts the targets in a source's row which are the source itself.
func (g *Targets) selves() func(source bfs.State, row []bfs.Distance) int {
	if g.list == nil {
		return func(bfs.State, []bfs.Distance) int { return 1 }
	}
	indexes := map[bfs.State][]int{}
	for i, p := range g.list.Places {
		if x := p.State(); indexes[x] == nil || g.table.space.Roads() == nil {
			indexes[x] = append(indexes[x], i)
		}
	}
	return func(source bfs.State, row []bfs.Distance) int {
		own := indexes[source]
		if own == nil || row[own[0]] != 0 { // a point may have been located in two ways
			return 0
		}
		return len(own)
	}
}

func (t *Table) centrality(source bfs.State, row []bfs.Distance, selves int) Centrality {
	sum := sumNarrow
	if longest, _ := t.space.Units.Split(t.space.Moves.Outline().Longest); longest > graph.MaxNarrow {
		sum = sumWide
	}
	c, positive := sum(row)
	unit := math.Pow10(t.Space().Measure().Decimals)
	c.Source = source
	c.Harmonic *= unit
	c.Reach -= selves
	if c.Reach > 0 {
		total, _ := c.Sum.Float64()
		c.Closeness = float64(c.Reach) * unit / total
	}
	if c.Reach > positive {
		c.Harmonic = math.Inf(1)
	}
	return c
}

// sumNarrow and sumWide add up the distances that are reached, and count those above 0.
func sumNarrow(row []bfs.Distance) (c Centrality, positive int) {
	s := simd.Sum(row)
	c = Centrality{Reach: s.Reached, Sum: big.NewInt(s.Sum), Eccentricity: bfs.Distance(s.Max), Harmonic: s.Harmonic}
	return c, s.Positive
}

func sumWide(row []bfs.Distance) (c Centrality, positive int) {
	var total wideSum
	for _, d := range row {
		if d >= 0 {
			c.Reach++
		}
		if d > 0 {
			positive++
			total.add(d)
			c.Eccentricity = max(c.Eccentricity, d)
			c.Harmonic += 1 / float64(d)
		}
	}
	c.Sum = total.big()
	return c, positive
}

// A wideSum adds distances in 128 bits.
type wideSum struct{ high, low uint64 }

func (s *wideSum) add(d bfs.Distance) {
	var carry uint64
	s.low, carry = bits.Add64(s.low, uint64(d), 0)
	s.high += carry
}

func (s *wideSum) big() *big.Int {
	sum := new(big.Int).SetUint64(s.high)
	return sum.Lsh(sum, 64).Add(sum, new(big.Int).SetUint64(s.low))
}
