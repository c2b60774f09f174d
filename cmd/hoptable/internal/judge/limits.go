package judge

import (
	"math/bits"
	"math/rand/v2"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/input/sources"
	"example.com/hoptable/table"
)

// Limits are the inputs that a problem allows. Its paths may go anywhere in the space.
type Limits struct {
	Sources, Targets Choice // nil for all
	Order            string // one of Orders
}

// Orders are the ways in which a source may stand to its target.
var Orders = []string{"any", "distinct", "rising", "falling"}

func (l *Limits) fillDefaults(space *bfs.Space) {
	lo, hi := space.Bounds()
	for _, c := range []*Choice{&l.Sources, &l.Targets} {
		if *c == nil {
			*c = Choice{{First: lo, Last: hi, Step: 1}}
		}
	}
}

func (l *Limits) allow(p table.Pair) bool {
	return l.allowOrder(p) && l.Sources.contains(p.Source) && l.Targets.contains(p.Target)
}

func (l *Limits) allowOrder(p table.Pair) bool {
	switch l.Order {
	case "distinct":
		return p.Source != p.Target
	case "rising":
		return p.Source < p.Target
	case "falling":
		return p.Source > p.Target
	}
	return true
}

// snap returns the pair of allowed states next to the given ones.
func (l *Limits) snap(source, target bfs.State) table.Pair {
	return table.Pair{Source: l.Sources.snap(source), Target: l.Targets.snap(target)}
}

// A Choice is some states, perhaps far too many to list.
type Choice []sources.Span

// gap returns how far apart two states are, which can exceed a State.
func gap(a, b bfs.State) uint64 { return uint64(max(a, b)) - uint64(min(a, b)) }

// snap returns x if it is chosen, and otherwise a chosen state next to it.
func (c Choice) snap(x bfs.State) bfs.State {
	best := c[0].First
	for _, s := range c {
		y := min(max(x, s.First), s.Last)
		if y -= bfs.State(gap(s.First, y) % uint64(s.Step)); gap(x, y) < gap(x, best) {
			best = y
		}
	}
	return best
}

func (c Choice) contains(x bfs.State) bool { return c.snap(x) == x }

// landmarks returns the lowest state, the one halfway, and the highest.
func (c Choice) landmarks() (lo, mid, hi bfs.State) {
	lo, hi = c[0].First, c[0].Last
	for _, s := range c {
		lo, hi = min(lo, s.First), max(hi, s.Last)
	}
	return lo, c.snap(lo + bfs.State(gap(lo, hi)/2)), c.snap(hi)
}

func (c Choice) single() bool {
	lo, _, hi := c.landmarks()
	return lo == hi
}

// size counts the states, twice where spans overlap.
func (c Choice) size() (n float64) {
	for _, s := range c {
		n += float64(s.Steps()) + 1
	}
	return n
}

// all lists the states, which must be few enough for that.
func (c Choice) all(yield func(bfs.State) bool) {
	for _, s := range c {
		for i := range s.Steps() + 1 {
			if !yield(s.At(i)) {
				return
			}
		}
	}
}

// random picks a span, and half of the time any of its states alike. Otherwise
// every number of digits is equally likely, and powers of two are favoured.
func (c Choice) random(r *rand.Rand) bfs.State {
	i := r.IntN(len(c))
	s, span := c[i], c[i:i+1]
	if r.IntN(2) == 0 {
		return s.At(r.Uint64N(max(s.Steps()+1, s.Steps())))
	}
	digits := r.IntN(bits.Len64(gap(s.First, s.Last)) + 1)
	offset := bfs.State(r.Uint64() >> (64 - digits))
	if r.IntN(4) == 0 {
		offset = 1<<digits + bfs.State(r.IntN(3)-1)
	}
	origin := span.snap(0)
	if s.First < origin && (origin == span.snap(s.Last) || r.IntN(2) == 0) {
		offset = -offset
	}
	return span.snap(origin + offset)
}
