package table

import (
	"cmp"
	"context"
	"math"
	"slices"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/simd"
)

// Centrality sums up the distances from a source to the other targets that it reaches.
type Centrality struct {
	Source       bfs.State
	Reach        int          // how many
	Sum          int64        // of their distances
	Eccentricity bfs.Distance // the longest, or 0
	// Closeness is Reach ÷ Sum, and Harmonic the sum of 1 ÷ distance. Both are in
	// the units of the costs, 0 if Reach is, and +Inf where they divide by 0.
	Closeness, Harmonic float64
}

// Centrality calls visit for each source in turn. Nil targets mean all states.
func (t *Table) Centrality(ctx context.Context, sources, targets []bfs.State, visit func(Centrality) error) error {
	if err := cmp.Or(t.checkOpen(), checkStates(t.space, sources), checkStates(t.space, targets)); err != nil {
		return err
	}
	targets = distinct(targets)
	// A graph's sources are read or searched with their neighbours, wherever those
	// stand in the list. Only labels lose nothing by going in small steps.
	step := 1 << 18
	if t.info.Layout == Labels || t.space.Weighted() && t.stored == nil {
		step = 1 << 11
	}
	for part := range slices.Chunk(sources, step) {
		results := make([]Centrality, len(part))
		err := t.rows(ctx, part, targets, func(i int, row []bfs.Distance) error {
			_, isTarget := slices.BinarySearch(targets, part[i])
			results[i] = t.centrality(part[i], simd.Sum(row), isTarget || targets == nil)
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

func (t *Table) centrality(source bfs.State, s simd.Sums, isTarget bool) Centrality {
	unit := math.Pow10(t.space.Decimals())
	c := Centrality{Source: source, Reach: s.Reached, Sum: s.Sum, Eccentricity: bfs.Distance(s.Max), Harmonic: s.Harmonic * unit}
	if isTarget {
		c.Reach--
	}
	if c.Reach > 0 {
		c.Closeness = float64(c.Reach) * unit / float64(c.Sum)
	}
	if c.Reach > s.Positive {
		c.Harmonic = math.Inf(1)
	}
	return c
}
