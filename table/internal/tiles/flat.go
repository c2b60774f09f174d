package tiles

import (
	"math"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/band"
	"example.com/hoptable/internal/simd"
	"example.com/hoptable/table/internal/container"
)

// A flatTable is a table decoded whole, into the form that is quickest to ask.
// It has no pages and one size of cell. Its top grid is folded the way blocks
// are, which shrinks the classic one from 1.2 MB to 0.1 MB, so that nearly all
// lookups stay in the processor's own cache.
type flatTable struct {
	grid   []link // by stripe and by foldColumns; into folds
	folds  []link // foldWords each; into blocks
	blocks []link // blockWords each; into cells
	cells  []bfs.Distance

	across uint64 // links of grid in a stripe
	table  *Table
	places *container.Places
}

const (
	foldWords   = 16
	foldColumns = foldWords * blockWords

	// flatUnreachable stays negative whatever bases are added to it.
	flatUnreachable = math.MinInt32
)

// A link is a base above a 32-bit index into the next array. Adding to a link
// moves the index, or adds bases, in one instruction.
type link = uint64

const linkBase link = math.MaxUint32 << 32

// groupSize is how many pairs go through the stages of a flat lookup together.
const groupSize = 256

// A group is lookups on their way through a flat table.
type group struct {
	block [groupSize]link // the entry to load
	cell  [groupSize]link // the bases so far and the lane; then the cell to load
}

// lookup is the fast path of [reader.pair], for up to groupSize pairs. It
// reports false, for that to explain, unless every pair is valid and stored
// and every distance possible.
//
// It takes all pairs through one array before the next, and prefetches between.
// A few lookups in a hundred miss the processor's cache; this way they wait
// together and not one after another.
func (f *flatTable) lookup(g *group, pairs []container.Pair, out []bfs.Distance) bool {
	space := f.table.space
	if lo, _ := space.Bounds(); !space.IsGraph() && f.table.complete() {
		if !f.enterRange(g, pairs, lo, uint64(space.Len())) {
			return false
		}
	} else if !f.enter(g, pairs) {
		return false
	}
	entries, cells := g.block[:len(pairs)], g.cell[:len(pairs)]
	simd.Prefetch(f.blocks, entries)
	crossBlocks(f.blocks, entries, cells)
	simd.Prefetch(f.cells, cells)
	return readCells(f.cells, cells, out) <= space.Longest()
}

// enterRange is enter for a table of all the sources of a range, whose slots
// and columns are simply indexes.
func (f *flatTable) enterRange(g *group, pairs []container.Pair, lo bfs.State, states uint64) bool {
	for i, p := range pairs {
		s, column := uint64(p.Source-lo), uint64(p.Target-lo)
		if s >= states || column >= states {
			return false
		}
		g.block[uint8(i)], g.cell[uint8(i)] = f.top(slot(s), column)
	}
	return true
}

func (f *flatTable) enter(g *group, pairs []container.Pair) bool {
	t := f.table
	for i, p := range pairs {
		if !t.space.Contains(p.Source) || !t.space.Contains(p.Target) {
			return false
		}
		s, ok := t.slots.find(f.places.Position(p.Source))
		if !ok {
			return false
		}
		g.block[uint8(i)], g.cell[uint8(i)] = f.top(s, uint64(f.places.Position(p.Target)))
	}
	return true
}

func (f *flatTable) top(s slot, column uint64) (block, cell link) {
	outer := f.grid[uint64(s/band.Lanes)*f.across+column/foldColumns]
	inner := f.folds[uint64(uint32(outer))+column/blockWords%foldWords]
	return inner + column%blockWords, (outer+inner)&linkBase + s.lane()
}

// The stages stay out of line so that each loop has the registers to itself.

//go:noinline
func crossBlocks(blocks, entries, cells []link) {
	cells = cells[:len(entries)]
	for i, entry := range entries {
		cells[i] += blocks[uint32(entry)]
	}
}

//go:noinline
func readCells(all []bfs.Distance, cells []link, out []bfs.Distance) (largest bfs.Distance) {
	out = out[:len(cells)]
	for i, cell := range cells {
		d := bfs.Distance(cell>>32) + all[uint32(cell)]
		out[i] = d | d>>31 // any negative becomes bfs.Unreachable
		largest = max(largest, d)
	}
	return largest
}
