package table

import (
	"context"
	"math"
	"math/big"
	"math/bits"
	"slices"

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

// Centrality calls visit for each source in turn. Nil targets mean all states.
func (t *Table) Centrality(ctx context.Context, sources, targets []bfs.State, visit func(Centrality) error) (err error) {
	if err := t.check(sources...); err != nil {
		return err
	}
	targets = distinct(targets)
	if targets == nil && t.space.Sites != nil {
		if targets, err = t.space.Names.All(); err != nil {
			return err
		}
	}
	m, err := t.Matrix(targets)
	if err != nil {
		return err
	}
	// Tiles and bands take a source with its neighbours, wherever those stand in the list.
	// The others lose nothing by going in small steps.
	step := 1 << 18
	if t.info.Layout == Labels || t.stored == nil && t.space.Moves.Outline().Weighted {
		step = 1 << 11
	}
	for part := range slices.Chunk(sources, step) {
		results := make([]Centrality, len(part))
		err := m.Rows(ctx, part, func(i int, row []bfs.Distance) error {
			_, isTarget := slices.BinarySearch(targets, part[i])
			results[i] = t.centrality(part[i], row, isTarget || targets == nil)
			return nil
		})
		for i := 0; i < len(part) && err == nil; i++ {
			err = visit(results[i])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (t *Table) centrality(source bfs.State, row []bfs.Distance, isTarget bool) Centrality {
	sum := sumNarrow
	if longest, _ := t.space.Units.Split(t.space.Moves.Outline().Longest); longest > graph.MaxNarrow {
		sum = sumWide
	}
	c, positive := sum(row)
	unit := math.Pow10(t.Space().Measure().Decimals)
	c.Source = source
	c.Harmonic *= unit
	if isTarget {
		c.Reach--
	}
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
	return Centrality{Reach: s.Reached, Sum: big.NewInt(s.Sum), Eccentricity: bfs.Distance(s.Max), Harmonic: s.Harmonic}, s.Positive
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
