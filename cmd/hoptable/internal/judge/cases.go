package judge

import (
	"math"
	"math/rand/v2"
	"slices"

	"example.com/hoptable/bfs"
	"example.com/hoptable/table"
)

// smallValues is how many states near zero are tried against each other.
const smallValues = 9

// origin returns the state nearest to zero. Cases grow outwards from it.
func (j *judge) origin() bfs.State {
	lo, hi := j.space.Bounds()
	return min(max(0, lo), hi)
}

// cases returns distinct pairs, those most likely to catch a mistake first.
func (j *judge) cases() ([]table.Pair, error) {
	lo, hi := j.space.Bounds()
	n := int64(j.space.Len())
	want := int(min(int64(j.Cases), n*n))
	var cases []table.Pair
	seen := map[table.Pair]bool{}
	add := func(source, target bfs.State) {
		p := table.Pair{Source: source, Target: target}
		if len(cases) < want && j.space.Contains(source) && j.space.Contains(target) && !seen[p] {
			seen[p], cases = true, append(cases, p)
		}
	}

	mid := lo + (hi-lo)/2
	for _, p := range [][2]bfs.State{
		{lo, hi}, {hi, lo}, {lo, lo}, {hi, hi}, {mid, mid}, {lo, lo + 1}, {lo + 1, lo}, {hi - 1, hi}, {hi, hi - 1},
		{mid, hi}, {mid + 1, hi}, {mid, hi - 1}, {lo + 1, hi}, {hi, lo + 1},
	} {
		add(p[0], p[1])
	}
	// The longest distances: to the farthest state, and on from there.
	searcher := bfs.NewSearcher(j.space)
	for _, source := range []bfs.State{lo, mid, hi} {
		for range 2 {
			row, err := searcher.From(source)
			if err != nil {
				return nil, err
			}
			if at := slices.Index(row, bfs.Unreachable); at >= 0 {
				add(source, lo+bfs.State(at))
			}
			farthest := lo + bfs.State(slices.Index(row, slices.Max(row)))
			add(source, farthest)
			source = farthest
		}
	}
	origin := j.origin()
	for a := range bfs.State(smallValues) {
		for b := range a + 1 {
			add(origin+b, origin+a)
			add(origin+a, origin+b)
			if b > 0 && a < smallValues/2 {
				add(origin-b, origin+a)
				add(origin+a, origin-b)
				add(origin-a, origin-b)
			}
		}
	}
	random := rand.New(rand.NewPCG(j.Seed, 0))
	for len(cases) < want {
		add(j.randomState(random), j.randomState(random))
	}
	return cases, nil
}

// randomState is uniform half of the time. Otherwise every number of digits is
// equally likely, and the result may be outside the space.
func (j *judge) randomState(random *rand.Rand) bfs.State {
	lo, _ := j.space.Bounds()
	if random.IntN(2) == 0 {
		return lo + bfs.State(random.IntN(j.space.Len()))
	}
	offset := bfs.State(math.Pow(float64(j.space.Len()), random.Float64()))
	if lo < j.origin() && random.IntN(2) == 0 {
		offset = -offset
	}
	return j.origin() + offset
}
