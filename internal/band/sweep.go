package band

import (
	"context"
	"slices"

	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/memory"
	"example.com/hoptable/internal/search"
)

// The searches count their work in units of about one edge followed.
const (
	visitWork  = 4       // for bitSearch to settle a node once
	packWork   = 40      // for bitSearch to turn a node's bits into a shape
	partsWork  = 128     // for a node to be searched in parts, and joined
	checkEvery = 1 << 16 // between looks at the budget and the context
)

// partLanes is the height of the parts of a band that is too spread out.
const partLanes = Lanes / 4

// bitSearchBytes is what a bitSearch takes for each node, with a few planes and its shapes.
const bitSearchBytes = 400

// shallow is the depth of search below which a graph counts as a small world.
const shallow = 64

// A Sweeper searches from one band of sources after another. It chooses between
// its searches by the work that they have needed so far; the result is the same
// whichever runs. It is not safe for concurrent use: give each goroutine its own.
type Sweeper struct {
	moves   graph.Moves
	outline *graph.Outline
	planes  int
	edges   *graph.Graph // once a band has needed it

	// Each is made when first needed, and dropped when it loses.
	shared *sharedSearch
	bits   *bitSearch

	// For one source at a time.
	hops    *search.HopSeries
	weights *search.WeightSeries
	cells   []int32
	rows    [][]int32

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

// NewSweeper returns a Sweeper of the moves, whose weights fit that many [Planes].
func NewSweeper(moves graph.Moves, planes int) *Sweeper {
	return &Sweeper{moves: moves, outline: moves.Outline(), planes: planes, hops: search.NewHopSeries(moves)}
}

// Sweep returns the distances from 1 to [Lanes] sources, given in rising order.
// It is fastest when the sources are a few moves apart.
func (s *Sweeper) Sweep(ctx context.Context, sources []int32) (_ *Band, err error) {
	if len(sources) > 1 && !s.outline.Weighted {
		if s.edges, err = graph.Load(ctx, s.moves); err != nil {
			return nil, err
		}
		if b := s.together(ctx, sources); b != nil {
			return b, nil
		}
	}
	return s.oneByOne(ctx, sources)
}

// together tries the searches that share work, from the most specialized down,
// each with a budget below what the next would need. It returns nil if all lose,
// or ctx has ended.
func (s *Sweeper) together(ctx context.Context, lanes []int32) *Band {
	rowsWork := int64(len(lanes)+packWork) * int64(s.edges.Nodes()+s.edges.Edges()/4)
	if s.sharedBudget == 0 {
		s.sharedBudget = rowsWork
		if !s.outline.Regular && s.isShallow(ctx, lanes[0]) {
			s.sharedTurn.wait = 1
		}
	}

	if s.sharedTurn.due() {
		if s.shared == nil {
			s.shared = newSharedSearch(s.edges)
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
	if !s.outline.Regular && len(lanes) > partLanes && budget < s.sharedBudget && s.partsTurn.due() {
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
// waves cross everywhere, so each node has a shape of its own and changes many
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
		if parts[i], err = s.oneByOne(ctx, lanes[i*partLanes:min((i+1)*partLanes, len(lanes))]); err != nil {
			return nil
		}
	}
	return Join(parts, picks)
}

// startBits makes the bit search, unless it lacks the memory or would go over
// budget. It visits a node once for each distinct distance in its column, and
// those between one lane and the others are a fair sample.
func (s *Sweeper) startBits(ctx context.Context, lanes []int32, budget int64) bool {
	row, err := s.Row(ctx, lanes[0])
	if err != nil {
		return false
	}
	distinct := map[int32]bool{}
	for _, lane := range lanes {
		distinct[row[lane]] = true
	}
	nodes, edges := int64(len(row)), int64(s.edges.Edges())
	if int64(len(distinct))*(visitWork*nodes+edges) > budget || memory.Check(bitSearchBytes*nodes, "") != nil {
		return false
	}
	s.bits = newBitSearch(s.edges, s.outline.Free)
	return true
}

func (s *Sweeper) isShallow(ctx context.Context, source int32) bool {
	row, err := s.Row(ctx, source)
	return err == nil && slices.Max(row) < shallow
}
