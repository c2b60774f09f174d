package container

import (
	"slices"
	"sync"
	"sync/atomic"

	"example.com/hoptable/bfs"
)

// A Numbering gives every state a position in the table. A range keeps its own
// order. A graph's nodes are reordered so that neighbours lie together, which
// makes searches faster and pages smaller. Positions never leave the layouts.
type Numbering struct {
	Space *bfs.Space

	whole  atomic.Pointer[Places]
	pieces []func() ([]int32, error) // of a stored graph, until it is whole
	gather func() (*Places, error)
}

// Places is a whole numbering, in memory.
type Places struct {
	space *bfs.Space
	lo    bfs.State
	order []int32 // index by position; nil for a range
	place []int32 // position by index; nil for a range
}

func numberingOf(space *bfs.Space, order []int32) *Numbering {
	n := &Numbering{Space: space}
	lo, _ := space.Bounds()
	n.whole.Store(&Places{space, lo, order, invert(order)})
	return n
}

func lazyNumbering(space *bfs.Space, read func(piece int) ([]int32, error)) *Numbering {
	n := &Numbering{Space: space, pieces: make([]func() ([]int32, error), CeilDiv(space.Len(), bfs.PieceLen))}
	for i := range n.pieces {
		n.pieces[i] = sync.OnceValues(func() ([]int32, error) { return read(i) })
	}
	n.gather = sync.OnceValues(func() (*Places, error) {
		p := &Places{space: space, place: make([]int32, 0, space.Len())}
		for i := range n.pieces {
			positions, err := read(i)
			if err != nil {
				return nil, err
			}
			p.place = append(p.place, positions...)
		}
		if p.order = invert(p.place); p.order == nil {
			return nil, Damaged("two nodes have the same position")
		}
		n.whole.Store(p)
		return p, nil
	})
	return n
}

// invert returns the inverse of a permutation, or nil if a number repeats.
func invert(permutation []int32) []int32 {
	if permutation == nil {
		return nil
	}
	inverse := slices.Repeat([]int32{-1}, len(permutation))
	for i, j := range permutation {
		if inverse[j] >= 0 {
			return nil
		}
		inverse[j] = int32(i)
	}
	return inverse
}

// Position returns the position of a state of the space. It decodes only one piece.
func (n *Numbering) Position(x bfs.State) (int32, error) {
	if p := n.whole.Load(); p != nil {
		return p.Position(x), nil
	}
	positions, err := n.pieces[x/bfs.PieceLen]()
	if err != nil {
		return 0, err
	}
	return positions[x%bfs.PieceLen], nil
}

// Places returns the whole numbering, for those who need most of it.
func (n *Numbering) Places() (*Places, error) {
	if p := n.whole.Load(); p != nil {
		return p, nil
	}
	return n.gather()
}

// Position returns the position of a state of the space.
func (p *Places) Position(x bfs.State) int32 {
	if p.place != nil {
		return p.place[x]
	}
	return int32(x - p.lo)
}

// State is the inverse of Position.
func (p *Places) State(position int32) bfs.State {
	if p.order != nil {
		return bfs.State(p.order[position])
	}
	return p.lo + bfs.State(position)
}

// Equal reports whether two numberings of a space are the same.
func (p *Places) Equal(q *Places) bool { return slices.Equal(p.order, q.order) }

// Renumbered returns the space whose indexes are the positions.
func (p *Places) Renumbered() (*bfs.Space, error) {
	if p.order == nil {
		return p.space, nil
	}
	return p.space.Reordered(p.order)
}
