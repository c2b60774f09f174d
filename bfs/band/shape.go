package band

import (
	"encoding/binary"
	"math"

	"example.com/hoptable/bfs"
)

// A Shape is a column of distances less its smallest, packed as tightly as it
// can be. Equal columns give equal Shapes, so they serve as map keys.
type Shape struct {
	// Bits is the size of a cell: the least of 4, 8, 16 and 32 in which every
	// value stays below all ones. All ones marks an unreachable cell.
	Bits uint8
	// Cells has a little-endian cell for each lane. Of two 4-bit cells the
	// earlier is the low half of its byte; an unused half is zero.
	Cells string
}

// At returns the cell of a lane, or [bfs.Unreachable].
func (s Shape) At(lane int) bfs.Distance {
	var cell uint32
	switch c := s.Cells; s.Bits {
	case 4:
		cell = uint32(c[lane/2]) >> (lane & 1 * 4) & 0xf
	case 8:
		cell = uint32(c[lane])
	case 16:
		cell = uint32(c[2*lane]) | uint32(c[2*lane+1])<<8
	default:
		cell = uint32(c[4*lane]) | uint32(c[4*lane+1])<<8 | uint32(c[4*lane+2])<<16 | uint32(c[4*lane+3])<<24
	}
	if cell == ones(s.Bits) {
		return bfs.Unreachable
	}
	return bfs.Distance(cell)
}

// far stands for an unreachable cell in an unpacked column. As an unsigned
// number it is bfs.Unreachable, and above every distance.
const far = math.MaxUint32

func ones(bits uint8) uint32 { return far >> (32 - bits) }

func bitsFor(largest uint32) uint8 {
	bits := uint8(4)
	for bits < 32 && largest >= ones(bits) {
		bits *= 2
	}
	return bits
}

// unpack sets column to the cells of s plus base.
func (s Shape) unpack(column []uint32, base uint32) {
	for lane := range column {
		if column[lane] = uint32(s.At(lane)); column[lane] != far {
			column[lane] += base
		}
	}
}

// A shapeSet numbers distinct shapes in the order that they are added.
type shapeSet struct {
	shapes []Shape
	ids    map[Shape]int32
	bytes  int // of all cells
	buf    [4 * Lanes]byte
}

// pack splits a column into its smallest distance and its shape.
func (s *shapeSet) pack(column []uint32) Column {
	base, end := uint32(far), uint32(0) // end is the largest distance plus 1; far wraps to 0
	for _, d := range column {
		base, end = min(base, d), max(end, d+1)
	}
	if base == far {
		base, end = 0, 1
	}
	bits := bitsFor(end - 1 - base)
	cells := s.buf[:0]
	var word uint64
	var used uint8
	for _, d := range column {
		word |= uint64(min(d-base, ones(bits))|uint32(int32(d)>>31)&ones(bits)) << used
		if used += bits; used == 64 {
			cells, word, used = binary.LittleEndian.AppendUint64(cells, word), 0, 0
		}
	}
	if used > 0 {
		cells = binary.LittleEndian.AppendUint64(cells, word)
	}
	return Column{bfs.Distance(base), s.add(bits, cells[:(len(column)*int(bits)+7)/8])}
}

// add returns the number of the shape with these cells, which it copies if new.
func (s *shapeSet) add(bits uint8, cells []byte) int32 {
	id, ok := s.ids[Shape{bits, string(cells)}]
	if !ok {
		if s.ids == nil {
			s.ids = map[Shape]int32{}
		}
		shape := Shape{bits, string(cells)}
		id = int32(len(s.shapes))
		s.ids[shape], s.shapes = id, append(s.shapes, shape)
		s.bytes += len(cells)
	}
	return id
}

// reset empties the set. Bands keep the shapes that they were given.
func (s *shapeSet) reset() {
	clear(s.ids)
	s.shapes, s.bytes = make([]Shape, 0, len(s.shapes)), 0
}
