package band

import (
	"math"
	"strings"
	"unsafe"

	"example.com/hoptable/internal/intern"
	"example.com/hoptable/internal/simd"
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

// At returns the cell of a lane, or [Unreachable].
func (s Shape) At(lane int) int32 {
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
		return Unreachable
	}
	return int32(cell)
}

// far stands for an unreachable cell in an unpacked column. As an unsigned
// number it is Unreachable, and above every distance.
const far = math.MaxUint32

func ones(bits uint8) uint32 { return far >> (32 - bits) }

func bitsFor(largest uint32) uint8 {
	bits := uint8(4)
	for bits < 32 && largest >= ones(bits) {
		bits *= 2
	}
	return bits
}

// A column is the distances of a band's lanes to one node, unpacked.
type column struct {
	parts  [Lanes / simd.Lanes]simd.Column
	height int
	_      [56]byte // keeps the next one's vectors aligned
}

func farColumn(height int) column {
	c := column{height: height}
	for lane := range c.all() {
		c.all()[lane] = far
	}
	return c
}

// lanes has one for each of the height.
func (c *column) lanes() []uint32 { return c.all()[:c.height] }

func (c *column) all() *[Lanes]uint32 { return (*[Lanes]uint32)(unsafe.Pointer(&c.parts)) }

// tall returns how many parts hold the lanes.
func (c *column) tall() int { return (c.height + simd.Lanes - 1) / simd.Lanes }

// used returns those parts. The rest of the last is made far.
func (c *column) used() []simd.Column {
	for lane := c.height; lane < c.tall()*simd.Lanes; lane++ {
		c.all()[lane] = far
	}
	return c.parts[:c.tall()]
}

// unpack sets a column to the cells of s plus base.
func (s Shape) unpack(c *column, base uint32) {
	simd.Unpack(c.parts[:c.tall()], s.Cells, uint32(s.Bits), base)
}

// A shapeSet numbers distinct shapes in the order that they are added.
type shapeSet struct {
	intern.Set[Shape]
	bytes int // of all cells
	buf   [4 * Lanes]byte
}

// pack splits a column into its smallest distance and its shape.
func (s *shapeSet) pack(c *column) Column {
	parts := c.used()
	base, end, _ := simd.Span(parts)
	if base == far {
		base, end = 0, 1
	}
	bits := bitsFor(end - 1 - base)
	simd.Pack(s.buf[:], parts, uint32(bits), base)
	cells := s.buf[:(c.height*int(bits)+7)/8]
	if c.height*int(bits)%8 != 0 {
		cells[len(cells)-1] &= 0xf
	}
	return Column{int32(base), s.add(bits, cells)}
}

// add returns the number of the shape with these cells, which it copies if new.
func (s *shapeSet) add(bits uint8, cells []byte) int32 {
	number, _ := s.Add(Shape{bits, borrow(cells)}, func(shape Shape) Shape {
		s.bytes += len(shape.Cells)
		return Shape{shape.Bits, strings.Clone(shape.Cells)}
	})
	return number
}

// reset empties the set. Bands keep the shapes that they were given.
func (s *shapeSet) reset() {
	s.Reset()
	s.bytes = 0
}

// borrow returns a string that is valid until b changes.
func borrow(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }
