package tiles

import (
	"math"
	"slices"
	"unsafe"

	"example.com/hoptable/internal/band"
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
	base  int32
	block int
}

// A cutter makes sheets. It is not safe for concurrent use.
type cutter struct{ bands, rows blockSet }

// A blockSet remembers blocks from sheet to sheet.
type blockSet struct {
	known  map[string]*cutBlock // by content
	last   *cutBlock
	sheets int // so far
}

type cutBlock struct {
	content string
	columns []band.Column
	sheet   int // the last that has it
	number  int // there
}

func (c *blockSet) start(height, columns int, shapes []band.Shape) *sheet {
	const mostKnown = 1 << 10
	if c.known == nil || len(c.known) > mostKnown {
		c.known, c.last = map[string]*cutBlock{}, new(cutBlock)
	}
	c.sheets++
	return &sheet{height: height, shapes: shapes, tops: make([]sheetTop, 0, container.CeilDiv(columns, blockWords))}
}

// add puts the next block on a sheet. It calls columns only for content that is new.
func add[T any](c *blockSet, s *sheet, base int32, content []T, columns func() []band.Column) {
	key := unsafe.Slice((*byte)(unsafe.Pointer(&content[0])), len(content)*int(unsafe.Sizeof(content[0])))
	if string(key) != c.last.content { // neighbours are often alike
		if c.last = c.known[string(key)]; c.last == nil {
			c.last = &cutBlock{content: string(key), columns: columns()}
			c.known[c.last.content] = c.last
		}
	}
	if c.last.sheet != c.sheets {
		c.last.sheet, c.last.number, s.blocks = c.sheets, len(s.blocks), append(s.blocks, c.last.columns)
	}
	s.tops = append(s.tops, sheetTop{base, c.last.number})
}

func (c *cutter) ofBand(b *band.Band) *sheet {
	s := c.bands.start(b.Height, len(b.Columns), b.Shapes)
	var buf [blockWords]band.Column
	for columns := range slices.Chunk(b.Columns, blockWords) {
		base, block := int32(math.MaxInt32), buf[:len(columns)]
		for _, column := range columns {
			base = min(base, column.Base)
		}
		for i, column := range columns {
			block[i] = band.Column{Base: column.Base - base, Shape: column.Shape}
		}
		add(&c.bands, s, base, block, func() []band.Column { return slices.Clone(block) })
	}
	return s
}

// ofRow is ofBand for one source, several times faster.
func (c *cutter) ofRow(row []int32) *sheet {
	s := c.rows.start(1, len(row), band.OneLaneShapes)
	type parts = [blockWords / simd.Lanes]simd.Column
	var buf [blockWords]int32
	var before *parts
	for distances := range slices.Chunk(row, blockWords) {
		block := buf[:len(distances)]
		if len(distances) < blockWords {
			distances = append(slices.Clip(distances), slices.Repeat(distances[:1], blockWords-len(distances))...)
		}
		from := (*parts)(unsafe.Pointer(&distances[0]))
		if before != nil && len(block) == blockWords && simd.Parallel(from[:], before[:]) { // as most are
			top := s.tops[len(s.tops)-1]
			top.base += int32(from[0][0] - before[0][0])
			s.tops, before = append(s.tops, top), from
			continue
		}
		before = from
		least, _, largest := simd.Span(from[:])
		if largest == math.MaxUint32 { // an unreachable column's base is 0
			least = 0
		}
		simd.Pack(unsafe.Slice((*byte)(unsafe.Pointer(&buf)), 4*blockWords), from[:], 32, least)
		add(&c.rows, s, int32(least), block, func() []band.Column { return band.OneLane(block) })
	}
	return s
}
