package judge

import (
	"cmp"
	"context"
	"slices"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/search"
	"example.com/hoptable/internal/space"
	"example.com/hoptable/table"
)

// A probe is a whole search from a source or, backward, to a target.
type probe struct {
	from     bfs.State
	backward bool
}

func (p probe) pair(other bfs.State) table.Pair {
	if p.backward {
		return table.Pair{Source: other, Target: p.from}
	}
	return table.Pair{Source: p.from, Target: other}
}

// hardPairs returns the pairs that stand out in a few whole searches. These start
// from the ends and the middle, and then back from the farthest states found.
func (j *Trial) hardPairs(ctx context.Context) ([]table.Pair, error) {
	inner := space.Open(j.space)
	if j.vast() || inner.Sites != nil { // the searches below take states for nodes
		return nil, nil
	}
	var probes []probe
	add := func(p probe) {
		// With one source or one target, the search from there sees every pair.
		needless := p.backward && j.Sources.single() || !p.backward && j.Targets.single() && !j.Sources.single()
		if !needless && !slices.Contains(probes, p) {
			probes = append(probes, p)
		}
	}
	lo, mid, hi := j.Sources.landmarks()
	first, middle, last := j.Targets.landmarks()
	for _, p := range []probe{{last, true}, {lo, false}, {first, true}, {hi, false}, {middle, true}, {mid, false}} {
		add(p)
	}
	forward, err := graph.Load(ctx, inner.Moves)
	if err != nil {
		return nil, err
	}
	backward := forward.Reverse()
	var pairs []table.Pair
	for i := 0; i < min(len(probes), 16, max(4, 1<<21/j.space.Len())) && ctx.Err() == nil; i++ {
		p, g, others := probes[i], forward, j.Targets
		if p.backward {
			g, others = backward, j.Sources
		}
		farthest, odd, err := j.survey(ctx, g, p, others)
		if err != nil {
			return nil, err
		}
		for _, x := range farthest {
			add(probe{x, !p.backward})
		}
		for _, x := range append(farthest, odd...) {
			pairs = append(pairs, p.pair(x))
		}
	}
	return pairs, ctx.Err()
}

// survey returns the farthest of the other states below and above a probe's own,
// and two odd ones: that with the most ways, and one out of reach.
func (j *Trial) survey(
	ctx context.Context, g *graph.Graph, p probe, others Choice,
) (farthest, odd []bfs.State, err error) {
	lo, _ := j.space.Bounds()
	row, err := search.NewWeightSeries(g).From(ctx, graph.End{Node: graph.Node(p.from - lo)})
	if err != nil {
		return nil, nil, err
	}
	ways := countWays(g, row)
	best := func(to *[]bfs.State, score func(x bfs.State) float64) {
		top, at := 0.0, p.from
		for x := range others.all {
			if s := score(x); s > top && j.allowOrder(p.pair(x)) {
				top, at = s, x
			}
		}
		if top > 0 {
			*to = append(*to, at)
		}
	}
	for _, side := range []int{-1, 1} {
		best(&farthest, func(x bfs.State) float64 {
			sign := side * cmp.Compare(x, p.from) // negative on the other side
			return float64(sign) * float64(max(row[x-lo], 0))
		})
	}
	best(&odd, func(x bfs.State) float64 { return ways[x-lo] - 1 })
	best(&odd, func(x bfs.State) float64 { return -float64(row[x-lo]) })
	return farthest, odd, nil
}

// countWays returns the number of shortest paths to each state, near enough to
// compare them. It leaves out free moves.
func countWays(g *graph.Graph, row []graph.Weight) []float64 {
	var nearestFirst []int32
	for v, w := range row {
		if w != graph.Unreachable {
			nearestFirst = append(nearestFirst, int32(v))
		}
	}
	slices.SortFunc(nearestFirst, func(a, b int32) int { return cmp.Compare(row[a], row[b]) })
	ways := make([]float64, len(row))
	for _, from := range nearestFirst {
		ways[from] = max(ways[from], 1)
		for id := g.First[from]; id < g.First[from+1]; id++ {
			if e := g.Edge(from, id); e.Weight > 0 && row[e.To]-e.Weight == row[from] {
				ways[e.To] += ways[from]
			}
		}
	}
	return ways
}
