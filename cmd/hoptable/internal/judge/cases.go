package judge

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"slices"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/answer"
	"example.com/hoptable/internal/pipeline"
	"example.com/hoptable/table"
)

// smallValues is how many states near zero are tried against each other.
const smallValues = 8

// A candidate is a pair that may become a case.
type candidate struct {
	solved
	random, outOfReach bool
}

// dull reports whether a pair has no path, or the one of counting up or down.
// That is so for half of all pairs in many a puzzle, and few solutions get it wrong.
func (j *Trial) dull(c solved) bool {
	if c.distance == bfs.Unreachable {
		return true
	}
	return len(j.space.Variables()) == 1 && uint64(c.distance) == gap(c.Source, c.Target)
}

// makeCases finds distinct pairs, those most likely to catch a mistake first.
func (j *Trial) makeCases(ctx context.Context) error {
	quick := j.quickTable()
	solve := func(ctx context.Context, c candidate) (_ candidate, err error) {
		if c.solved, err = j.solve(ctx, quick, c.Pair); answer.GaveUp(err) {
			c.outOfReach, err = true, nil
		}
		return c, err
	}
	candidates := pipeline.Map(j.Jobs, j.propose, pipeline.Shared(solve))
	var spare []solved // dull ones, in case there are too few others
	dullRoom, enough := j.Cases/16, errors.New("enough")
	err := candidates(ctx, func(c candidate) error {
		switch dull := c.random && j.dull(c.solved); {
		case c.outOfReach:
			j.LeftOut++
		case dull && dullRoom == 0:
			spare = append(spare, c.solved)
		case dull:
			dullRoom--
			fallthrough
		default:
			j.cases = append(j.cases, c.solved)
		}
		if len(j.cases) == j.Cases || len(spare)/2 >= j.Cases || j.LeftOut/2 > j.Cases+25 {
			return enough
		}
		return nil
	})
	j.cases = append(j.cases, spare[:min(len(spare), j.Cases-len(j.cases))]...)
	switch {
	case err != nil && !errors.Is(err, enough):
		return err
	case len(j.cases) > 0:
		return nil
	case j.LeftOut > 0:
		const format = "%w: none of %d pairs could be answered: " +
			"raise --budget, or choose nearer --sources and --targets"
		return fmt.Errorf(format, bfs.ErrBudget, j.LeftOut)
	}
	return fmt.Errorf("--sources, --targets and --order leave no pair to ask: %w", fs.ErrInvalid)
}

// propose emits allowed pairs, each once, in an order that only the seed decides.
func (j *Trial) propose(ctx context.Context, emit func(candidate) error) error {
	seen := map[table.Pair]bool{}
	offer := func(random bool, pairs ...table.Pair) error {
		for _, p := range pairs {
			if !seen[p] && j.allow(p) {
				seen[p] = true
				if err := emit(candidate{solved: solved{Pair: p}, random: random}); err != nil {
					return err
				}
			}
		}
		return ctx.Err()
	}
	hard, err := j.hardPairs(ctx)
	if err == nil {
		err = offer(false, slices.Concat(j.edgePairs(), hard, j.smallPairs())...)
	}
	r := rand.New(rand.NewPCG(j.Seed, 0))
	if err == nil && j.Sources.size()*j.Targets.size() <= 4*float64(j.Cases) { // chance would miss the last few
		return offer(true, j.allPairs(r)...)
	}
	live := table.Live(j.space, table.Options{})
	for draws := 0; err == nil && draws/20 < j.Cases; draws++ {
		p := table.Pair{Source: j.Sources.random(r), Target: j.Targets.random(r)}
		if !j.space.IsGraph() && !j.Targets.single() && r.IntN(3) == 0 {
			p = j.wander(ctx, live, p, r)
		}
		err = offer(true, p)
	}
	return err
}

func (j *Trial) edgePairs() []table.Pair {
	lo, mid, hi := j.Sources.landmarks()
	first, _, last := j.Targets.landmarks()
	var pairs []table.Pair
	for _, p := range [][2]bfs.State{
		{lo, last}, {hi, first}, {lo, first}, {hi, last}, {mid, mid},
		{lo, first + 1}, {lo + 1, first}, {hi - 1, last}, {hi, last - 1},
		{mid, last}, {mid + 1, last}, {mid, last - 1}, {lo + 1, last}, {hi, first + 1}, {hi - 1, first},
	} {
		pairs = append(pairs, j.snap(p[0], p[1]))
	}
	return pairs
}

func (j *Trial) smallPairs() []table.Pair {
	origin := j.snap(0, 0)
	var pairs []table.Pair
	add := func(a, b bfs.State) {
		pairs = append(pairs, table.Pair{Source: origin.Source + b, Target: origin.Target + a})
		pairs = append(pairs, table.Pair{Source: origin.Source + a, Target: origin.Target + b})
	}
	for a := range bfs.State(smallValues) {
		for b := range a + 1 {
			if add(a, b); b > 0 && a < smallValues/2 {
				add(a, -b)
				add(-a, -b)
			}
		}
	}
	return pairs
}

func (j *Trial) allPairs(r *rand.Rand) []table.Pair {
	var pairs []table.Pair
	for source := range j.Sources.all {
		for target := range j.Targets.all {
			pairs = append(pairs, table.Pair{Source: source, Target: target})
		}
	}
	r.Shuffle(len(pairs), func(a, b int) { pairs[a], pairs[b] = pairs[b], pairs[a] })
	return pairs
}

// wander moves a pair's target to where random moves from its source lead. In a
// wide range, two states picked apart seldom have a path that can be found.
func (j *Trial) wander(ctx context.Context, live *table.Table, p table.Pair, r *rand.Rand) table.Pair {
	at := p.Source
	step := func(_ bfs.State, near []bfs.Neighbor) error {
		at = near[r.IntN(len(near))].State
		return nil
	}
	for range 1 + r.IntN(2<<r.IntN(6)) {
		if err := live.Near(ctx, []bfs.State{at}, table.NearOptions{Nearest: 8}, step); err != nil {
			break // the pair so far is as good as any
		}
		if j.Targets.contains(at) {
			p.Target = at
		}
	}
	return p
}
