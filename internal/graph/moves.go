package graph

import (
	"context"
	"sync"
)

// A Node is the number of a node. It has 64 bits because a rule may have that many.
// Arrays, which have at most [MaxNodes], hold nodes as int32.
type Node = uint64

// A Direction is along the edges or against them.
type Direction int

// The directions.
const (
	Forward Direction = iota
	Backward
)

// Moves are a graph that need not be in memory: it may be a rule, or lie in a file.
// They are safe for concurrent use.
type Moves interface {
	Outline() *Outline
	Stepper(Direction) Stepper
	// Graph makes the whole graph on its first call, or says why there can be none.
	Graph() (*Graph, error)
}

// An Outline is what is known of moves without looking at any.
type Outline struct {
	Nodes     int  // or math.MaxInt32, if there are more
	Wide      bool // there are too many nodes or edges for a Graph
	Symmetric bool // every edge goes both ways
	OneWay    bool // a backward Stepper needs the whole graph
	Weighted  bool // a search needs a priority queue; otherwise edges weigh 0 or 1
	Free      bool // some edge may weigh 0
	// Longest is a weight that no shortest path exceeds. It is TooFar only if Wide.
	Longest Weight
	// AlongBits is how many low bits of a weight hold a second measure.
	AlongBits int

	// Regular says that the edges come from arithmetic on the nodes' numbers. Then
	// consecutive sources have distances that repeat, and no other order is better.
	Regular bool
	// Lines are all the edges, if they have that form.
	Lines []Line
}

// A Line is an edge of weight 1 from each node v to Slope*v+Offset, if that is a node.
// Computing it is several times faster than loading it.
type Line struct{ Slope, Offset int64 }

// A Step is an edge seen from one of its nodes.
type Step struct {
	Node          Node // the other one
	Weight, Along Weight
}

// A Stepper appends the steps of one node. It costs nothing for the nodes that it is
// not asked about.
type Stepper func(v Node, steps []Step) ([]Step, error)

// AppendSteps appends the edges out of node v.
func (g *Graph) AppendSteps(steps []Step, v int32) []Step {
	for id := g.First[v]; id < g.First[v+1]; id++ {
		e := g.Edge(v, id)
		steps = append(steps, Step{Node(e.To), e.Weight, e.Along})
	}
	return steps
}

// Load returns the whole graph of some moves, unless ctx ends first.
func Load(ctx context.Context, m Moves) (*Graph, error) {
	const quick = 1 << 18 // nodes
	if m.Outline().Nodes < quick {
		return m.Graph()
	}
	done := make(chan struct{})
	go func() { // it outlives ctx, since other callers may be waiting for the same
		_, _ = m.Graph() // it is remembered
		close(done)
	}()
	select {
	case <-done:
		return m.Graph()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// InMemory returns the moves of a graph.
func InMemory(g *Graph, outline Outline) Moves {
	m := &inMemory{outline: outline}
	m.graphs[Forward] = func() *Graph { return g }
	m.graphs[Backward] = sync.OnceValue(g.Reverse)
	if outline.Symmetric {
		m.graphs[Backward] = m.graphs[Forward]
	}
	return m
}

type inMemory struct {
	outline Outline
	graphs  [2]func() *Graph // by direction
}

func (m *inMemory) Outline() *Outline      { return &m.outline }
func (m *inMemory) Graph() (*Graph, error) { return m.graphs[Forward](), nil }

func (m *inMemory) Stepper(dir Direction) Stepper {
	return func(v Node, steps []Step) ([]Step, error) { return m.graphs[dir]().AppendSteps(steps, int32(v)), nil }
}
