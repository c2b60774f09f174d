package digits

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"example.com/hoptable/bfs"
)

// AppendTenths appends distances that have one decimal, as those on roads do, each with
// one more byte after it. Unreachable is written as none. It is faster than a [Printer],
// since up to 99999.9 a number takes one store.
func AppendTenths(b []byte, distances []bfs.Distance, none string, end byte) []byte {
	const (
		asText  = 0x302e_3030303030 // "00000.0", from the low byte
		units   = 1 << 32           // the last digit before the point, which stays if it is 0
		longest = len("922337203685477580.7,")
	)
	n := len(b)
	b = slices.Grow(b, max(longest, len(none)+1)*len(distances))
	b = b[:cap(b)]
	for _, d := range distances {
		switch {
		case d == bfs.Unreachable:
			n += copy(b[n:], none)
		case uint64(d) >= 1e6:
			n = len(bfs.Measure{Decimals: 1}.Append(b[:n], d))
		default:
			high := uint32(d) / 1000
			six := uint64(triples[high%1024]) | uint64(triples[(uint32(d)-1000*high)%1024])<<24
			whole, tenth := six%(1<<40), six>>40
			zeros := bits.TrailingZeros64(whole|units) & 56 // in bits
			binary.LittleEndian.PutUint64(b[n:n+8:n+8], (whole|tenth<<48|asText)>>zeros)
			n += 5 - zeros/8 + int(tenth+15)/16*2 // with the point and the tenth, unless that is 0
		}
		b[n] = end
		n++
	}
	return b[:n]
}
