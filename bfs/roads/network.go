package roads

import (
	"cmp"
	"errors"
	"slices"

	"example.com/hoptable/internal/geo"
	"example.com/hoptable/internal/graph"
)

// network turns an extract into stretches and the graph of their nodes.
func (x *extract) network() (*geo.Network, *graph.Graph, error) {
	l := x.cut()
	x.ways, x.ids, x.points, x.controls, x.nodes = nil, nil, nil, nil, nil // the layout has all that is still needed
	if len(l.stretches) == 0 {
		return nil, nil, errors.New("the map lacks the nodes of its roads")
	}
	mode := geo.Mode{Profile: x.profile.name, Rules: x.profile.checksum, Changes: x.changes, Turns: x.profile.hasTurns(), Walk: int(x.profile.walk * 1000)}
	var d draft
	places := l.tails // by arc: where a traveller stands before it
	if mode.Turns {
		d, places = l.turnDraft(x.restrictions, &x.report), count(len(l.tails))
	} else {
		d = l.junctionDraft()
	}
	mainland, core := d.reach()
	x.report.Islands = l.markIslands(d, mainland, mode.Turns)
	kept := l.usable()
	if len(kept) == 0 {
		return nil, nil, errors.New("the map has no roads at which a trip can begin and end")
	}
	n := newNumbering(d, core)
	for _, s := range kept {
		for side := range 2 {
			if a := arc(2*s) + arc(side); l.open(a) || !mode.Turns {
				l.stretches[s].Nodes[side] = n.number(places[a])
			}
		}
		if n.nodes > graph.MaxNodes {
			return nil, nil, errTooLarge
		}
	}
	g := n.graph(d)
	stretches := make([]*geo.Stretch, len(kept))
	for i, s := range kept {
		stretches[i] = &l.stretches[s]
	}
	return geo.New(mode, stretches), g, nil
}

// markIslands lets no point snap to a stretch unless it can be both reached from the
// mainland and left for it. It returns how many are not so.
func (l *layout) markIslands(d draft, mainland ties, turns bool) (islands int) {
	leaves, arrives := mainland.leaves, mainland.arrives
	for v, place := range d.places {
		arrives[place] = arrives[place] || arrives[v] // a trip may end at any copy
	}
	for s := range l.stretches {
		var out, in bool
		for a := arc(2 * s); a.stretch() == s; a++ {
			before, after := l.tails[a], l.head(a)
			if turns {
				before, after = int32(a), int32(a)
			}
			in = in || l.open(a) && arrives[before]
			out = out || l.open(a) && leaves[after]
		}
		if !in || !out {
			l.stretches[s].NoStop = true
			islands++
		}
	}
	return islands
}

// usable returns the stretches that are joined to one where a trip may begin, in the
// order of [geo.Order].
func (l *layout) usable() []int32 {
	kept := make([]int32, 0, len(l.stretches))
	seen := make([]bool, len(l.stretches))
	for s := range l.stretches {
		if !l.stretches[s].NoStop {
			kept, seen[s] = append(kept, int32(s)), true
		}
	}
	keys := make([]uint64, len(l.stretches))
	for i := 0; i < len(kept); i++ {
		s := kept[i]
		keys[s] = geo.Order(l.stretches[s].Shape)
		for _, junction := range l.tails[2*s : 2*s+2] {
			for _, exit := range l.exits.From(junction) {
				if next := arc(exit).stretch(); !seen[next] {
					kept, seen[next] = append(kept, int32(next)), true
				}
			}
		}
	}
	slices.SortFunc(kept, func(a, b int32) int { return cmp.Or(cmp.Compare(keys[a], keys[b]), int(a-b)) })
	return kept
}

// A numbering gives the nodes of a draft their final numbers. A local node gets two: one
// for a trip that is still leaving its source, and the next for one that has left the
// public roads to arrive. No edge leads back from there, so it is no short cut.
type numbering struct {
	core    ties
	copies  map[int32][]int32 // by place: its nodes after the first
	leaving []int32           // by node of the draft: its first number, or -1
	nodes   int32
}

func newNumbering(d draft, core ties) *numbering {
	n := &numbering{core: core, copies: map[int32][]int32{}, leaving: slices.Repeat([]int32{-1}, len(d.places))}
	for v, place := range d.places {
		if int32(v) != place {
			n.copies[place] = append(n.copies[place], int32(v))
		}
	}
	return n
}

// through reports whether public roads lead from a core to a node, and on to a core. The
// rest are local, even a public street, if it lies behind a private one.
func (n *numbering) through(v int32) bool { return n.core.arrives[v] && n.core.leaves[v] }

func (n *numbering) arriving(v int32) int32 {
	if n.through(v) {
		return n.leaving[v]
	}
	return n.leaving[v] + 1
}

// number returns the nodes of a place, which get the next numbers if they have none.
func (n *numbering) number(place int32) geo.Span {
	nodes := append([]int32{place}, n.copies[place]...)
	for _, v := range nodes {
		if n.leaving[v] < 0 {
			n.leaving[v] = n.nodes
			n.nodes = n.arriving(v) + 1
		}
	}
	return geo.Span{First: n.leaving[place], Count: n.arriving(nodes[len(nodes)-1]) + 1 - n.leaving[place]}
}

func (n *numbering) graph(d draft) *graph.Graph {
	g := graph.Collect(int(n.nodes), graph.Columns{Weights: true}, func(add func(graph.Edge)) {
		d.edges(func(e graph.Edge, local bool) {
			u, v := e.From, e.To
			if n.leaving[u] < 0 || n.leaving[v] < 0 {
				return
			}
			if !n.through(u) {
				next := n.leaving[v]
				if n.core.leaves[u] && !n.core.leaves[v] { // the trip turns off its public way out
					next = n.arriving(v)
				}
				add(graph.Edge{From: n.leaving[u], To: next, Weight: e.Weight})
			}
			if !n.through(v) || n.through(u) && !local {
				add(graph.Edge{From: n.arriving(u), To: n.arriving(v), Weight: e.Weight})
			}
		})
	})
	g.DropRepeats()
	return g
}
