package answer

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"strconv"

	"example.com/hoptable/bfs"
)

// triples has the three digits of 0 to 999 as numbers, the first in the low byte.
var triples = func() (t [1000]uint32) {
	for i := range uint32(len(t)) {
		t[i] = i/100 | i/10%10<<8 | i%10<<16
	}
	return t
}()

// appendLines appends one distance a line. It is the inner loop of a bulk
// query, so it makes six digits at once, without a branch on their number.
func appendLines(b []byte, distances []bfs.Distance) []byte {
	const (
		longest   = len("-2147483648\n")
		asText    = '\n'<<48 | 0x303030303030
		lastDigit = 1 << 40
	)
	n := len(b)
	b = slices.Grow(b, longest*len(distances))
	b = b[:cap(b)]
	for _, d := range distances {
		switch v := uint32(d); {
		case v < 1e6:
			digits := uint64(triples[v/1000]) | uint64(triples[v%1000])<<24
			zeros := bits.TrailingZeros64(digits|lastDigit) & 56 // in bits
			binary.LittleEndian.PutUint64(b[n:n+8], (digits|asText)>>zeros)
			n += 7 - zeros>>3
		case d == bfs.Unreachable:
			n += copy(b[n:], "-1\n")
		default:
			n = len(append(strconv.AppendInt(b[:n], int64(d), 10), '\n'))
		}
	}
	return b[:n]
}
