package container

import (
	"encoding/binary"
	"slices"
	"sync"

	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/space"
	"example.com/hoptable/internal/wire"
)

// appendEdges appends every edge with an end in a piece, once: a list for each node, for
// a directed graph a second list of the edges that come into it from other pieces, and
// then a column for each measure.
func (e *pieceEncoder) appendEdges(b []byte, piece int) []byte {
	outline, units := e.space.Moves.Outline(), e.space.Units
	first, end := pieceNodes(piece, outline.Nodes)
	var list []byte
	var columns [2][]byte
	appendLists := func(g *graph.Graph, wanted func(node, other int) bool) {
		for node := first; node < end; node++ {
			count, previous := 0, node
			list = list[:0]
			for id := g.First[node]; id < g.First[node+1]; id++ {
				edge := g.Edge(int32(node), id)
				if !wanted(node, int(edge.To)) {
					continue
				}
				list, previous = wire.AppendStep(list, previous, int(edge.To)), int(edge.To)
				count++
				weight, packed := units.Split(edge.Weight)
				columns[0] = binary.AppendUvarint(columns[0], uint64(weight))
				columns[1] = binary.AppendUvarint(columns[1], uint64(packed+edge.Along))
			}
			b = append(wire.AppendNumber(b, count), list...)
		}
	}
	appendLists(e.graphs[graph.Forward], func(node, other int) bool {
		return !outline.Symmetric || other > node || other < first
	})
	if !outline.Symmetric {
		appendLists(e.graphs[graph.Backward], func(_, other int) bool { return other < first || other >= end })
	}
	for i := 0; outline.Weighted && i < len(units.Measures); i++ {
		b = append(b, columns[i]...)
	}
	return b
}

// readEdges is the inverse of appendEdges.
func (p *pieces) readEdges(piece int) ([]graph.Edge, error) { return p.readEdgesInto(nil, piece) }

// readEdgesInto uses the memory of edges.
func (p *pieces) readEdgesInto(edges []graph.Edge, piece int) (_ []graph.Edge, err error) {
	err = readNumbers(p.edges, piece, p.outline.Nodes, func(c *wire.Numbers, first, end int) {
		edges = slices.Grow(edges[:0], c.Left()/(1+len(p.units.Measures)))
		readLists := func(dir graph.Direction) {
			for node := first; node < end; node++ {
				other := node
				for range c.UpTo(c.Left()) {
					other = c.Step(other, p.outline.Nodes)
					e := graph.Edge{From: int32(node), To: int32(other), Weight: 1}
					if dir == graph.Backward {
						e = e.Reversed()
					}
					edges = append(edges, e)
				}
			}
		}
		readLists(graph.Forward)
		if !p.outline.Symmetric {
			readLists(graph.Backward)
		}
		if p.outline.Weighted {
			p.readMeasures(c, edges)
		}
	})
	return edges, err
}

func (p *pieces) readMeasures(c *wire.Numbers, edges []graph.Edge) {
	bits := p.units.AlongBits
	for i := range edges {
		edges[i].Weight = graph.Weight(c.AtMost(uint64(graph.TooFar>>bits))) << bits
	}
	for i := range edges {
		switch e := &edges[i]; {
		case bits > 0:
			e.Weight += graph.Weight(c.AtMost(1<<bits - 1))
		case p.units.Apart():
			e.Along = graph.Weight(c.AtMost(uint64(graph.MaxWeight)))
		}
		c.Require(edges[i].Weight > 0 || p.outline.Free)
	}
}

// collect returns the edges that lead out of a piece's nodes, or into them. It numbers
// those nodes from 0, and leaves the other ends as they are.
func (p *pieces) collect(piece int, edges []graph.Edge, dir graph.Direction) *graph.Graph {
	first, end := pieceNodes(piece, p.outline.Nodes)
	columns := graph.Columns{Weights: p.outline.Weighted, Along: p.units.Apart()}
	g := graph.Collect(end-first, columns, func(add func(graph.Edge)) {
		addInside := func(e graph.Edge) {
			if first <= int(e.From) && int(e.From) < end && e.From != e.To {
				e.From -= int32(first)
				add(e)
			}
		}
		for _, e := range edges {
			if p.outline.Symmetric || dir == graph.Forward {
				addInside(e)
			}
			if p.outline.Symmetric || dir == graph.Backward {
				addInside(e.Reversed())
			}
		}
	})
	g.DropRepeats()
	return g
}

var edgeBuffers = sync.Pool{New: func() any { return new([]graph.Edge) }}

// readSteps decodes the edges of a piece in one direction, for the cache.
func (p *pieces) readSteps(piece int, dir graph.Direction, g *graph.Graph) (bytes int64, err error) {
	edges := edgeBuffers.Get().(*[]graph.Edge)
	defer edgeBuffers.Put(edges)
	*edges, err = p.readEdgesInto(*edges, piece)
	if err != nil {
		return 0, err
	}
	*g = *p.collect(piece, *edges, dir)
	return g.Bytes(), nil
}

func (p *pieces) readWhole() (*graph.Graph, error) {
	all := &graph.Graph{First: []int32{0}}
	if p.outline.Weighted { // even if there is no edge
		all.Weights = []graph.Weight{}
	}
	for piece := range p.count() {
		edges, err := p.readEdges(piece)
		if err != nil {
			return nil, err
		}
		g := p.collect(piece, edges, graph.Forward)
		for _, end := range g.First[1:] {
			all.First = append(all.First, int32(all.Edges())+end)
		}
		all.Heads = append(all.Heads, g.Heads...)
		all.Weights = append(all.Weights, g.Weights...)
		all.Along = append(all.Along, g.Along...)
	}
	return all, nil
}

func (p *pieces) Outline() *graph.Outline      { return &p.outline }
func (p *pieces) Graph() (*graph.Graph, error) { return p.whole() }

func (p *pieces) Stepper(dir graph.Direction) graph.Stepper {
	return func(v graph.Node, steps []graph.Step) ([]graph.Step, error) {
		piece, err := p.steps[dir].Get(int(v / space.PieceLen))
		if err != nil {
			return nil, err
		}
		return piece.Content.AppendSteps(steps, int32(v%space.PieceLen)), nil
	}
}
