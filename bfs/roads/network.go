package roads

import (
	"cmp"
	"errors"
	"slices"

	"example.com/hoptable/internal/geo"
	"example.com/hoptable/internal/graph"
)

// network returns the stretches of a layout and the graph of their nodes. Islands and private
// roads are worked out before any closure, so that a change never moves a point.
func (l *layout) network() (*geo.Network, *graph.Graph, error) {
	var d draft
	var m *memory
	if l.mode.Turns {
		m, l.report.UnusedRestrictions = l.newMemory(l.restrictions)
		d = l.turnDraft(m)
	} else {
		l.addWaits()
		d = l.junctionDraft()
	}
	if len(d.places) > graph.MaxNodes {
		return nil, nil, errTooLarge
	}
	var fromLarge, fromCores depths
	var order []int32
	together(func() { fromLarge, fromCores = l.sound(d) }, func() { order = l.order() })
	if l.hasSuspensions() {
		l.markIslandsWithoutSuspensions()
	} else {
		l.markIslands(d, fromLarge)
	}

	n := newNumbering(d, fromCores)
	stretches := l.numberStretches(order, n)
	for _, s := range stretches {
		if s.Island {
			l.report.Islands++
		}
	}
	if !slices.ContainsFunc(stretches, func(s *geo.Stretch) bool { return !s.NoStop && !s.Island }) {
		return nil, nil, errors.New("the map has no roads at which a trip can begin and end")
	}
	if n.nodes > graph.MaxNodes {
		return nil, nil, errTooLarge
	}
	l.close(l.closures)
	if l.mode.Turns && len(l.closures) > 0 { // a driver may turn round before a closure
		m.release(l.open)
		d = l.turnDraft(m)
	}

	l.report.ObeysTurns = l.mode.Turns
	l.mode.Recipe.Restrictions = l.report.Restrictions - len(l.report.UnusedRestrictions)
	var network *geo.Network
	var g *graph.Graph
	together(func() { network = geo.New(*l.mode, stretches) }, func() { g = n.graph(d) })
	return network, g, nil
}

// before returns the place at which a traveller stands before an arc.
func (l *layout) before(a arc) int32 {
	if l.mode.Turns {
		return int32(a)
	}
	return l.tails[a]
}

// order returns the numbers of the stretches by [geo.Order]. It leaves out those that are
// suspended from both sides, so that no point lands on them.
func (l *layout) order() []int32 {
	keys := make([]uint64, len(l.stretches))
	for i := range keys {
		keys[i] = geo.Order(l.stretches[i].Shape)
	}
	order := slices.DeleteFunc(count(len(l.stretches)), func(s int32) bool { return l.shut(int(s)) })
	slices.SortFunc(order, func(a, b int32) int { return cmp.Or(cmp.Compare(keys[a], keys[b]), int(a-b)) })
	return order
}

// numberStretches gives some stretches their nodes, in that order, and returns them.
func (l *layout) numberStretches(order []int32, n *numbering) []*geo.Stretch {
	stretches := make([]*geo.Stretch, len(order))
	for i, s := range order {
		stretches[i] = &l.stretches[s]
		for side := range 2 {
			if a := arc(2*s) + arc(side); l.open(a) || !l.mode.Turns {
				stretches[i].Nodes[side] = n.number(l.before(a))
			}
		}
	}
	return stretches
}

// A numbering gives the nodes of a draft their final numbers. A node that is not for through
// traffic gets two: one for a trip that is still leaving its source, and the next for one
// that has begun to arrive. No edge leads back from there, so it is no short cut.
type numbering struct {
	depths
	copies map[int32][]int32 // by place: its nodes after the first
	first  []int32           // by node of the draft: its first number, or -1
	nodes  int32
}

func newNumbering(d draft, fromCores depths) *numbering {
	n := &numbering{depths: fromCores, copies: map[int32][]int32{}, first: slices.Repeat([]int32{-1}, len(d.places))}
	for v, place := range d.places {
		if int32(v) != place {
			n.copies[place] = append(n.copies[place], int32(v))
		}
	}
	return n
}

// last returns the number of a node for a trip that is arriving.
func (n *numbering) last(v int32) int32 {
	if n.through(v) {
		return n.first[v]
	}
	return n.first[v] + 1
}

// number returns the nodes of a place, which get the next numbers if they have none.
func (n *numbering) number(place int32) geo.Span {
	nodes := append([]int32{place}, n.copies[place]...)
	for _, v := range nodes {
		if n.first[v] < 0 {
			n.first[v] = n.nodes
			n.nodes = n.last(v) + 1
		}
	}
	return geo.Span{First: n.first[place], Count: n.last(nodes[len(nodes)-1]) + 1 - n.first[place]}
}

func (n *numbering) graph(d draft) *graph.Graph {
	g := graph.Collect(int(n.nodes), graph.Columns{Weights: true}, func(add func(graph.Edge)) {
		d.edges(func(e graph.Edge, r right) {
			u, v := e.From, e.To
			if n.leaving(e, r) {
				add(graph.Edge{From: n.first[u], To: n.first[v], Weight: e.Weight})
			} else if n.turningIn(e, r) {
				add(graph.Edge{From: n.first[u], To: n.last(v), Weight: e.Weight})
			}
			if !n.through(u) && n.arriving(e, r) {
				add(graph.Edge{From: n.last(u), To: n.last(v), Weight: e.Weight})
			}
		})
	})
	g.DropRepeats()
	return g
}
