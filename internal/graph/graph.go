// Package graph is what every space comes down to: nodes that are numbered from 0,
// and edges with weights. Searches and layouts know nothing else.
package graph

import (
	"cmp"
	"math"
	"slices"

	"example.com/hoptable/internal/counting"
)

// The limits of a [Graph].
const (
	MaxNodes = 1 << 29
	// MaxDenseNodes is the limit for tiles and bands, whose cells of 32 bits add up several paths.
	MaxDenseNodes = 1 << 27
	MaxEdges      = math.MaxInt32
)

// A Graph is plain arrays. An edge's id is its place in Heads, and in each column
// of measures. A Graph is not changed once it is shared.
type Graph struct {
	First []int32 // the edges out of node v are First[v] to First[v+1]-1
	Heads []int32 // the node that each edge leads to

	// Weights is what a shortest path has least of. It is nil if every edge weighs 1.
	Weights []Weight
	// Along is a second measure, which decides between paths of equal weight. It is
	// nil if there is none, or if Pack has put it into the weights.
	Along []Weight
}

// Nodes returns the number of nodes.
func (g *Graph) Nodes() int { return len(g.First) - 1 }

// Edges returns the number of edges. One that goes both ways counts twice.
func (g *Graph) Edges() int { return len(g.Heads) }

// Bytes returns the memory that the graph takes.
func (g *Graph) Bytes() int64 {
	return 4*int64(cap(g.First)+cap(g.Heads)) + 8*int64(cap(g.Weights)+cap(g.Along))
}

// From returns the nodes that the edges out of v lead to. The first has the id First[v].
func (g *Graph) From(v int32) []int32 { return g.Heads[g.First[v]:g.First[v+1]] }

// Out is From with the edges' weights, which are nil if all are 1.
func (g *Graph) Out(v int32) (heads []int32, weights []Weight) {
	first, end := g.First[v], g.First[v+1]
	if g.Weights != nil {
		weights = g.Weights[first:end]
	}
	return g.Heads[first:end], weights
}

// Weight returns the weight of an edge.
func (g *Graph) Weight(id int32) Weight {
	if g.Weights == nil {
		return 1
	}
	return g.Weights[id]
}

// An Edge is one row of a Graph's columns.
type Edge struct {
	From, To      int32
	Weight, Along Weight
}

// Edge returns an edge out of node v.
func (g *Graph) Edge(v, id int32) Edge {
	e := Edge{From: v, To: g.Heads[id], Weight: g.Weight(id)}
	if g.Along != nil {
		e.Along = g.Along[id]
	}
	return e
}

// Reversed returns the same edge, turned around.
func (e Edge) Reversed() Edge { return Edge{e.To, e.From, e.Weight, e.Along} }

// Each calls visit with every edge, in the order of their ids.
func (g *Graph) Each(visit func(Edge)) {
	for v := range int32(g.Nodes()) {
		for id := g.First[v]; id < g.First[v+1]; id++ {
			visit(g.Edge(v, id))
		}
	}
}

// Columns says which measures a graph has.
type Columns struct{ Weights, Along bool }

// Columns returns those of g.
func (g *Graph) Columns() Columns { return Columns{g.Weights != nil, g.Along != nil} }

// Collect groups edges by the node that they leave, and keeps their order. It calls
// list twice: to count them, and then to place them.
func Collect(nodes int, columns Columns, list func(add func(Edge))) *Graph {
	ids := counting.New[int32](nodes)
	list(func(e Edge) { ids.Count(int(e.From)) })
	g := &Graph{Heads: make([]int32, ids.Total())}
	if columns.Weights {
		g.Weights = make([]Weight, g.Edges())
	}
	if columns.Along {
		g.Along = make([]Weight, g.Edges())
	}
	list(func(e Edge) { g.set(ids.Next(int(e.From)), e) })
	g.First = ids.Starts()
	return g
}

func (g *Graph) set(id int32, e Edge) {
	g.Heads[id] = e.To
	if g.Weights != nil {
		g.Weights[id] = e.Weight
	}
	if g.Along != nil {
		g.Along[id] = e.Along
	}
}

// DropRepeats sorts the edges of each node by where they lead, and keeps the best to
// each neighbour.
func (g *Graph) DropRepeats() {
	if g.sorted() {
		return
	}
	var edges []Edge
	kept := int32(0)
	for v := range int32(g.Nodes()) {
		edges = edges[:0]
		for id := g.First[v]; id < g.First[v+1]; id++ {
			edges = append(edges, g.Edge(v, id))
		}
		slices.SortFunc(edges, compareEdges)
		g.First[v] = kept
		for i, e := range edges {
			if i == 0 || e.To != edges[i-1].To {
				g.set(kept, e)
				kept++
			}
		}
	}
	g.First[g.Nodes()] = kept
	g.Heads = g.Heads[:kept]
	g.Weights = g.Weights[:min(int(kept), len(g.Weights))]
	g.Along = g.Along[:min(int(kept), len(g.Along))]
}

// sorted reports whether the edges of each node lead to ever higher nodes.
func (g *Graph) sorted() bool {
	for v := range int32(g.Nodes()) {
		heads := g.From(v)
		for i := 1; i < len(heads); i++ {
			if heads[i-1] >= heads[i] {
				return false
			}
		}
	}
	return true
}

func compareEdges(a, b Edge) int {
	if a.To != b.To {
		return int(a.To - b.To)
	}
	return cmp.Or(cmp.Compare(a.Weight, b.Weight), cmp.Compare(a.Along, b.Along))
}

// Pack puts the second measure into the low bits of the weights, so that comparing
// and adding one number does both. No shortest path may have more of the second
// measure than those bits hold.
func (g *Graph) Pack(bits int) {
	for id, along := range g.Along {
		g.Weights[id] = g.Weights[id]<<bits + along
	}
	g.Along = nil
}

// Reverse returns the graph with every edge turned around. Each node's edges come
// out sorted by where they lead.
func (g *Graph) Reverse() *Graph {
	return Collect(g.Nodes(), g.Columns(), func(add func(Edge)) {
		g.Each(func(e Edge) { add(e.Reversed()) })
	})
}

// Renumber returns the graph in which node v has become node positions[v].
func (g *Graph) Renumber(positions []int32) *Graph {
	moved := Collect(g.Nodes(), g.Columns(), func(add func(Edge)) {
		g.Each(func(e Edge) { add(Edge{positions[e.From], positions[e.To], e.Weight, e.Along}) })
	})
	moved.DropRepeats()
	return moved
}

// Equal reports whether two graphs have the same edges under the same ids.
func (g *Graph) Equal(h *Graph) bool {
	return slices.Equal(g.First, h.First) && slices.Equal(g.Heads, h.Heads) &&
		slices.Equal(g.Weights, h.Weights) && slices.Equal(g.Along, h.Along)
}
