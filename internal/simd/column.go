// Package simd holds all of the project's assembly, for amd64. Each routine has a
// twin in plain Go, which gives the same results on other processors and in
// builds with the purego tag.
package simd

import (
	"math"
	"math/bits"
	"unsafe"

	"golang.org/x/sys/cpu"
)

// Lanes is the height of a Column.
const Lanes = 32

// A Column is the distances from a few sources to one target. Any of [Far] or
// more is unreachable.
type Column [Lanes]uint32

// Load sets as many lanes as it can to little-endian words. The last may be short.
func (c *Column) Load(words string) {
	n := copy((*[4 * Lanes]byte)(unsafe.Pointer(c))[:], words)
	for i := 0; cpu.IsBigEndian && 4*i < n; i++ {
		c[i] = bits.ReverseBytes32(c[i])
	}
}

// Far is above every distance, and can be added to one without wrapping around.
const Far = 1 << 31

// TransposeRows is how many rows Transpose makes at once.
const TransposeRows = 8

// Transpose turns the lanes from first, a multiple of [TransposeRows], into that
// many rows, one after another, with no number below floor. A floor of -1 gives that
// for all that is unreachable.
func Transpose[T ~int32](rows []T, columns []Column, first int, floor T) {
	n := len(columns)
	for j := range columns {
		for i, d := range columns[j][first:][:TransposeRows] {
			rows[i*n+j] = max(T(d), floor)
		}
	}
}

// Extract sets row to the bases plus one cell of each word: width bits from shift on.
// A cell of all ones is unreachable, and gives -1.
func Extract[T ~int64](row []T, bases, words []int32, shift, width uint32) {
	ones, done := uint32(math.MaxUint32)>>(32-width), 0
	if bases, words = bases[:len(row)], words[:len(row)]; avx2 && len(row) >= 8 {
		done = len(row) &^ 7
		extractAVX2(unsafe.Pointer(&row[0]), unsafe.Pointer(&bases[0]), &words[0], done, shift, ones)
	}
	for i := done; i < len(row); i++ {
		cell := uint32(words[i]) >> shift & ones
		if row[i] = T(bases[i] + int32(cell)); cell == ones {
			row[i] = -1
		}
	}
}

// Sums are figures about the distances of a row that are not negative.
type Sums struct {
	Reached, Positive int
	Sum               int64
	Max               int32
	Harmonic          float64 // of the positive ones
}

// partialSums keeps 8 of each sum, so that both twins round alike.
type partialSums struct {
	reached, positive, max [8]int32
	sum                    [4]int64
	harmonic               [8]float64
}

// Sum sums up a row whose numbers fit 32 bits.
func Sum[T ~int64](row []T) (s Sums) {
	var p partialSums
	done := 0
	if avx2 && len(row) >= 8 {
		done = len(row) &^ 7
		sumAVX2(unsafe.Pointer(&row[0]), done, &p)
	}
	for i, d := range row[done:] {
		if d >= 0 {
			p.reached[0]++
		}
		if d > 0 {
			p.positive[0], p.max[0], p.sum[0] = p.positive[0]+1, max(p.max[0], int32(d)), p.sum[0]+int64(d)
			p.harmonic[i%8] += 1 / float64(d)
		}
	}
	for i := range 8 {
		s.Reached, s.Positive = s.Reached+int(p.reached[i]), s.Positive+int(p.positive[i])
		s.Max, s.Harmonic = max(s.Max, p.max[i]), s.Harmonic+p.harmonic[i]
	}
	s.Sum = p.sum[0] + p.sum[1] + p.sum[2] + p.sum[3]
	return s
}
