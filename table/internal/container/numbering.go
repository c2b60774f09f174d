package container

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/memory"
	"example.com/hoptable/internal/space"
	"example.com/hoptable/internal/wire"
)

// A Numbering gives every node a position in the table, so that neighbours lie
// together. Positions never leave the layouts.
type Numbering struct {
	whole  atomic.Pointer[Positions]
	pieces []func() ([]int32, error) // of a stored graph, until it is whole
	gather func() (*Positions, error)
}

// Positions is a whole numbering, in memory.
type Positions struct {
	nodes int
	// Both are nil if every node keeps its number.
	order     []int32 // node by position
	positions []int32 // position by node
}

// NewNumbering returns the numbering that puts the nodes in an order, where nil is their own.
func NewNumbering(nodes int, order []int32) *Numbering {
	p := &Positions{nodes: nodes, order: order}
	if order != nil {
		p.positions = graph.Invert(order)
	}
	n := new(Numbering)
	n.whole.Store(p)
	return n
}

// Choose numbers a space for a new table, or for many searches.
func Choose(ctx context.Context, s *space.Space) (*Positions, error) {
	const perNode, perEdge = 24, 8 // bytes, for the numbering and the renumbered graph
	outline := s.Moves.Outline()
	if !outline.Regular {
		if err := memory.Check(perNode*int64(outline.Nodes)+perEdge*int64(s.Edges), "ordering the graph"); err != nil {
			return nil, err
		}
	}
	order, err := s.Order(ctx)
	if err != nil {
		return nil, err
	}
	return NewNumbering(outline.Nodes, order).Whole()
}

func (p *pieces) numbering() *Numbering {
	if p.positions.Pages() == 0 {
		return NewNumbering(p.outline.Nodes, nil)
	}
	n := &Numbering{pieces: space.Lazily(p.outline.Nodes, p.readPositions)}
	n.gather = sync.OnceValues(func() (*Positions, error) {
		whole := &Positions{nodes: p.outline.Nodes, positions: make([]int32, 0, p.outline.Nodes)}
		for piece := range n.pieces {
			positions, err := p.readPositions(piece)
			if err != nil {
				return nil, err
			}
			whole.positions = append(whole.positions, positions...)
		}
		whole.order = graph.Invert(whole.positions)
		if whole.order == nil {
			return nil, p.positions.file.Named(Damaged("two nodes have the same position"))
		}
		n.whole.Store(whole)
		return whole, nil
	})
	return n
}

func (p *Positions) appendPiece(b []byte, piece int) []byte {
	first, end := pieceNodes(piece, len(p.positions))
	for node, previous := first, 0; node < end; node++ {
		b, previous = wire.AppendStep(b, previous, int(p.positions[node])), int(p.positions[node])
	}
	return b
}

func (p *pieces) readPositions(piece int) (positions []int32, err error) {
	err = readNumbers(p.positions, piece, p.outline.Nodes, func(c *wire.Numbers, first, end int) {
		positions = make([]int32, end-first)
		position := 0
		for i := range positions {
			position = c.Step(position, p.outline.Nodes)
			positions[i] = int32(position)
		}
	})
	return positions, err
}

// Position returns the position of a node. It decodes only one piece.
func (n *Numbering) Position(v graph.Node) (int32, error) {
	if p := n.whole.Load(); p != nil {
		return p.Position(v), nil
	}
	positions, err := n.pieces[v/space.PieceLen]()
	if err != nil {
		return 0, err
	}
	return positions[v%space.PieceLen], nil
}

// Own reports whether every node is known to keep its number.
func (n *Numbering) Own() bool {
	p := n.whole.Load()
	return p != nil && p.Own()
}

// Whole returns the whole numbering, for those who need most of it.
func (n *Numbering) Whole() (*Positions, error) {
	if p := n.whole.Load(); p != nil {
		return p, nil
	}
	return n.gather()
}

// Position returns the position of a node.
func (p *Positions) Position(v graph.Node) int32 {
	if p.positions != nil {
		return p.positions[v]
	}
	return int32(v)
}

// Node is the inverse of Position.
func (p *Positions) Node(position int32) graph.Node {
	if p.order != nil {
		return graph.Node(p.order[position])
	}
	return graph.Node(position)
}

// Own reports whether every node keeps its number.
func (p *Positions) Own() bool { return p.order == nil }

// Equal reports whether two numberings of a graph are the same.
func (p *Positions) Equal(q *Positions) bool { return slices.Equal(p.order, q.order) }

// Renumber returns the moves whose nodes are the positions.
func (p *Positions) Renumber(ctx context.Context, moves graph.Moves) (graph.Moves, error) {
	if p.Own() {
		return moves, nil
	}
	g, err := graph.Load(ctx, moves)
	if err != nil {
		return nil, err
	}
	return graph.InMemory(g.Renumber(p.positions), *moves.Outline()), nil
}

// A Listed ties the position of a node to where it stands in a caller's list.
type Listed struct {
	Position int32
	Index    int
}

// Sorted returns plain places by position, which is the order in which pages hold them.
// Nil stands for all nodes. It decodes only the pieces that it needs.
func (n *Numbering) Sorted(list *graph.Places) (places []Listed, err error) {
	if list == nil {
		p, err := n.Whole()
		if err != nil {
			return nil, err
		}
		places = make([]Listed, p.nodes)
		for i := range places {
			places[i] = Listed{int32(i), int(p.Node(int32(i)))}
		}
		return places, nil
	}
	places = make([]Listed, list.Len())
	for i, e := range list.Ends {
		places[i].Index = i
		if places[i].Position, err = n.Position(e.Node); err != nil {
			return nil, err
		}
	}
	slices.SortFunc(places, func(a, b Listed) int { return cmp.Compare(a.Position, b.Position) })
	return places, nil
}
