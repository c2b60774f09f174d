package table

import "example.com/hoptable/bfs/band"

// A leafSet numbers the distinct leaves that refs point to, in the order met.
type leafSet struct {
	leaves  []ref
	numbers map[uint64]int32 // by pointer
	last    int32
}

func (s *leafSet) number(leaf ref) int32 {
	if len(s.leaves) > 0 && s.leaves[s.last].pointer() == leaf.pointer() {
		return s.last // neighbours often share a leaf
	}
	var known bool
	if s.last, known = s.numbers[leaf.pointer()]; !known {
		if s.numbers == nil {
			s.numbers = map[uint64]int32{}
		}
		s.last = int32(len(s.leaves))
		s.numbers[leaf.pointer()], s.leaves = s.last, append(s.leaves, leaf)
	}
	return s.last
}

func (p *pager) readShape(leaf ref, height int) (band.Shape, error) {
	var buf [4 * band.Lanes]byte
	cells, size := buf[:0], ceilDiv(height*int(leaf.cellBits()), 8)
	for len(cells) < size { // a leaf may go on in the next page
		words, err := p.span(leaves, leaf.leafWord()+uint64(len(cells)/8))
		if err != nil {
			return band.Shape{}, err
		}
		cells = append(cells, words[:min(len(words), size-len(cells))]...)
	}
	return band.Shape{Bits: uint8(leaf.cellBits()), Cells: string(cells)}, nil
}
