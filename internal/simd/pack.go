package simd

import (
	"encoding/binary"
	"math"
	"unsafe"
)

// In this file a column is a slice of Columns, and only MaxUint32 is unreachable.

// Lower sets each lane of column to the lesser of it and the offer's, and reports
// whether any has changed.
func Lower(column, offer []Column) (changed bool) {
	for i := range column {
		for lane, d := range &offer[i] {
			if d < column[i][lane] {
				column[i][lane], changed = d, true
			}
		}
	}
	return changed
}

// Lower16 is [Lower] for packed cells of 16 bits, a multiple of [Lanes] of them,
// with a cost added to the offer. A sum that does not fit is unreachable.
func Lower16(cells, offer []byte, cost uint16) bool {
	if offer = offer[:len(cells)]; avx2 && len(cells) >= 2*Lanes {
		return lower16AVX2(&cells[0], &offer[0], len(cells)/(2*Lanes), cost)
	}
	return lower16(cells, offer, cost)
}

func lower16(cells, offer []byte, cost uint16) (changed bool) {
	for i := 0; i+2 <= len(cells); i += 2 {
		cell := cells[i : i+2]
		d := uint32(binary.LittleEndian.Uint16(offer[i:i+2])) + uint32(cost)
		if d < uint32(binary.LittleEndian.Uint16(cell)) {
			binary.LittleEndian.PutUint16(cell, uint16(d))
			changed = true
		}
	}
	return changed
}

// Span returns the least and the largest of a column's lanes. End is one more than
// the largest that is reachable, or 0 if none is.
func Span(column []Column) (least, end, largest uint32) {
	least = math.MaxUint32
	for i := range column {
		for _, d := range &column[i] {
			least, end, largest = min(least, d), max(end, d+1), max(largest, d)
		}
	}
	return least, end, largest
}

// Unpack sets column to base plus each of the little-endian cells, of 4, 8, 16 or
// 32 bits. A cell of all ones is unreachable, and those beyond the end are 0.
func Unpack(column []Column, cells string, bits, base uint32) {
	size, done := Lanes/8*int(bits), 0
	if avx2 && len(column) > 0 && len(cells) >= size {
		done = min(len(column), len(cells)/size)
		unpackAVX2(&column[0], unsafe.StringData(cells), done, bits, base)
	}
	for i := done; i < len(column); i++ {
		var padded [4 * Lanes]byte
		if copy(padded[:], cells[min(i*size, len(cells)):]); avx2 {
			unpackAVX2(&column[i], &padded[0], 1, bits, base)
		} else {
			unpack(&column[i], &padded, bits, base)
		}
	}
}

func unpack(dst *Column, cells *[4 * Lanes]byte, bits, base uint32) {
	ones := uint32(math.MaxUint32) >> (32 - bits)
	for lane := range uint32(Lanes) {
		at := lane * bits
		cell := binary.LittleEndian.Uint32(cells[at/32*4:]) >> (at % 32) & ones
		if dst[lane] = base + cell; cell == ones {
			dst[lane] = math.MaxUint32
		}
	}
}

// Pack is the inverse of [Unpack], for a base below [Far] and cells that are wide
// enough. It needs, and may change, 4 bytes for each lane.
func Pack(cells []byte, column []Column, bits, base uint32) {
	if cells = cells[:4*Lanes*len(column)]; avx2 && len(column) > 0 {
		packAVX2(&cells[0], &column[0], len(column), bits, base)
	} else {
		pack(cells, column, bits, base)
	}
}

func pack(cells []byte, column []Column, bits, base uint32) {
	ones, word, at := uint32(math.MaxUint32)>>(32-bits), uint32(0), uint32(0)
	for i := range column {
		for _, d := range &column[i] {
			if d != math.MaxUint32 {
				d -= base
			}
			word |= d & ones << (at % 32)
			if at += bits; at%32 == 0 {
				binary.LittleEndian.PutUint32(cells[at/8-4:], word)
				word = 0
			}
		}
	}
}

// Parallel reports whether two columns differ by the same in every lane, and have
// none that is unreachable.
func Parallel(a, b []Column) bool {
	if b = b[:len(a)]; avx2 && len(a) > 0 {
		return parallelAVX2(&a[0], &b[0], len(a))
	}
	return parallel(a, b)
}

func parallel(a, b []Column) bool {
	for i := range a {
		for lane, d := range &a[i] {
			if other := b[i][lane]; d-other != a[0][0]-b[0][0] || d|other >= Far {
				return false
			}
		}
	}
	return true
}
