package bfs

import "sync"

// PieceLen is the number of nodes in a piece of a [Stored] graph. Piece i begins
// at node i*PieceLen, and only the last may be shorter.
const PieceLen = 1 << 12

// A Stored graph is kept elsewhere, as a table's is, and is read in pieces as
// they are needed. Its fields are what the methods of its [Space] return.
type Stored struct {
	Nodes                         Nodes
	Edges                         int
	Directed, Weighted, FreeMoves bool
	Decimals                      int
	Longest                       Distance
	// Read returns every edge that has an end in a piece, and if the graph is
	// weighted their costs. It may be called from several goroutines at once.
	Read func(piece int) ([]Edge, []Distance, error)
}

// A piece has the arcs of its nodes in each direction.
type piece [2]*Adjacency

// FromStored returns the space of a stored graph, and reads none of it. Errors of
// g.Read come from whatever needs the piece.
func FromStored(g Stored) (*Space, error) {
	s, err := newGraph(g.Nodes, g.Edges, g.Directed)
	if err != nil {
		return nil, err
	}
	s.scale = scale{g.Weighted, g.FreeMoves, g.Decimals, g.Longest}
	s.pieces = lazily(s.Len(), g.piece)
	s.setAdjacency(g.whole)
	return s, nil
}

func (g Stored) piece(number int) (*piece, error) {
	edges, costs, err := g.Read(number)
	if err != nil {
		return nil, err
	}
	first := number * PieceLen
	n := min(PieceLen, g.Nodes.len-first)
	out := adjacencyOf(n, State(first), edges, costs, g.Directed, forward)
	if !g.Directed {
		return &piece{out, out}, nil
	}
	return &piece{out, adjacencyOf(n, State(first), edges, costs, true, backward)}, nil
}

func (g Stored) whole() (*Adjacency, error) {
	all := &Adjacency{start: []int32{0}}
	for first := 0; first < g.Nodes.len; first += PieceLen {
		edges, costs, err := g.Read(first / PieceLen)
		if err != nil {
			return &Adjacency{start: make([]int32, g.Nodes.len+1)}, err
		}
		a := adjacencyOf(min(PieceLen, g.Nodes.len-first), State(first), edges, costs, g.Directed, forward)
		for _, end := range a.start[1:] {
			all.start = append(all.start, int32(len(all.arcs))+end)
		}
		all.arcs, all.costs = append(all.arcs, a.arcs...), append(all.costs, a.costs...)
	}
	return all, nil
}

// lazily returns a function for each piece of n nodes, which reads it once.
func lazily[T any](n int, read func(piece int) (T, error)) []func() (T, error) {
	pieces := make([]func() (T, error), (max(n, 0)+PieceLen-1)/PieceLen)
	for i := range pieces {
		pieces[i] = sync.OnceValues(func() (T, error) { return read(i) })
	}
	return pieces
}
