package roads

import (
	"math"
	"slices"

	"example.com/hoptable/internal/graph"
)

// A depth says how far a node lies behind private roads. It is 0 in a core, which is the
// largest network of public roads. It is 1 on the private roads beside that, 2 in a public
// network behind those, 3 on the private roads of that network, and so on. A trip first gets
// shallower and then deeper, as a valley-free route on the internet does. So it never goes
// deeper only to come out again, which is what a short cut does.
type depth uint8

// cutOff is the depth of a node that no road joins to a core.
const cutOff depth = math.MaxUint8

// The metres of public road, counted in each direction, from which a network is of a kind.
const (
	// Private roads in a village are no short cuts, even if it lies behind one. Anything
	// smaller is rather a part of an estate whose mapper left out a tag.
	village = 2_000
	// A town stands by itself, however large the others are. A car park does not.
	town = 10_000
)

// beyond returns the depth after an edge with some right. public says that it ends in a village or a town.
func (d depth) beyond(r right, public bool) depth {
	const deepest = cutOff - 5
	if d >= deepest {
		return d
	}
	if r == locked {
		d += 2
	}
	if r != allowed {
		d |= 1
	}
	if public {
		d += d & 1
	}
	return d
}

// A survey is the strongly connected components of a draft.
type survey struct {
	component []int32   // by node
	metres    []float64 // by component: the length of its roads, or 0 if it has no cycle
}

// survey uses the edges that have at least some right.
func (l *layout) survey(d draft, least right) survey {
	g := graph.Collect(len(d.places), graph.Columns{}, func(add func(graph.Edge)) {
		d.edges(func(e graph.Edge, r right) {
			if r >= least {
				add(e)
			}
		})
	})
	component, count := g.Components()
	s := survey{component, make([]float64, count)}
	lastFrom, lastMetres := int32(-1), 0.0
	d.edges(func(e graph.Edge, r right) {
		c, metres := component[e.From], l.metres(e.Weight)
		if r < least || c != component[e.To] {
			return
		}
		if e.From != lastFrom || metres != lastMetres { // the turns after one arc count once
			s.metres[c] += metres
		}
		lastFrom, lastMetres = e.From, metres
	})
	return s
}

// A flood finds the depths along a draft's edges, or against them.
type flood struct {
	edges  *graph.Graph // each head holds a node, and in its low bits how far the edge's right is below allowed
	public []bool
}

const rightBits = 2

func newFlood(d draft, dir graph.Direction, public []bool) flood {
	edges := graph.Collect(len(d.places), graph.Columns{}, func(add func(graph.Edge)) {
		d.edges(func(e graph.Edge, r right) {
			if dir == graph.Backward {
				e = e.Reversed()
			}
			add(graph.Edge{From: e.From, To: e.To<<rightBits | int32(allowed-r)})
		})
	})
	return flood{edges, public}
}

// from returns each node's least depth from the chosen ones. It is Dial's algorithm.
func (f flood) from(chosen func(v int) bool) []depth {
	depths := slices.Repeat([]depth{cutOff}, len(f.public))
	for v := range depths {
		if chosen(v) {
			depths[v] = 0
		}
	}
	var buckets [cutOff][]int32
	relax := func(u int32) {
		for _, head := range f.edges.From(u) {
			v, r := head>>rightBits, allowed-right(head&(1<<rightBits-1))
			if next := depths[u].beyond(r, f.public[v]); next < depths[v] {
				depths[v] = next
				buckets[next] = append(buckets[next], v)
			}
		}
	}
	for v := range depths {
		if depths[v] == 0 { // most nodes are, so they need no bucket
			relax(int32(v))
		}
	}
	for d := range buckets {
		for len(buckets[d]) > 0 {
			u := buckets[d][0]
			buckets[d] = buckets[d][1:]
			relax(u)
		}
	}
	return depths
}

// Depths has those of each node, on the way out to a core and on the way in from one.
type depths struct {
	out, in []depth
	public  []bool // the node is in a village or a town
}

// leaving reports whether an edge is on a way out to a core that goes no deeper than it must.
func (d *depths) leaving(e graph.Edge, r right) bool {
	return d.out[e.To].beyond(r, d.public[e.From]) == d.out[e.From]
}

// arriving is leaving for the way in. A public street that is in no network, such as one that
// leads only to a private road, counts as one of the private roads around it.
func (d *depths) arriving(e graph.Edge, r right) bool {
	deepest := d.in[e.To]
	if !d.public[e.To] && !d.through(e.To) {
		deepest |= 1
	}
	if d.in[e.From] == cutOff {
		return !d.through(e.To) // only a trip that began nearby gets here
	}
	return d.in[e.From].beyond(r, d.public[e.To]) <= deepest
}

// turningIn reports whether a trip that has been leaving may begin to arrive by an edge. The
// one thing that it may not do is take a private edge straight from public roads to public roads.
func (d *depths) turningIn(e graph.Edge, r right) bool {
	amongPrivateRoads := d.out[e.From]%2 == 1 || d.in[e.To]%2 == 1
	return r == allowed || r == local && amongPrivateRoads || d.arriving(e, r)
}

// through reports whether public roads lead from a core to a node, and on to a core.
func (d *depths) through(v int32) bool { return d.out[v] == 0 && d.in[v] == 0 }

// sound returns the depths of a draft's nodes from the large networks as a whole, and from
// the cores. Each large network has a core, as has each that no road joins to a large one.
func (l *layout) sound(d draft) (fromLarge, fromCores depths) {
	var all, public survey
	together(func() { all = l.survey(d, locked) }, func() { public = l.survey(d, allowed) })
	cores := slices.Repeat([]int32{-1}, len(all.metres)) // by network: the largest public one in it
	inVillage := make([]bool, len(d.places))
	for v, network := range all.component {
		p := public.component[v]
		if cores[network] < 0 || public.metres[p] > public.metres[cores[network]] {
			cores[network] = p
		}
		inVillage[v] = public.metres[p] >= village
	}
	var out, in flood
	together(
		func() { out = newFlood(d, graph.Backward, inVillage) },
		func() { in = newFlood(d, graph.Forward, inVillage) },
	)
	depthsFrom := func(chosen func(v int) bool) depths {
		found := depths{public: inVillage}
		together(func() { found.out = out.from(chosen) }, func() { found.in = in.from(chosen) })
		return found
	}

	half := slices.Max(all.metres) / 2 // 0 if the map has no cycle at all
	isLarge := func(v int) bool {
		network := all.component[v]
		return all.metres[network] >= half || public.metres[cores[network]] >= town
	}
	fromLarge = depthsFrom(isLarge)

	isCore := func(v int) bool {
		core := cores[all.component[v]]
		alone := fromLarge.out[v] == cutOff && fromLarge.in[v] == cutOff
		return public.component[v] == core && public.metres[core] > 0 && (isLarge(v) || alone)
	}
	return fromLarge, depthsFrom(isCore)
}
