package judge

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/answer"
	"example.com/hoptable/table"
)

// shrinkTime, or three time limits if that is longer, bounds the search for a
// smaller failure.
const shrinkTime = 5 * time.Second

// shrink looks for a smaller input that fails: fewer cases, then states nearer
// to zero, then a shorter path with the same verdict. Of the user's own cases it
// only takes fewer, since it cannot know what else the problem allows.
func (p *program) shrink(parent context.Context, f *Failure, untried []solved) (*Failure, error) {
	ctx, cancel := context.WithTimeout(parent, max(shrinkTime, 3*p.Timeout))
	defer cancel()
	quick, passed := p.quickTable(), map[table.Pair]bool{}
	tryPairs := func(pairs []table.Pair, sought Verdict) error { // "" seeks any
		if len(f.cases) > 1 || p.Own != nil {
			return nil
		}
		pairs = slices.DeleteFunc(pairs, func(q table.Pair) bool { return passed[q] || !p.allow(q) })
		return tryAll(ctx, p, pairs, func(ctx context.Context, q table.Pair) error {
			c, err := p.solve(ctx, quick, q)
			if answer.GaveUp(err) {
				return nil
			} else if err != nil {
				return err
			}
			err = p.try(ctx, []solved{c})
			if other := (*Failure)(nil); errors.As(err, &other) && sought != "" && other.verdict != sought {
				return nil
			}
			return err
		}, func(q table.Pair) { passed[q] = true })
	}
	for _, attempt := range []func() error{
		func() error { return tryAll(ctx, p, fewerCases(f), p.try, func([]solved) {}) },
		func() error { return tryPairs(p.smallerPairs(f.cases[0].Pair, untried), "") },
		func() error {
			path, err := p.path(ctx, f.cases[0].Pair)
			if err != nil {
				return err
			}
			return tryPairs(partsOf(path), f.verdict)
		},
	} {
		err := attempt()
		for errors.As(err, &f) {
			err = attempt()
		}
		if ctx.Err() != nil {
			break
		} else if err != nil {
			return nil, err
		}
	}
	return f, parent.Err()
}

// fewerCases returns parts of a failing input. A program that forgets to reset
// its state fails only after other cases, so the culprit alone is not enough.
func fewerCases(f *Failure) [][]solved {
	cases, at := f.cases, f.culprit
	if len(cases) == 1 {
		return nil
	}
	inputs := [][]solved{cases[at : at+1]}
	if at+1 < len(cases) {
		inputs = append(inputs, cases[:at+1])
	}
	for size := len(cases) / 2; size >= max(1, len(cases)/8); size /= 2 {
		for from := 0; from < len(cases); from += size {
			inputs = append(inputs, slices.Concat(cases[:from], cases[min(from+size, len(cases)):]))
		}
	}
	return inputs
}

// smallerPairs returns pairs smaller than p, smallest first.
func (j *Trial) smallerPairs(p table.Pair, untried []solved) []table.Pair {
	origin := j.snap(0, 0)
	size := func(q table.Pair) float64 {
		return float64(gap(q.Source, origin.Source)) + float64(gap(q.Target, origin.Target))
	}
	bySize := func(a, b table.Pair) int {
		return cmp.Or(cmp.Compare(size(a), size(b)), cmp.Compare(a.Source, b.Source), cmp.Compare(a.Target, b.Target))
	}
	var pairs []table.Pair
	for _, c := range untried {
		pairs = append(pairs, c.Pair)
	}
	slices.SortFunc(pairs, bySize)
	pairs = pairs[:min(len(pairs), smallValues*smallValues)]
	for s, t := p.Source-origin.Source, p.Target-origin.Target; s != 0 || t != 0; s, t = s/2, t/2 {
		source, target := p.Source-s, p.Target-t
		pairs = append(pairs, j.snap(source, target), j.snap(source, p.Target), j.snap(p.Source, target))
	}
	slices.SortFunc(pairs, bySize)
	return slices.DeleteFunc(slices.Compact(pairs), func(q table.Pair) bool { return size(q) >= size(p) })
}

// partsOf returns the pairs at the ends of a path's first and last parts, the
// shortest first. Any part of a shortest path is one too.
func partsOf(path []bfs.State) []table.Pair {
	var pairs []table.Pair
	last := len(path) - 1
	var lengths []int
	for n := 1; n < last; n *= 2 {
		lengths = append(lengths, n, last-n)
	}
	slices.Sort(lengths)
	for _, n := range slices.Compact(lengths) {
		head := table.Pair{Source: path[0], Target: path[n]}
		tail := table.Pair{Source: path[last-n], Target: path[last]}
		pairs = append(pairs, head, tail)
	}
	return pairs
}
