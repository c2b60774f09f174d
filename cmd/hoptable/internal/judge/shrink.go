package judge

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"example.com/hoptable/bfs"
	"example.com/hoptable/table"
)

// shrinkTime, or three time limits if that is longer, bounds the search for a
// smaller failure.
const shrinkTime = 5 * time.Second

// shrink looks for a smaller input that fails: first fewer pairs, then one of
// the untried cases, then states nearer to the origin.
func (j *judge) shrink(parent context.Context, f *Failure, untried []table.Pair) (*Failure, error) {
	ctx, cancel := context.WithTimeout(parent, max(shrinkTime, 3*j.Timeout))
	defer cancel()
	passed := map[table.Pair]bool{}
	for {
		var inputs [][]table.Pair
		if len(f.Pairs) > 1 {
			inputs = fewerPairs(f)
		} else {
			for _, p := range j.smallerPairs(f.Pairs[0], untried) {
				if !passed[p] {
					inputs = append(inputs, []table.Pair{p})
				}
			}
		}
		n, err := j.tryAll(ctx, inputs)
		if len(f.Pairs) == 1 {
			for _, input := range inputs[:n] {
				passed[input[0]] = true
			}
		}
		switch {
		case errors.As(err, &f):
		case err == nil || ctx.Err() != nil:
			return f, parent.Err()
		default:
			return nil, err
		}
	}
}

// fewerPairs returns parts of a failing input. A program that forgets to reset
// its state fails only after other pairs, so the culprit alone is not enough.
func fewerPairs(f *Failure) [][]table.Pair {
	pairs := f.Pairs
	at := min(f.culprit, len(pairs)-1)
	inputs := [][]table.Pair{pairs[at : at+1]}
	if at+1 < len(pairs) {
		inputs = append(inputs, pairs[:at+1])
	}
	for size := len(pairs) / 2; size >= max(1, len(pairs)/8); size /= 2 {
		for from := 0; from < len(pairs); from += size {
			inputs = append(inputs, slices.Concat(pairs[:from], pairs[min(from+size, len(pairs)):]))
		}
	}
	return inputs
}

// smallerPairs returns pairs smaller than p, smallest first.
func (j *judge) smallerPairs(p table.Pair, untried []table.Pair) []table.Pair {
	const maxUntried = smallValues * smallValues
	origin := j.origin()
	size := func(q table.Pair) bfs.State {
		return max(q.Source-origin, origin-q.Source) + max(q.Target-origin, origin-q.Target)
	}
	bySize := func(a, b table.Pair) int {
		return cmp.Or(cmp.Compare(size(a), size(b)), cmp.Compare(a.Source, b.Source), cmp.Compare(a.Target, b.Target))
	}
	candidates := slices.SortedFunc(slices.Values(untried), bySize)
	candidates = candidates[:min(len(candidates), maxUntried)]
	for s, t := p.Source-origin, p.Target-origin; s != 0 || t != 0; s, t = s/2, t/2 {
		candidates = append(candidates,
			table.Pair{Source: p.Source - s, Target: p.Target - t},
			table.Pair{Source: p.Source - s, Target: p.Target},
			table.Pair{Source: p.Source, Target: p.Target - t})
	}
	slices.SortFunc(candidates, bySize)
	return slices.DeleteFunc(slices.Compact(candidates), func(q table.Pair) bool { return size(q) >= size(p) })
}
