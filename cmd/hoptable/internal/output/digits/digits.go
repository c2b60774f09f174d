// Package digits prints distances, which is most of the work of a bulk query or a text matrix.
package digits

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
	"strconv"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/simd"
)

// triples has the three digits of 0 to 999 as numbers, the first in the low byte.
// Its length is a power of two, so that a mask saves the check of an index.
var triples = func() (t [1024]uint32) {
	for i := range uint32(1000) {
		t[i] = i/100 | i/10%10<<8 | i%10<<16
	}
	return t
}()

// A Printer prints the distances of one measure, as its Append does but several times
// faster. Unreachable has a text of its own. Any other number below 0 is a mark, and is
// printed as it is.
type Printer struct {
	measure     bfs.Measure
	noWay       string
	limit       uint64 // the fast way takes what is below it
	unit, scale uint64 // of the measure, and of its decimals as eight of them
}

const places = 8 // decimals that the fast way makes at once

// New returns the Printer of a measure.
func New(m bfs.Measure, noWay string) Printer {
	p := Printer{measure: m, noWay: noWay}
	if m.Decimals <= places {
		p.unit, p.scale = uint64(math.Pow10(m.Decimals)), uint64(math.Pow10(places-m.Decimals))
		p.limit = 1e6 * p.unit
	}
	return p
}

// Append appends one distance.
func (p *Printer) Append(b []byte, d bfs.Distance) []byte {
	b = p.AppendAll(b, []bfs.Distance{d}, ' ')
	return b[:len(b)-1]
}

// AppendAll appends distances, each with one more byte after it.
func (p *Printer) AppendAll(b []byte, distances []bfs.Distance, end byte) []byte {
	const longest = len("-9223372036854775808.\n")
	n := len(b)
	b = slices.Grow(b, max(longest+p.measure.Decimals, len(p.noWay)+1)*len(distances))
	b = b[:cap(b)]
	const byHand = 4 * simd.TenthsAtOnce // after the vector instructions stop, as they may at every try
	for p.unit == 10 && len(distances) >= byHand {
		printed, size := simd.PutTenths(b[n:], distances, end)
		stop := min(printed+byHand, len(distances))
		n = p.putAll(b, n+size, distances[printed:stop], end)
		distances = distances[stop:]
	}
	return b[:p.putAll(b, n, distances, end)]
}

// putAll puts distances after the first n bytes of b, which has room for them, and returns where they end.
func (p *Printer) putAll(b []byte, n int, distances []bfs.Distance, end byte) int {
	for _, d := range distances {
		switch v := uint64(d); {
		case v < p.limit && p.unit == 1:
			n += putSix((*[8]byte)(b[n:n+8:n+8]), uint32(v), uint64(end))
		case v < 1e6 && p.unit == 10:
			n += putTenths((*[8]byte)(b[n:n+8:n+8]), uint32(v), end)
		case v < p.limit:
			n += p.putDecimal((*[16]byte)(b[n:]), v, end)
		case d == bfs.Unreachable:
			n = len(append(append(b[:n], p.noWay...), end))
		case d < 0:
			n = len(append(strconv.AppendInt(b[:n], int64(d), 10), end))
		default:
			n = len(append(p.measure.Append(b[:n], d), end))
		}
	}
	return n
}

// AppendArray appends distances as an array of JSON.
func (p *Printer) AppendArray(b []byte, distances []bfs.Distance) []byte {
	const piece = 256 // distances, for each of which AppendAll makes more room than most need
	b = append(b, '[')
	for some := range slices.Chunk(distances, piece) {
		b = p.AppendAll(b, some, ',')
	}
	return append(bytes.TrimSuffix(b, []byte{','}), ']')
}

// putTenths is putDecimal for one decimal, as roads have, up to 99999.9. It takes no slow division.
func putTenths(b *[8]byte, v uint32, end byte) int {
	const (
		asText = 0x302e_3030303030 // "00000.0", from the low byte
		units  = 1 << 32           // the last digit before the point, which stays if it is 0
	)
	high := v / 1000
	six := uint64(triples[high%1024]) | uint64(triples[(v-1000*high)%1024])<<24
	whole, tenth := six%(1<<40), six>>40
	zeros := bits.TrailingZeros64(whole|units) & 56 // in bits
	binary.LittleEndian.PutUint64(b[:], (whole|tenth<<48|asText)>>zeros)
	n := 5 - zeros/8 + int(tenth+15)/16*2 // with the point and the tenth, unless that is 0
	b[n&7] = end
	return n + 1
}

// putDecimal makes all decimals at once, and drops the zeros at their end.
func (p *Printer) putDecimal(b *[16]byte, v uint64, end byte) int {
	const asText = 0x3030303030303030
	whole, fraction := v/p.unit, uint32(v%p.unit*p.scale)
	n := putSix((*[8]byte)(b[:]), uint32(whole), '.')
	digits := uint64(triples[fraction/1e6]) >> 8
	digits |= uint64(triples[fraction/1000%1000]) << 16
	digits |= uint64(triples[fraction%1000]) << 40
	binary.LittleEndian.PutUint64(b[n:], digits|asText)
	n += (bits.Len64(digits) + 7) / 8
	if digits == 0 {
		n-- // no point either
	}
	b[n] = end
	return n + 1
}

// AppendInt appends a whole number.
func AppendInt(b []byte, v int64) []byte {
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
