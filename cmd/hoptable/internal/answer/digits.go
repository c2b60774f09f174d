package answer

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
	"strconv"

	"example.com/hoptable/bfs"
)

// triples has the three digits of 0 to 999 as numbers, the first in the low byte.
// Its length is a power of two, so that a mask saves the check of an index.
var triples = func() (t [1024]uint32) {
	for i := range uint32(1000) {
		t[i] = i/100 | i/10%10<<8 | i%10<<16
	}
	return t
}()

// appendLines appends one distance a line. It is the inner loop of a bulk
// query, so it makes six digits at once.
func appendLines(b []byte, distances []bfs.Distance) []byte {
	const longest = len("-2147483648\n")
	n := len(b)
	b = slices.Grow(b, longest*len(distances))
	b = b[:cap(b)]
	for _, d := range distances {
		switch v := uint32(d); {
		case v < 1e6:
			n += putSix((*[8]byte)(b[n:n+8:n+8]), v, '\n')
		case d == bfs.Unreachable:
			n += copy(b[n:], "-1\n")
		default:
			n = len(append(strconv.AppendInt(b[:n], int64(d), 10), '\n'))
		}
	}
	return b[:n]
}

// appendDecimalLines is appendLines for a space with decimals. It makes eight of
// those at once, and drops the zeros at their end.
func appendDecimalLines(b []byte, space *bfs.Space, distances []bfs.Distance) []byte {
	const (
		places  = 8
		longest = len("0.\n") + bfs.MaxDecimals
		asText  = 0x3030303030303030
	)
	decimals := min(space.Decimals(), places)
	unit, scale := uint32(math.Pow10(decimals)), uint32(math.Pow10(places-decimals))
	limit := uint32(min(1e6*uint64(unit), math.MaxInt32))
	if decimals < space.Decimals() {
		limit = 0
	}
	n := len(b)
	b = slices.Grow(b, longest*len(distances))
	b = b[:cap(b)]
	for _, d := range distances {
		if uint32(d) >= limit {
			n = len(append(space.AppendDistance(b[:n], d), '\n'))
			continue
		}
		whole, fraction := uint32(d)/unit, uint32(d)%unit*scale
		n += putSix((*[8]byte)(b[n:n+8:n+8]), whole, '.')
		digits := uint64(triples[fraction/1e6])>>8 | uint64(triples[fraction/1000%1000])<<16 | uint64(triples[fraction%1000])<<40
		binary.LittleEndian.PutUint64(b[n:n+8], digits|asText)
		if n += (bits.Len64(digits) + 7) / 8; digits == 0 {
			n-- // no point either
		}
		b[n] = '\n'
		n++
	}
	return b[:n]
}

func appendInt(b []byte, v int64) []byte {
	n := len(b)
	if uint64(v) >= 1e6 || cap(b)-n < 8 {
		return strconv.AppendInt(b, v, 10)
	}
	return b[:n+putSix((*[8]byte)(b[n:n+8:n+8]), uint32(v), 0)-1]
}

// putSix puts a number below a million and one more byte at the start of b, and
// returns how many bytes those are. It has no branch on the number of digits.
func putSix(b *[8]byte, v uint32, end uint64) int {
	// The eighth byte is spare. If it were known to be 0, the compiler would make
	// four stores of the one.
	const asText, lastDigit = 0xff00_303030303030, 1 << 40
	high := v / 1000
	digits := uint64(triples[high%1024]) | uint64(triples[(v-1000*high)%1024])<<24
	zeros := uint(bits.TrailingZeros64(digits|lastDigit)) & 56 // in bits
	binary.LittleEndian.PutUint64(b[:], (digits|asText|end<<48)>>zeros)
	return int(7 - zeros/8)
}
