package search

import (
	"cmp"
	"math/big"
	"slices"

	"example.com/hoptable/internal/graph"
)

// Count returns the number of shortest paths. Parallel edges count apart.
func (r *Route) Count() (*big.Int, error) {
	if r.Moves.Outline().Free {
		return nil, ErrFreeMoves
	}
	total := new(big.Int)
	if r.Weight == graph.Unreachable {
		return total, nil
	}
	stops, err := r.lastStops()
	if err != nil {
		return nil, err
	}
	var due, level []ways // the stops yet to be passed, farthest first, and the farthest of them
	for _, s := range stops {
		due = insertWays(due, ways{s, big.NewInt(1)})
	}
	for w := r.walker(); len(due) > 0; {
		n := 1
		for n < len(due) && due[n].weight == due[0].weight {
			n++
		}
		level = sumByNode(append(level[:0], due[:n]...))
		due = slices.Delete(due, 0, n)
		for _, at := range level {
			parents, err := w.parents(at.stop)
			switch {
			case err != nil:
				return nil, err
			case r.beginsAt(at.stop):
				total.Add(total, at.count)
			case len(parents) == 0:
				return nil, r.inconsistent(at.node)
			}
			for _, p := range parents {
				due = insertWays(due, ways{stop{p.Node, at.weight - p.Weight}, at.count})
			}
		}
	}
	return total, nil
}

// ways is a number of shortest paths from a stop to the target. Counts are shared
// between stops, so they are never changed.
type ways struct {
	stop
	count *big.Int
}

// insertWays looks from the end, which is where they belong if all edges weigh the same.
func insertWays(due []ways, w ways) []ways {
	at := len(due)
	for at > 0 && due[at-1].weight < w.weight {
		at--
	}
	return slices.Insert(due, at, w)
}

func sumByNode(all []ways) []ways {
	slices.SortFunc(all, func(a, b ways) int { return cmp.Compare(a.node, b.node) })
	sums := all[:0]
	for _, w := range all {
		if last := len(sums) - 1; last >= 0 && sums[last].node == w.node {
			sums[last].count = new(big.Int).Add(sums[last].count, w.count)
		} else {
			sums = append(sums, w)
		}
	}
	return sums
}
