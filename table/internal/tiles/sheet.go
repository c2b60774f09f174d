package tiles

import (
	"math"
	"slices"
	"unsafe"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/band"
	"example.com/hoptable/internal/simd"
	"example.com/hoptable/table/internal/container"
)

// A sheet is the distances of one stripe, cut into blocks of which it has each
// once. Jobs make sheets in parallel, which leaves the tiler little to do.
type sheet struct {
	height int
	shapes []band.Shape
	blocks [][]band.Column // less their smallest base, in the order first met
	tops   []sheetTop
}

type sheetTop struct {
	base  bfs.Distance
	block int
}

// A cutter makes sheets. It is not safe for concurrent use.
type cutter struct {
	keys  []string // the content of each block
	known map[string]int
	last  string // the content of the block before, which the next one often has too
}

func (c *cutter) start(height, states int, shapes []band.Shape) *sheet {
	if clear(c.known); c.known == nil {
		c.known = map[string]int{}
	}
	c.last = ""
	return &sheet{height: height, shapes: shapes, tops: make([]sheetTop, 0, container.CeilDiv(states, blockWords))}
}

// add puts the next block on a sheet, and reports whether its content is new.
func add[T any](c *cutter, s *sheet, base bfs.Distance, content []T) (isNew bool) {
	key := unsafe.Slice((*byte)(unsafe.Pointer(&content[0])), len(content)*int(unsafe.Sizeof(content[0])))
	if string(key) == c.last {
		s.tops = append(s.tops, sheetTop{base, s.tops[len(s.tops)-1].block})
		return false
	}
	block, known := c.known[string(key)]
	if !known {
		block, c.keys = len(s.blocks), append(c.keys[:len(s.blocks)], string(key))
		c.known[c.keys[block]] = block
	}
	s.tops, c.last = append(s.tops, sheetTop{base, block}), c.keys[block]
	return !known
}

func (c *cutter) ofBand(b *band.Band) *sheet {
	s := c.start(b.Height, len(b.Columns), b.Shapes)
	var buf [blockWords]band.Column
	for columns := range slices.Chunk(b.Columns, blockWords) {
		base, block := bfs.Distance(math.MaxInt32), buf[:len(columns)]
		for _, column := range columns {
			base = min(base, column.Base)
		}
		for i, column := range columns {
			block[i] = band.Column{Base: column.Base - base, Shape: column.Shape}
		}
		if add(c, s, base, block) {
			s.blocks = append(s.blocks, slices.Clone(block))
		}
	}
	return s
}

// ofRow is ofBand for one source, several times faster.
func (c *cutter) ofRow(row []bfs.Distance) *sheet {
	const reached, unreachable = 0, 1
	s := c.start(1, len(row), []band.Shape{reached: {Bits: 4, Cells: "\x00"}, unreachable: {Bits: 4, Cells: "\x0f"}})
	type parts = [blockWords / simd.Lanes]simd.Column
	var buf [blockWords]bfs.Distance
	for distances := range slices.Chunk(row, blockWords) {
		block := buf[:len(distances)]
		if len(distances) < blockWords {
			distances = append(slices.Clip(distances), slices.Repeat(distances[:1], blockWords-len(distances))...)
		}
		from := (*parts)(unsafe.Pointer(&distances[0]))
		least, _, largest := simd.Span(from[:])
		if largest == math.MaxUint32 { // an unreachable column's base is 0
			least = 0
		}
		for i := range from {
			simd.Pack((*[4 * simd.Lanes]byte)(unsafe.Pointer(&buf[i*simd.Lanes])), &from[i], 32, least)
		}
		if add(c, s, bfs.Distance(least), block) {
			columns := make([]band.Column, len(block))
			for i, d := range block {
				columns[i] = band.Column{Base: max(d, 0), Shape: int32(uint32(d) >> 31)}
			}
			s.blocks = append(s.blocks, columns)
		}
	}
	return s
}
