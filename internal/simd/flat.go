package simd

import "unsafe"

// A Flat is a matrix as four arrays, each but the last of links into the next. A
// link is a base above a 32-bit index. The cell in row r and column c is the sum of
// the bases on this path, and of the cell at its end:
//
//	Grid[r/256*Across + c/4096] → Folds[+ c/256%16] → Blocks[+ c%256] → Cells[+ r%256]
//
// Every path must stay inside the arrays. A negative sum is unreachable.
type Flat[T ~int64] struct {
	Grid, Folds, Blocks []uint64
	Cells               []int32
	Across              uint32
	Rows, Columns       uint32
}

// FlatGroup is the most pairs that [Flat.Lookup] takes.
const FlatGroup = 256

// FlatScratch is the memory of a lookup, which the assembly lays out.
type FlatScratch [5][FlatGroup]uint32

// Lookup sets out[i] to the cell of pairs[i], a row and a column that count from
// first, with -1 for unreachable. It returns the largest, and reports false if a
// pair is outside the matrix.
//
// The assembly takes all pairs through one array before the next, and prefetches
// between. A few lookups in a hundred miss the processor's cache; so they
// wait together and not one after another.
func (f *Flat[T]) Lookup(s *FlatScratch, pairs [][2]int64, first int64, out []T) (largest T, ok bool) {
	done := 0
	if out = out[:len(pairs):len(out)]; avx2 && len(pairs) >= 8 && len(pairs) <= FlatGroup {
		done = len(pairs) &^ 7
		most, ok := flatAVX2(unsafe.Pointer(f), s, &pairs[0], done, first, unsafe.Pointer(&out[0]))
		if largest = T(most); !ok {
			return 0, false
		}
	}
	rest, ok := f.lookup(pairs[done:], first, out[done:])
	return max(largest, rest), ok
}

func (f *Flat[T]) lookup(pairs [][2]int64, first int64, out []T) (largest T, ok bool) {
	for i, p := range pairs {
		r, c := uint64(p[0]-first), uint64(p[1]-first)
		if r >= uint64(f.Rows) || c >= uint64(f.Columns) {
			return 0, false
		}
		outer := f.Grid[r/256*uint64(f.Across)+c/4096]
		inner := f.Folds[uint32(outer+c/256%16)]
		entry := f.Blocks[uint32(inner+c%256)]
		out[i] = max(-1, T(int32(outer>>32+inner>>32+entry>>32)+f.Cells[uint32(entry+r%256)]))
		largest = max(largest, out[i])
	}
	return largest, true
}
