package tiles

import (
	"example.com/hoptable/internal/band"
	"example.com/hoptable/table/internal/container"
)

// readBand decodes a whole stripe. The band's columns are positions.
func (t *Table) readBand(number int) (_ *band.Band, err error) {
	r := t.reader()
	defer r.release()
	b := &band.Band{Height: t.stripes[number].height(), Columns: make([]band.Column, t.columns)}
	var distinct leafSet
	for columns, done := b.Columns, 0; len(columns) > 0; done += blockWords {
		block, blockBase, err := r.readBlock(slot(number)*band.Lanes, uint64(done))
		if err != nil {
			return nil, err
		}
		n := min(blockWords, len(columns))
		for i := range n {
			l, base, err := t.entry(block, blockBase, i)
			if err != nil {
				return nil, err
			}
			columns[i] = band.Column{Base: int32(base), Shape: distinct.number(l)}
		}
		columns = columns[n:]
	}
	b.Shapes = make([]band.Shape, len(distinct.leaves))
	for i, l := range distinct.leaves {
		if b.Shapes[i], err = r.readShape(l, b.Height); err != nil {
			return nil, err
		}
	}
	return b, nil
}

func (r *reader) readShape(l leaf, height int) (band.Shape, error) {
	var buf [4 * band.Lanes]byte
	cells := buf[:container.CeilDiv(height*int(l.cellBits()), 8)]
	err := r.readCells(cells, l.word())
	return band.Shape{Bits: uint8(l.cellBits()), Cells: string(cells)}, err
}

// A leafSet numbers distinct leaves, in the order met.
type leafSet struct {
	leaves  []leaf
	numbers map[leaf]int32
	last    int32
}

func (s *leafSet) number(l leaf) int32 {
	if len(s.leaves) > 0 && s.leaves[s.last] == l {
		return s.last // neighbours often share a leaf
	}
	var known bool
	if s.last, known = s.numbers[l]; !known {
		if s.numbers == nil {
			s.numbers = map[leaf]int32{}
		}
		s.last = int32(len(s.leaves))
		s.numbers[l], s.leaves = s.last, append(s.leaves, l)
	}
	return s.last
}
