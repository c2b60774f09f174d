package simd

import (
	"encoding/binary"
	"math"
)

// Here a column may be several Columns tall, and only MaxUint32 is unreachable.

// Lower sets each lane of column to the lesser of it and the offer's plus a cost,
// and reports whether any has changed.
func Lower(column, offer []Column, cost uint32) bool {
	if offer = offer[:len(column)]; avx2 && len(column) > 0 {
		return lowerAVX2(&column[0], &offer[0], len(column), cost)
	}
	return lower(column, offer, cost)
}

func lower(column, offer []Column, cost uint32) (changed bool) {
	for i := range column {
		for lane, d := range &offer[i] {
			if d = max(d, d+cost); d < column[i][lane] {
				column[i][lane], changed = d, true
			}
		}
	}
	return changed
}

// Span returns the least and the largest of a column's lanes, and between them the
// largest that is not unreachable plus 1, or 0 if there is none.
func Span(column []Column) (least, end, largest uint32) {
	if avx2 && len(column) > 0 {
		return spanAVX2(&column[0], len(column))
	}
	return span(column)
}

func span(column []Column) (least, end, largest uint32) {
	least = math.MaxUint32
	for i := range column {
		for _, d := range &column[i] {
			least, end, largest = min(least, d), max(end, d+1), max(largest, d)
		}
	}
	return least, end, largest
}

// Pack is the inverse of [Unpack], for a base below [Far] and cells that are wide
// enough. It may change all of cells.
func Pack(cells *[4 * Lanes]byte, column *Column, bits, base uint32) {
	if avx2 {
		packAVX2(cells, column, bits, base)
	} else {
		pack(cells, column, bits, base)
	}
}

func pack(cells *[4 * Lanes]byte, column *Column, bits, base uint32) {
	ones, word := uint32(math.MaxUint32)>>(32-bits), uint32(0)
	for lane, d := range column {
		at := uint32(lane) * bits
		if d != math.MaxUint32 {
			d -= base
		}
		if word |= d & ones << (at % 32); (at+bits)%32 == 0 {
			binary.LittleEndian.PutUint32(cells[at/32*4:], word)
			word = 0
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
