package roads

import "slices"

// markIslands marks the stretches that cannot be both reached from a large network and left for one.
func (l *layout) markIslands(d draft, fromLarge depths) {
	for v, place := range d.places {
		fromLarge.in[place] = min(fromLarge.in[place], fromLarge.in[v]) // a trip may end at any copy
	}
	for i := range l.stretches {
		var reached, left bool
		for a := arc(2 * i); a.stretch() == i; a++ {
			after := int32(a) // with turns, the edges out of an arc's node lead on from its end
			if !l.mode.Turns {
				after = l.head(a)
			}
			reached = reached || l.open(a) && fromLarge.in[l.before(a)] != cutOff
			left = left || l.open(a) && fromLarge.out[after] != cutOff
		}
		s := &l.stretches[i]
		s.Island = !s.NoStop && (!reached || !left)
	}
}

// hasSuspensions reports whether the classes to avoid or the time close a road, a barrier or a turn.
func (l *layout) hasSuspensions() bool {
	return len(l.suspended) > 0 ||
		slices.ContainsFunc(l.controls, func(c control) bool { return c != c.lifted() }) ||
		slices.ContainsFunc(l.restrictions, isTimed)
}

func isTimed(r restriction) bool { return r.timed }

// markIslandsWithoutSuspensions is markIslands as if those were all lifted. A point on an island
// moves to a road nearby, so to close the way to a street would else bring its points nearer.
func (l *layout) markIslandsWithoutSuspensions() {
	lifted := *l // it shares the stretches
	lifted.controls = make([]control, len(l.controls))
	for junction, c := range l.controls {
		lifted.controls[junction] = c.lifted()
	}
	for _, a := range l.suspended {
		metres := metresOf(l.stretches[a.stretch()].Shape)
		l.setWeight(a, l.mode.Weigh(metres, metres)) // at any speed, since only the metres count
	}
	defer l.close(l.suspended)

	var d draft
	if l.mode.Turns {
		m, _ := lifted.newMemory(slices.DeleteFunc(slices.Clone(l.restrictions), isTimed))
		d = lifted.turnDraft(m)
	} else {
		d = lifted.junctionDraft()
	}
	fromLarge, _ := lifted.sound(d)
	lifted.markIslands(d, fromLarge)
}
