package roads

import "slices"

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

// newMemory returns that of some restrictions, and the ids of those that it cannot use.
func (l *layout) newMemory(restrictions []restriction) (m *memory, unused []int64) {
	m = &memory{count(len(l.tails)), map[move]int32{}, map[int32]int32{}, map[move]bool{}, map[int32][]arc{}}
	for _, r := range restrictions {
		manoeuvres := l.manoeuvres(&r)
		for _, manoeuvre := range manoeuvres {
			m.remember(manoeuvre, r.only)
		}
		if len(manoeuvres) == 0 {
			unused = append(unused, r.id)
		}
	}
	return m, unused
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

// release frees drivers from manoeuvres that oblige them to take a closed arc.
func (m *memory) release(open func(arc) bool) {
	for state, only := range m.obliged {
		if !slices.ContainsFunc(only, open) {
			delete(m.obliged, state)
		}
	}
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
