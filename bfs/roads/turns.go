package roads

import (
	"math"

	"example.com/hoptable/internal/graph"
)

// A draft is a graph before it is told which roads are short cuts. Each node stands
// for a place: an arc in a graph of turns, and otherwise a junction.
type draft struct {
	places []int32 // by node; node i has place i, and copies follow
	// edges lists them all, each with the right to use it.
	edges func(add func(graph.Edge, right))
}

// addWaits makes the wait at a signal a part of the arc before it, as a graph without turns needs.
func (l *layout) addWaits() {
	for a := range l.arcs() {
		l.setWeight(a, graph.Add(l.weight(a), l.wait(a)))
	}
}

// junctionDraft has an edge for each arc that is open when they are listed.
func (l *layout) junctionDraft() draft {
	return draft{count(l.junctions()), func(add func(graph.Edge, right)) {
		for a := range l.arcs() {
			if tail := l.tails[a]; l.open(a) && tail != l.head(a) {
				add(graph.Edge{From: tail, To: l.head(a), Weight: l.weight(a)}, l.rights[a])
			}
		}
	}}
}

func count(n int) []int32 {
	numbers := make([]int32, n)
	for i := range numbers {
		numbers[i] = int32(i)
	}
	return numbers
}

// turnDraft is the edge-expanded graph. It has a node for each state of a driver's memory,
// and an edge for its arc with each legal turn after it.
func (l *layout) turnDraft(m *memory) draft {
	bearings := make([]float32, l.arcs())
	inParallel(len(bearings), func(first, end int) {
		for a := first; a < end; a++ {
			bearings[a] = float32(l.bearing(arc(a)))
		}
	})
	// The edges are listed several times, so they are worked out once and kept.
	turns := make([][]turnEdge, (len(m.arcs)+rangeSize-1)/rangeSize)
	inParallel(len(m.arcs), func(first, end int) { turns[first/rangeSize] = l.listTurns(m, bearings, first, end) })
	tenth := l.mode.Weigh(0.1, 0)
	return draft{m.arcs, func(add func(graph.Edge, right)) {
		for _, some := range turns {
			for _, t := range some {
				a := arc(m.arcs[t.from])
				weight := l.weight(a) + l.wait(a) + graph.Weight(t.tenths)*tenth
				add(graph.Edge{From: t.from, To: t.to, Weight: weight}, t.right)
			}
		}
	}}
}

// A turnEdge leads from one state of a driver's memory to the next.
type turnEdge struct {
	from, to int32
	tenths   uint16 // of a second, for the turn alone
	right    right
}

// listTurns returns the edges out of the states first to end-1, in order.
func (l *layout) listTurns(m *memory, bearings []float32, first, end int) []turnEdge {
	turns := make([]turnEdge, 0, 2*(end-first))
	var endings []int32
	for state := int32(first); int(state) < end; state++ {
		endings = m.endings(endings[:0], state)
		l.eachTurn(m, endings, bearings, func(next int32, seconds float64) {
			r := l.turnRight(arc(m.arcs[state]), arc(m.arcs[next]))
			turns = append(turns, turnEdge{state, next, uint16(math.Round(seconds * 10)), r})
		})
	}
	return turns
}

// turnRight returns the right to travel an arc and turn into the next.
func (l *layout) turnRight(a, next arc) right {
	r := min(l.rights[a], l.rights[next])
	if next == a.reverse() {
		return r // the driver turns round before any gate
	}
	return min(r, l.ahead(a).right(a.side()))
}

// eachTurn visits the legal turns at the end of an arc. A driver turns round only where no
// public road leads on, or where the road is the last to have two ways.
func (l *layout) eachTurn(m *memory, endings []int32, bearings []float32, visit func(state int32, seconds float64)) {
	a := arc(endings[len(endings)-1])
	if !l.open(a) {
		return
	}
	exits := l.exits.From(l.head(a))
	passing := l.ahead(a).right(a.side())
	onward, twoWay := false, false
	for _, exit := range exits {
		next := arc(exit)
		if next == a.reverse() || !l.open(next) || passing == forbidden {
			continue
		}
		public := passing == allowed && l.rights[next] >= l.rights[a]
		twoWay = twoWay || public && l.open(next.reverse())
		state, legal := m.advance(endings, next)
		if !legal {
			continue
		}
		onward = onward || public
		seconds := 0.0
		if len(exits) > 2 {
			angle := math.Remainder(float64(bearings[next]-bearings[a.reverse()])+180, 360)
			seconds = l.turnSeconds(math.Abs(angle))
		}
		visit(state, seconds)
	}
	if onward && twoWay || !l.open(a.reverse()) {
		return
	}
	if state, legal := m.advance(endings, a.reverse()); legal {
		visit(state, l.uTurn)
	}
}
