package tiles

import (
	"cmp"
	"encoding/binary"

	"example.com/hoptable/internal/band"
	"example.com/hoptable/internal/cache"
	"example.com/hoptable/internal/graph"
	"example.com/hoptable/table/internal/container"
)

// A reader follows references for one goroutine. It holds on to the last page
// of each array, until it is released.
type reader struct {
	*Table
	pages pageArrays
	held  [arrays]*cache.Page[page]
	peeks bool // it reads single words, and decodes no page
}

func (t *Table) reader() reader { return reader{Table: t, pages: t.pages} }

func (r *reader) release() {
	for a, p := range r.held {
		p.Release()
		r.held[a] = nil
	}
}

// span returns the bytes of an array from word i to the end of its page. They
// are valid until the next call for that array.
func (r *reader) span(a array, i uint64) (_ []byte, err error) {
	if i >= r.words[a] {
		return nil, r.file.Named(container.Damaged("a reference points past the end of its array"))
	}
	bits := r.pageBits[a] % 64
	if p := r.held[a]; p == nil || p.Number != int(i>>bits) {
		if r.peeks {
			return r.peek(a, int(i>>bits), int(i&(1<<bits-1)))
		}
		p.Release()
		if r.held[a], err = r.pages[a].Get(int(i >> bits)); err != nil {
			return nil, err
		}
	}
	return r.held[a].Content[8*(i&(1<<bits-1)):], nil
}

func (r *reader) ref(a array, i uint64) (ref, error) {
	data, err := r.span(a, i)
	if err != nil {
		return ref{}, err
	}
	return r.packing.unpack(binary.LittleEndian.Uint64(data)), nil
}

// pair is the whole of one lookup, with every check.
func (r *reader) pair(from, to graph.Node) (graph.Weight, error) {
	if !r.inside(from, to) {
		return graph.Unreachable, container.ErrOutside
	}
	source, err1 := r.numbering.Position(from)
	target, err2 := r.numbering.Position(to)
	if err1 != nil || err2 != nil {
		return graph.Unreachable, cmp.Or(err1, err2)
	}
	s, ok := r.slots.find(source)
	if !ok {
		return container.Missing, nil
	}
	return r.weight(s, uint64(target))
}

// weight joins the cells of a target, one from each plane.
func (r *reader) weight(s slot, position uint64) (graph.Weight, error) {
	w, err := r.cell(s, position)
	for plane := 1; plane < r.planes && err == nil; plane++ {
		var cell graph.Weight
		cell, err = r.cell(s, uint64(plane*r.outline.Nodes)+position)
		w |= cell << (plane * band.PlaneBits)
		if err == nil && w != graph.Unreachable && graph.Less(r.outline.Longest, w) {
			err = r.file.Named(container.ErrImpossible)
		}
	}
	return w, err
}

// readBlock returns the block of a target in the stripe of a slot, and its base.
func (r *reader) readBlock(s slot, column uint64) (_ page, base uint64, err error) {
	top, err := r.ref(tops, r.topEntry(s, column))
	if err != nil {
		return nil, 0, err
	}
	block, err := r.span(blocks, top.pointer*blockWords)
	return block, top.base, err
}

// entry returns the leaf and the whole base of word i of a block.
func (t *Table) entry(block page, blockBase uint64, i int) (_ leaf, base uint64, err error) {
	e := t.packing.unpack(block.word(i))
	if base = blockBase + e.base; base > t.largest {
		err = t.file.Named(container.ErrImpossible)
	}
	return leaf(e.pointer), base, err
}

func (r *reader) cell(s slot, column uint64) (graph.Weight, error) {
	top, err := r.ref(tops, r.topEntry(s, column))
	if err != nil {
		return graph.Unreachable, err
	}
	entry, err := r.ref(blocks, top.pointer*blockWords+column%blockWords)
	if err != nil {
		return graph.Unreachable, err
	}
	l, base := leaf(entry.pointer), top.base+entry.base
	bit := s.lane() * l.cellBits()
	data, err := r.span(leaves, l.word()+bit/64)
	if err != nil {
		return graph.Unreachable, err
	}
	ones := uint64(1)<<l.cellBits() - 1
	switch cell := binary.LittleEndian.Uint64(data) >> (bit % 64) & ones; {
	case cell == ones:
		return graph.Unreachable, nil
	case base+cell > r.largest:
		return graph.Unreachable, r.file.Named(container.ErrImpossible)
	default:
		return graph.Weight(base + cell), nil
	}
}

// readCells fills cells from word i of the leaves on, across pages if need be.
func (r *reader) readCells(cells []byte, i uint64) error {
	for len(cells) > 0 {
		data, err := r.span(leaves, i)
		if err != nil {
			return err
		}
		n := copy(cells, data)
		cells, i = cells[n:], i+uint64(n/8)
	}
	return nil
}
