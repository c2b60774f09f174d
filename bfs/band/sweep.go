package band

import (
	"context"
	"fmt"
	"slices"

	"example.com/hoptable/bfs"
)

// The searches count their work in units of about one arc followed.
const (
	visitWork  = 4       // for bitSearch to settle a state once
	packWork   = 40      // for bitSearch to turn a state's bits into a shape
	checkEvery = 1 << 16 // between looks at the budget and the context
)

// shallow is the depth of search below which a graph counts as a small world.
const shallow = 64

// A Sweeper searches from one band of sources after another. It chooses between
// its searches by the work that they have needed so far; the result is the same
// whichever runs. It is not safe for concurrent use: give each goroutine its own.
type Sweeper struct {
	space *bfs.Space

	// Each is made when first needed.
	plain  *bfs.Searcher
	shared *sharedSearch
	bits   *bitSearch

	budget  int64 // the work that sharedSearch may spend before it gives way
	wait    int   // bands until sharedSearch is tried again
	backoff int   // the last such wait
}

// NewSweeper returns a Sweeper of the space.
func NewSweeper(space *bfs.Space) *Sweeper { return &Sweeper{space: space} }

// Sweep returns the distances from 1 to [Lanes] sources, given in rising order.
// It is fastest when the sources are a few moves apart.
func (s *Sweeper) Sweep(ctx context.Context, sources []bfs.State) (*Band, error) {
	lanes, err := s.indexes(sources)
	if err != nil {
		return nil, err
	}
	if len(sources) == 1 || s.plain == nil {
		if s.plain == nil {
			s.plain = bfs.NewSearcher(s.space)
		}
		row, err := s.plain.From(sources[len(sources)-1])
		if err != nil {
			return nil, err
		}
		if s.budget == 0 {
			s.plan(slices.Max(row))
		}
		if len(sources) == 1 {
			return fromRow(row), nil
		}
	}
	if b := s.sweep(ctx, lanes); b != nil {
		return b, nil
	}
	return nil, ctx.Err()
}

func (s *Sweeper) indexes(sources []bfs.State) ([]int32, error) {
	if len(sources) == 0 || len(sources) > Lanes {
		return nil, fmt.Errorf("a band has 1 to %d sources, not %d", Lanes, len(sources))
	}
	lo, _ := s.space.Bounds()
	lanes := make([]int32, len(sources))
	for i, source := range sources {
		if err := s.space.Check(source); err != nil {
			return nil, err
		}
		if i > 0 && source <= sources[i-1] {
			return nil, fmt.Errorf("the sources of a band must rise, but %d follows %d", source, sources[i-1])
		}
		lanes[i] = int32(source - lo)
	}
	return lanes, nil
}

// plan makes the first choice of search from the depth of one plain search.
// The budget is half of what bitSearch would need at worst, when each state is
// settled once a level or once a lane, at about four arcs a state.
func (s *Sweeper) plan(depth bfs.Distance) {
	s.budget = min(int64(depth)+1, Lanes) * (visitWork + 4) * int64(s.space.Len()) / 2
	if depth < shallow && s.space.IsGraph() {
		s.wait = 1
	}
}

// sweep returns nil only if ctx has ended.
func (s *Sweeper) sweep(ctx context.Context, lanes []int32) *Band {
	if s.wait == 0 {
		if s.shared == nil {
			s.shared = newSharedSearch(s.space.Adjacency())
		}
		if b := s.shared.run(ctx, lanes, s.budget); b != nil || ctx.Err() != nil {
			s.budget, s.backoff = max(s.budget, 2*s.shared.work), 0
			return b
		}
		// Waiting ever longer keeps lost attempts to a sliver of the whole.
		s.shared = nil
		s.backoff = 2*s.backoff + 1
		s.wait = s.backoff
	}
	s.wait--
	if s.bits == nil {
		s.bits = newBitSearch(s.space)
	}
	b := s.bits.run(ctx, lanes)
	s.budget = s.bits.work / 3
	return b
}
