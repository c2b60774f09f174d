package space

import (
	"cmp"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"strings"

	"example.com/hoptable/internal/graph"
)

// An Edge joins two nodes, given by their places in a list of names.
type Edge struct{ From, To State }

// An EdgeList is bfs.Graph, with its names made.
type EdgeList struct {
	Names               Names
	Edges               []Edge
	Directed            bool
	Costs, Along        []float64
	AlongName, CostName string
	Decimals            *int
	NoThrough           []State
}

// Space returns the space of the list, and what it had to round.
func (l *EdgeList) Space() (*Space, Rounding, error) {
	if err := l.check(); err != nil {
		return nil, Rounding{}, err
	}
	b := &builder{EdgeList: l, space: &Space{Names: l.Names, Units: Hops, Directed: l.Directed}}
	b.findZones()
	if l.Costs != nil {
		b.costs = newColumn(l.firstName(), l.Costs, l.Edges, l.Decimals)
	}
	if l.Along != nil {
		b.along = newColumn(cmp.Or(l.AlongName, "along"), l.Along, l.Edges, l.Decimals)
	}
	if err := b.build(); err != nil {
		return nil, Rounding{}, err
	}
	return b.space, b.rounding, nil
}

// firstName keeps the two measures apart by name.
func (l *EdgeList) firstName() string {
	switch {
	case l.Along == nil || !strings.EqualFold(l.AlongName, FirstMeasure):
		return FirstMeasure
	case l.CostName == "" || strings.EqualFold(l.CostName, FirstMeasure):
		return "cost"
	}
	return l.CostName
}

func (l *EdgeList) check() error {
	n := l.Names.Len()
	switch {
	case n <= 0 || n+len(l.NoThrough) > MaxStates || len(l.Edges) > graph.MaxEdges/2:
		const format = "%w: a graph has 1 to %d nodes and at most %d edges, not %d and %d"
		return fmt.Errorf(format, ErrSpace, MaxStates, graph.MaxEdges/2, n, len(l.Edges))
	case l.Decimals != nil && (*l.Decimals < 0 || *l.Decimals > MaxDecimals):
		return fmt.Errorf("%w: a graph keeps 0 to %d decimals, not %d", ErrSpace, MaxDecimals, *l.Decimals)
	}
	outside := func(v State) bool { return v < 0 || v >= State(n) }
	if i := slices.IndexFunc(l.NoThrough, outside); i >= 0 {
		return fmt.Errorf("%w: the zone %d is outside the nodes 0..%d", ErrSpace, l.NoThrough[i], n-1)
	}
	for _, e := range l.Edges {
		if outside(e.From) || outside(e.To) {
			return fmt.Errorf("%w: the edge %d-%d is outside the nodes 0..%d", ErrSpace, e.From, e.To, n-1)
		}
	}
	return cmp.Or(l.checkCosts(l.Costs), l.checkCosts(l.Along))
}

func (l *EdgeList) checkCosts(costs []float64) error {
	if costs != nil && len(costs) != len(l.Edges) {
		return fmt.Errorf("%w: there are %d costs for %d edges", ErrSpace, len(costs), len(l.Edges))
	}
	first, _ := l.Names.Bounds()
	for i, cost := range costs {
		if e := l.Edges[i]; !(cost >= 0 && cost <= math.MaxFloat64) {
			return fmt.Errorf("%w: the edge from %s to %s costs %v, and a cost is a finite number of 0 or more",
				ErrSpace, l.Names.Append(nil, first+e.From), l.Names.Append(nil, first+e.To), cost)
		}
	}
	return nil
}

// A builder turns a list of edges into a space.
type builder struct {
	*EdgeList
	costs, along *column // nil if there is no such column
	zones        *zones  // never nil, though it may have none
	space        *Space
	rounding     Rounding
}

func (b *builder) findZones() {
	b.zones = &zones{nodes: int32(b.Names.Len())}
	for _, v := range b.NoThrough {
		b.zones.list = append(b.zones.list, int32(v))
	}
	slices.Sort(b.zones.list)
	b.zones.list = slices.Compact(b.zones.list)
	b.space.Sites = ZoneSites(b.Names, b.zones.list)
}

func (b *builder) build() error {
	g, err := b.graph()
	if err == nil && b.sharpen(g) {
		g, err = b.graph()
	}
	if err != nil {
		return err
	}
	outline := graph.Outline{Nodes: g.Nodes(), Symmetric: !b.Directed && b.space.Sites == nil, Longest: g.Longest()}
	if outline.Longest == graph.TooFar {
		return b.costs.tooFar()
	}
	if b.costs != nil {
		b.costs.report(&b.rounding)
		b.space.Units = Units{Measures: []Measure{b.costs.Measure}}
	}
	if b.along != nil {
		b.along.report(&b.rounding)
		first := b.space.Units.Measures[0]
		first.Name = b.firstName()
		b.space.Units = Units{[]Measure{first, b.along.Measure}, pack(g, &outline)}
	} else if b.space.Units.Measures[0].Decimals == 0 && areHops(g.Weights) {
		g.Weights, outline.Longest = nil, graph.Weight(g.Nodes()-1)
	}
	outline.Weighted, outline.Free = g.Weights != nil, slices.Contains(g.Weights, 0)
	b.space.Moves, b.space.Edges = graph.InMemory(g, outline), g.Edges()
	if !b.Directed {
		b.space.Edges /= 2
	}
	return nil
}

// areHops reports whether every weight is 1.
func areHops(weights []graph.Weight) bool {
	return !slices.ContainsFunc(weights, func(w graph.Weight) bool { return w != 1 })
}

// each gives visit every way that an edge may be taken.
func (b *builder) each(visit func(graph.Edge)) {
	for i, e := range b.Edges {
		if e.From == e.To {
			continue
		}
		from, to, weight, along := int32(e.From), int32(e.To), b.costs.weight(i), b.along.weight(i)
		visit(graph.Edge{From: from, To: b.zones.entrance(to), Weight: weight, Along: along})
		if !b.Directed {
			visit(graph.Edge{From: to, To: b.zones.entrance(from), Weight: weight, Along: along})
		}
	}
}

// graph leaves out an edge whose own cost does not fit, such as 1e99 for a closed road.
// That is right only if its ends reach each other without it.
func (b *builder) graph() (*graph.Graph, error) {
	var left []graph.Edge
	columns := graph.Columns{Weights: b.costs != nil || b.along != nil, Along: b.along != nil}
	g := graph.Collect(b.Names.Len()+len(b.zones.list), columns, func(add func(graph.Edge)) {
		left = left[:0]
		b.each(func(e graph.Edge) {
			if e.Weight == graph.TooFar {
				left = append(left, e)
			} else {
				add(e)
			}
		})
	})
	g.DropRepeats()
	if b.costs != nil && b.costs.Decimals > MaxDecimals || left != nil && !bypassed(g, left) {
		return nil, b.costs.tooFar()
	}
	if b.along != nil && (b.along.Decimals > MaxDecimals || slices.Contains(g.Along, graph.TooFar)) {
		return nil, b.along.tooFar()
	}
	b.rounding.Bypassed = len(left)
	if !b.Directed {
		b.rounding.Bypassed /= 2
	}
	return g, nil
}

// bypassed reports whether g has a way around each of the edges.
func bypassed(g *graph.Graph, edges []graph.Edge) bool {
	component, _ := g.Components()
	d := graph.NewDijkstra(g.Nodes())
	for _, e := range edges {
		if component[e.From] == component[e.To] {
			continue
		}
		d.Clear()
		d.Offer(e.From, 0)
		for v, ok := d.Settle(); ok && d.Weights[e.To] == graph.Unreachable; v, ok = d.Settle() {
			d.Relax(g, v)
		}
		if d.Weights[e.To] == graph.Unreachable {
			return false
		}
	}
	return true
}

// sharpen keeps more decimals of rounded costs, for as long as the distances stay narrow.
// It reports whether it found room for any.
func (b *builder) sharpen(g *graph.Graph) bool {
	if b.costs == nil || b.along != nil || b.costs.Decimals == b.costs.all {
		return false
	}
	const margin = 1 + 2.0/tolerance // for what rounding has taken off
	before := b.costs.Decimals
	longest := float64(g.CloseBound()) * margin
	for ; b.costs.Decimals < min(b.costs.all, MaxDecimals); b.costs.Decimals++ {
		if longest *= 10; longest >= float64(graph.MaxNarrow) {
			break
		}
	}
	return b.costs.Decimals > before
}

// pack puts the second measure into the weights, and returns how many bits it has there.
// That is 0 if 64 bits cannot hold both.
func pack(g *graph.Graph, outline *graph.Outline) int {
	const narrow = 31 // tiles then keep each measure in a plane of its own
	along, never := g.LongestWalk(g.Along), outline.Longest+1
	need := max(1, bits.Len64(uint64(along)))
	for _, shift := range []int{max(need, narrow), need} {
		if never >= graph.MaxWeight>>shift {
			continue
		}
		for id, w := range g.Weights {
			g.Weights[id] = min(w, never) // a heavier edge is on no shortest path either
		}
		g.Pack(shift)
		outline.Longest, outline.AlongBits = outline.Longest<<shift+along, shift
		return shift
	}
	return 0
}
