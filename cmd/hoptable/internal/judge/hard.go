package judge

import (
	"cmp"
	"context"
	"slices"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/answer"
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
	if j.vast() {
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
	reversed, err := reverse(j.space)
	if answer.GaveUp(err) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	var pairs []table.Pair
	for i := 0; i < min(len(probes), 16, max(4, 1<<21/j.space.Len())) && ctx.Err() == nil; i++ {
		p, space, others := probes[i], j.space, j.Targets
		if p.backward {
			space, others = reversed, j.Sources
		}
		farthest, odd, err := j.survey(space, p, others)
		if answer.GaveUp(err) {
			continue
		} else if err != nil {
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
func (j *Trial) survey(space *bfs.Space, p probe, others Choice) (farthest, odd []bfs.State, err error) {
	lo, _ := j.space.Bounds()
	base, _ := space.Bounds()
	row, err := bfs.NewSearcher(space).From(base + (p.from - lo))
	if err != nil {
		return nil, nil, err
	}
	ways := countWays(space, row)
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
		best(&farthest, func(x bfs.State) float64 { return float64(side*cmp.Compare(x, p.from)) * float64(max(row[x-lo], 0)) })
	}
	best(&odd, func(x bfs.State) float64 { return ways[x-lo] - 1 })
	best(&odd, func(x bfs.State) float64 { return -float64(row[x-lo]) })
	return farthest, odd, nil
}

// countWays returns the number of shortest paths to each state, near enough to
// compare them. It leaves out free moves.
func countWays(space *bfs.Space, row []bfs.Distance) []float64 {
	var nearestFirst []int64
	for i, d := range row {
		if d != bfs.Unreachable {
			nearestFirst = append(nearestFirst, int64(d)<<32|int64(i))
		}
	}
	slices.Sort(nearestFirst)
	ways, moves := make([]float64, len(row)), space.Adjacency()
	for _, key := range nearestFirst {
		from := int32(key)
		ways[from] = max(ways[from], 1)
		for k, arc := range moves.From(from) {
			if to, cost := arc.To(), moves.Cost(from, k); cost > 0 && row[to]-cost == row[from] {
				ways[to] += ways[from]
			}
		}
	}
	return ways
}

// reverse returns a graph with every move of a space turned around. Its states
// are the space's indexes, and its costs are Distances.
func reverse(space *bfs.Space) (*bfs.Space, error) {
	if space.IsGraph() && !space.Directed() {
		return space, nil
	}
	moves := space.Adjacency()
	g := bfs.Graph{Nodes: bfs.Numbered(0, space.Len()), Edges: make([]bfs.Edge, 0, moves.Size()), Directed: true}
	for from := range int32(space.Len()) {
		for k, arc := range moves.From(from) {
			g.Edges = append(g.Edges, bfs.Edge{From: bfs.State(arc.To()), To: bfs.State(from)})
			if space.Weighted() || space.HasFreeMoves() {
				g.Costs = append(g.Costs, float64(moves.Cost(from, k)))
			}
		}
	}
	reversed, _, err := bfs.FromGraph(g)
	return reversed, err
}
