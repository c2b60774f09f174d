package tiles

import (
	"math"

	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/simd"
	"example.com/hoptable/table/internal/container"
)

// A flatTable is a table decoded whole, into the form that is quickest to ask.
// It has no pages and one size of cell. Its top grid is folded the way blocks
// are, which shrinks the classic one from 1.2 MB to 0.1 MB, so that nearly all
// lookups stay in the processor's own cache. Its rows are slots.
type flatTable struct {
	simd.Flat[graph.Weight]
	table     *Table
	positions *container.Positions
}

const (
	foldWords   = 16
	foldColumns = foldWords * blockWords

	// flatUnreachable stays negative whatever bases are added to it.
	flatUnreachable = math.MinInt32
)

// A link is a base above a 32-bit index into the next array.
type link = uint64

const linkBase link = math.MaxUint32 << 32

// groupSize is how many pairs go through a flat lookup together.
const groupSize = simd.FlatGroup

// A group is the memory for that.
type group struct {
	scratch simd.FlatScratch
	cells   [groupSize][2]int64
}

// lookup is the fast path of [reader.pair], for up to groupSize pairs. It reports
// false, for that to explain, unless every pair is valid and stored and every
// distance possible.
func (f *flatTable) lookup(g *group, pairs container.Pairs, out []graph.Weight) bool {
	t := f.table
	if !f.positions.Own() || !t.complete() { // otherwise slots and positions are the nodes
		for i := range pairs.List {
			from, to := pairs.At(i)
			if !t.inside(from, to) {
				return false
			}
			s, ok := t.slots.find(f.positions.Position(from))
			if !ok {
				return false
			}
			g.cells[uint8(i)] = [2]int64{int64(s), int64(f.positions.Position(to))}
		}
		pairs = container.Pairs{List: g.cells[:len(pairs.List)]}
	}
	largest, ok := f.Lookup(&g.scratch, pairs.List, pairs.First, out)
	return ok && uint64(max(largest, 0)) <= t.largest
}
