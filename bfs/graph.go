package bfs

import (
	"fmt"
	"slices"

	"example.com/hoptable/internal/space"
)

// Nodes says how many nodes a graph has, and what they are called. It comes from
// [Named], [Numbered] or [Cells].
type Nodes struct {
	names space.Names
	err   error // for FromGraph to return
}

func nodesOf[T space.Names](names T, err error) Nodes { return Nodes{names, err} }

// Named returns nodes with the given names, which must differ. It keeps the slice.
func Named(names []string) Nodes { return nodesOf(space.Named(names)) }

// Numbered returns n nodes named first, first+1 and so on, in decimal.
func Numbered(first int64, n int) Nodes { return nodesOf(space.NewNumbers(first, n)) }

// Cells returns the nodes of a map: its open cells, row by row from the top left. The
// cell in column X and row Y is open[Y*width+X], and is named "X:Y".
func Cells(width, height int, open []bool) Nodes { return nodesOf(space.NewCells(width, height, open)) }

// An Edge has the fields From and To, which are places in a graph's [Nodes], from 0.
type Edge = space.Edge

// A Graph is what [FromGraph] makes a space of.
type Graph struct {
	Nodes    Nodes
	Edges    []Edge
	Directed bool
	// Costs is nil, to count hops, or has a finite cost of 0 or more for each
	// edge. A cost stands for its shortest decimal, so 0.1 is exactly a tenth.
	Costs []float64
	// Along is nil, or a second measure in the same form. It is added up along the
	// shortest route, and where routes tie, the least counts.
	Along []float64
	// AlongName names the second measure. The first is "distance", unless the second is
	// named so: then it is CostName, or "cost".
	AlongName, CostName string
	// Decimals is how many decimals to keep. With nil, a number of up to 12 significant
	// digits is exact, and a longer one changes by at most one part in a million.
	Decimals *int
	// NoThrough are the places in Nodes where a trip may begin or end, but not pass.
	NoThrough []State
}

// A Rounding says what became of costs with more decimals than their space keeps.
type Rounding struct {
	Costs  int     // that were rounded
	ToZero int     // of those, that became free
	Worst  float64 // the largest change
	// Bypassed counts the edges that were left out because a Distance cannot hold
	// their cost. Each has a way around, so no distance has changed.
	Bypassed int
}

// NewGraph returns the space of a graph in which every edge is a move that costs 1.
// Repeated edges and self-loops are dropped. Errors wrap [ErrSpace].
func NewGraph(names []string, edges []Edge, directed bool) (*Space, error) {
	s, _, err := FromGraph(Graph{Nodes: Named(slices.Clone(names)), Edges: edges, Directed: directed})
	return s, err
}

// FromGraph returns the space of a graph, and what it had to round. Self-loops are
// dropped, and of parallel edges the cheapest stays. Errors wrap [ErrSpace], and also
// [ErrTooFar] if a distance would not fit.
func FromGraph(g Graph) (*Space, Rounding, error) {
	if g.Nodes == (Nodes{}) {
		g.Nodes = Numbered(0, 0)
	}
	if g.Nodes.err != nil {
		return nil, Rounding{}, g.Nodes.err
	}
	list := space.EdgeList{
		Names: g.Nodes.names, Edges: g.Edges, Directed: g.Directed, Costs: g.Costs,
		Along: g.Along, AlongName: g.AlongName, CostName: g.CostName, Decimals: g.Decimals, NoThrough: g.NoThrough,
	}
	s, rounding, err := list.Space()
	return space.Seal[Space](s), Rounding(rounding), err
}

// IsGraph reports whether s is a graph, such as a map, and not a range.
func (s *Space) IsGraph() bool { return !s.inner().Moves.Outline().Regular }

// Directed reports whether s is a directed graph.
func (s *Space) Directed() bool { return s.inner().Directed }

// Edges returns the number of edges of a graph, or 0 for a range.
func (s *Space) Edges() int { return s.inner().Edges }

// Map reports whether s is a map, and its size in cells.
func (s *Space) Map() (width, height int, ok bool) {
	if cells, ok := s.inner().Names.(*space.Cells); ok {
		return cells.Width, cells.Height, true
	}
	return 0, 0, false
}

// Cell returns where a state of a map lies. It panics if s is not a map.
func (s *Space) Cell(x State) (column, row int) { return s.inner().Names.(*space.Cells).Cell(x) }

// At is the inverse of [Space.Cell]. Its errors wrap [ErrState].
func (s *Space) At(column, row int) (State, error) {
	if cells, ok := s.inner().Names.(*space.Cells); ok {
		return cells.At(column, row)
	}
	return 0, fmt.Errorf("%w: there is no cell %d:%d, since the space is not a map", ErrState, column, row)
}
