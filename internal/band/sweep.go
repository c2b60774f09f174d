package band

import (
	"context"
	"fmt"
	"slices"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/memory"
)

// The searches count their work in units of about one arc followed.
const (
	visitWork  = 4       // for bitSearch to settle a state once
	packWork   = 40      // for bitSearch to turn a state's bits into a shape
	partsWork  = 128     // for a state to be searched in parts, and joined
	checkEvery = 1 << 16 // between looks at the budget and the context
)

// partLanes is the height of the parts of a band that is too spread out.
const partLanes = Lanes / 4

// bitSearchBytes is what a bitSearch takes for each state, with a few planes and its shapes.
const bitSearchBytes = 400

// shallow is the depth of search below which a graph counts as a small world.
const shallow = 64

// A Sweeper searches from one band of sources after another. It chooses between
// its searches by the work that they have needed so far; the result is the same
// whichever runs. It is not safe for concurrent use: give each goroutine its own.
type Sweeper struct {
	space *bfs.Space

	// Each is made when first needed, and dropped when it loses.
	shared *sharedSearch
	bits   *bitSearch
	rows   *rowSearch

	sharedTurn, partsTurn, bitsTurn turn
	sharedBudget                    int64 // the work of the search that would stand in; 0 before the first band
}

// A turn says when to try a search that has lost before. Waiting ever longer
// keeps lost attempts to a sliver of the whole.
type turn struct{ wait, backoff int }

// due is called once for each band that the search could take.
func (t *turn) due() bool {
	t.wait = max(t.wait-1, -1)
	return t.wait < 0
}

func (t *turn) won() { t.backoff = 0 }

func (t *turn) lost() { t.wait, t.backoff = t.backoff, 2*t.backoff+1 }

// NewSweeper returns a Sweeper of the space.
func NewSweeper(space *bfs.Space) *Sweeper { return &Sweeper{space: space} }

// Sweep returns the distances from 1 to [Lanes] sources, given in rising order.
// It is fastest when the sources are a few moves apart.
func (s *Sweeper) Sweep(ctx context.Context, sources []bfs.State) (*Band, error) {
	lanes, err := s.indexes(sources)
	if err != nil {
		return nil, err
	}
	if s.rows == nil {
		s.rows = newRowSearch(s.space)
	}
	if len(lanes) > 1 && !s.space.Weighted() {
		if err := s.space.Load(ctx); err != nil {
			return nil, err
		}
		if b := s.together(ctx, lanes); b != nil {
			return b, nil
		}
	}
	return s.rows.run(ctx, lanes)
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

// together tries the searches that share work, from the most specialized down,
// each with a budget below what the next would need. It returns nil if all lose,
// or ctx has ended.
func (s *Sweeper) together(ctx context.Context, lanes []int32) *Band {
	arcs := s.space.Adjacency()
	rowsWork := int64(len(lanes)+packWork) * int64(arcs.Len()+arcs.Size()/4)
	if s.sharedBudget == 0 {
		s.sharedBudget = rowsWork
		if s.space.IsGraph() && s.isShallow(ctx, lanes[0]) {
			s.sharedTurn.wait = 1
		}
	}

	if s.sharedTurn.due() {
		if s.shared == nil {
			s.shared = newSharedSearch(arcs)
		}
		if b := s.share(ctx, lanes); b != nil || ctx.Err() != nil {
			s.sharedTurn.won()
			s.sharedBudget = max(s.sharedBudget, min(2*s.shared.work, rowsWork))
			return b
		}
		s.sharedTurn.lost()
		s.shared = nil
	}
	if s.bitsTurn.due() && (s.bits != nil || s.startBits(ctx, lanes, rowsWork)) {
		if b := s.bits.run(ctx, lanes, rowsWork); b != nil || ctx.Err() != nil {
			s.bitsTurn.won()
			s.sharedBudget = s.bits.work
			return b
		}
		s.bitsTurn.lost()
		s.bits = nil
	}
	s.sharedBudget = rowsWork
	return nil
}

// share runs the shared search, on parts of a graph's band if that is cheaper.
func (s *Sweeper) share(ctx context.Context, lanes []int32) *Band {
	budget := partsWork * int64(len(s.shared.labels))
	if s.space.IsGraph() && len(lanes) > partLanes && budget < s.sharedBudget && s.partsTurn.due() {
		if b := s.shared.run(ctx, lanes, budget); b != nil {
			return b
		}
		if b := s.inParts(ctx, lanes, budget/2); b != nil {
			s.partsTurn.won()
			return b
		}
		s.partsTurn.lost()
	}
	return s.shared.run(ctx, lanes, s.sharedBudget)
}

// inParts suits lanes that lie in several places, or around a large area. Their
// waves cross everywhere, so each state has a shape of its own and changes many
// times, while each part by itself has few shapes. It returns nil if two parts go
// over budget.
func (s *Sweeper) inParts(ctx context.Context, lanes []int32, budget int64) *Band {
	var parts []*Band
	var picks []Pick
	for part := range slices.Chunk(lanes, partLanes) {
		b := s.shared.run(ctx, part, budget)
		if b == nil && slices.Contains(parts, nil) {
			return nil
		}
		for lane := range part {
			picks = append(picks, Pick{len(parts), lane})
		}
		parts = append(parts, b)
	}
	if i := slices.Index(parts, nil); i >= 0 {
		var err error
		if parts[i], err = s.rows.run(ctx, lanes[i*partLanes:min((i+1)*partLanes, len(lanes))]); err != nil {
			return nil
		}
	}
	return Join(parts, picks)
}

// startBits makes the bit search, unless it lacks the memory or would go over
// budget. It visits a state once for each distinct distance in its column, and
// those between one lane and the others are a fair sample.
func (s *Sweeper) startBits(ctx context.Context, lanes []int32, budget int64) bool {
	row, err := s.rows.row(ctx, lanes[0])
	if err != nil {
		return false
	}
	distinct := map[bfs.Distance]bool{}
	for _, lane := range lanes {
		distinct[row[lane]] = true
	}
	states, arcs := int64(len(row)), int64(s.space.Adjacency().Size())
	if int64(len(distinct))*(visitWork*states+arcs) > budget || memory.Check(bitSearchBytes*states, "") != nil {
		return false
	}
	s.bits = newBitSearch(s.space)
	return true
}

func (s *Sweeper) isShallow(ctx context.Context, source int32) bool {
	row, err := s.rows.row(ctx, source)
	return err == nil && slices.Max(row) < shallow
}
