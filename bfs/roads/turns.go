package roads

import (
	"cmp"
	"math"
	"slices"

	"example.com/hoptable/internal/geo"
	"example.com/hoptable/internal/graph"
)

// A draft is a graph before it is told which roads are short cuts. Each node stands
// for a place: an arc in a graph of turns, and otherwise a junction.
type draft struct {
	places []int32 // by node; node i has place i, and copies follow
	// edges lists them all. A local edge is only for the beginning or the end of a trip.
	edges func(add func(e graph.Edge, local bool))
}

// junctionDraft has an edge for each arc. The wait at a signal becomes part of the arc.
func (l *layout) junctionDraft() draft {
	for a := range l.arcs() {
		l.stretches[a.stretch()].Weights[a.side()] = graph.Add(l.weight(a), l.signal(a))
	}
	return draft{count(len(l.junctions)), func(add func(graph.Edge, bool)) {
		for a := range l.arcs() {
			if tail := l.tails[a]; l.open(a) && tail != l.head(a) {
				add(graph.Edge{From: tail, To: l.head(a), Weight: l.weight(a)}, l.local[a] || l.junctions[tail].control&gate != 0)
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

// A memory is what a driver must remember to obey restrictions. It is the automaton of
// Aho and Corasick, with arcs for letters. A state is the longest beginning of a
// manoeuvre that the route ends with. Most are one arc, and have that arc's number.
type memory struct {
	arcs    []int32 // by state: the last one
	longer  map[move]int32
	before  map[int32]int32 // the inverse of longer
	banned  map[move]bool
	obliged map[int32][]arc
}

type move struct {
	state int32
	next  arc
}

// remember adds a manoeuvre that is forbidden, or else the only one from its first arc.
func (m *memory) remember(manoeuvre []arc, only bool) {
	state := int32(manoeuvre[0])
	for i, next := range manoeuvre[1:] {
		step := move{state, next}
		if only {
			m.obliged[state] = append(m.obliged[state], next)
		}
		if i+2 == len(manoeuvre) {
			m.banned[step] = m.banned[step] || !only
			return
		}
		if _, ok := m.longer[step]; !ok {
			m.longer[step], m.before[int32(len(m.arcs))] = int32(len(m.arcs)), state
			m.arcs = append(m.arcs, int32(next))
		}
		state = m.longer[step]
	}
}

// endings appends the states that hold along with one: itself, then ever shorter ones.
func (m *memory) endings(states []int32, state int32) []int32 {
	last := m.arcs[state]
	if last != state {
		for _, earlier := range m.endings(nil, m.before[state]) {
			if s, ok := m.longer[move{earlier, arc(last)}]; ok {
				states = append(states, s)
			}
		}
	}
	return append(states, last)
}

// advance returns the state after an arc, if that arc is legal.
func (m *memory) advance(endings []int32, next arc) (state int32, legal bool) {
	state = int32(next)
	for _, s := range slices.Backward(endings) {
		only := m.obliged[s]
		if m.banned[move{s, next}] || only != nil && !slices.Contains(only, next) {
			return 0, false
		}
		if longer, ok := m.longer[move{s, next}]; ok {
			state = longer
		}
	}
	return state, true
}

// turnDraft has a node for each state of a driver's memory, and an edge for its arc
// with each legal turn after it.
func (l *layout) turnDraft(restrictions []restriction, report *Report) draft {
	m := memory{count(len(l.tails)), map[move]int32{}, map[int32]int32{}, map[move]bool{}, map[int32][]arc{}}
	slices.SortFunc(restrictions, func(a, b restriction) int { return cmp.Compare(a.id, b.id) })
	for _, r := range slices.CompactFunc(restrictions, func(a, b restriction) bool { return a.id == b.id }) {
		manoeuvres := l.manoeuvres(&r)
		for _, manoeuvre := range manoeuvres {
			m.remember(manoeuvre, r.only)
		}
		report.Restrictions++
		if len(manoeuvres) == 0 {
			report.UnusedRestrictions = append(report.UnusedRestrictions, r.id)
		}
	}
	bearings := make([]float32, l.arcs())
	for a := range l.arcs() {
		bearings[a] = float32(l.bearing(a))
	}
	// The edges are listed several times, so they are worked out once and kept.
	turns := &graph.Graph{First: make([]int32, 1, len(m.arcs)+1), Heads: make([]int32, 0, 2*len(m.arcs))}
	tenths := make([]uint16, 0, cap(turns.Heads))
	var endings []int32
	for state := range m.arcs {
		endings = m.endings(endings[:0], int32(state))
		l.turns(&m, endings, bearings, func(next int32, seconds float64) {
			turns.Heads = append(turns.Heads, next)
			tenths = append(tenths, uint16(math.Round(seconds*10)))
		})
		turns.First = append(turns.First, int32(turns.Edges()))
	}
	return draft{m.arcs, func(add func(graph.Edge, bool)) {
		for state, last := range m.arcs {
			a := arc(last)
			weight, gated := l.weight(a)+l.signal(a), l.junctions[l.head(a)].control&gate != 0
			for id := turns.First[state]; id < turns.First[state+1]; id++ {
				e := graph.Edge{From: int32(state), To: turns.Heads[id], Weight: weight + graph.Weight(tenths[id])<<geo.AlongBits}
				add(e, l.local[a] || gated && arc(m.arcs[e.To]) != a.reverse())
			}
		}
	}}
}

// turns visits the legal turns at the end of an arc. A driver turns round only where no
// public road leads on, or where the road is the last to have two ways.
func (l *layout) turns(m *memory, endings []int32, bearings []float32, visit func(state int32, seconds float64)) {
	a := arc(endings[len(endings)-1])
	if !l.open(a) {
		return
	}
	exits := l.exits.From(l.head(a))
	onward, twoWay := false, false
	for _, exit := range exits {
		next := arc(exit)
		if next == a.reverse() || !l.open(next) {
			continue
		}
		public := (!l.local[next] || l.local[a]) && l.junctions[l.head(a)].control&gate == 0
		twoWay = twoWay || public && l.open(next.reverse())
		state, legal := m.advance(endings, next)
		if !legal {
			continue
		}
		onward = onward || public
		seconds := 0.0
		if len(exits) > 2 {
			angle := math.Remainder(float64(bearings[next]-bearings[a.reverse()])+180, 360)
			seconds = l.profile.turnSeconds(math.Abs(angle))
		}
		visit(state, seconds)
	}
	if state, legal := m.advance(endings, a.reverse()); legal && l.open(a.reverse()) && (!onward || !twoWay) {
		visit(state, l.profile.uTurn)
	}
}

// bearing returns the direction in which an arc sets out.
func (l *layout) bearing(a arc) float64 {
	shape := l.stretches[a.stretch()].Shape
	i, step := 0, 1
	if a.side() == 1 {
		i, step = len(shape)-1, -1
	}
	start := shape[i]
	for n := 1; n < len(shape) && shape[i] == start; n++ {
		i += step
	}
	return geo.Bearing(start, shape[i])
}
