package tiles

import (
	"iter"

	"example.com/hoptable/internal/band"
	"example.com/hoptable/internal/graph"
)

// A stripe is the positions of up to band.Lanes sources, in rising order. They
// are searched together and stored together.
type stripe []run

// A run is consecutive positions.
type run struct{ first, count int32 }

func (r run) end() int32 { return r.first + r.count }

func (s stripe) height() int {
	n := 0
	for _, r := range s {
		n += int(r.count)
	}
	return n
}

// with returns s with one more lane, at a higher position.
func (s stripe) with(position int32) stripe {
	if n := len(s); n > 0 && s[n-1].end() == position {
		s[n-1].count++
		return s
	}
	return append(s, run{position, 1})
}

// lanes yields each lane and its position.
func (s stripe) lanes() iter.Seq2[int, int32] {
	return func(yield func(int, int32) bool) {
		lane := 0
		for _, r := range s {
			for position := r.first; position < r.end(); position++ {
				if !yield(lane, position) {
					return
				}
				lane++
			}
		}
	}
}

// positions lists the lanes.
func (s stripe) positions() []int32 {
	positions := make([]int32, 0, s.height())
	for _, position := range s.lanes() {
		positions = append(positions, position)
	}
	return positions
}

func totalHeight(stripes []stripe) int {
	n := 0
	for _, s := range stripes {
		n += s.height()
	}
	return n
}

// planStripes groups rising positions into stripes.
func planStripes(outline *graph.Outline, positions iter.Seq[int32]) []stripe {
	var stripes []stripe
	for group := range band.Groups(outline, positions) {
		var s stripe
		for _, position := range group {
			s = s.with(position)
		}
		stripes = append(stripes, s)
	}
	return stripes
}

// sliceStripes keeps sources from..to-1, counted through all stripes. The cuts
// between stripes stay, so that a merge can take most of them as they are.
func sliceStripes(stripes []stripe, from, to int) []stripe {
	var kept []stripe
	row := 0
	for _, s := range stripes {
		var part stripe
		for _, position := range s.lanes() {
			if from <= row && row < to {
				part = part.with(position)
			}
			row++
		}
		if part != nil {
			kept = append(kept, part)
		}
	}
	return kept
}

// A slotIndex finds the slots of stored sources. It has one span for a table
// of all sources, and never more spans than the header has runs.
type slotIndex []span

// A span is a run whose slots are consecutive too.
type span struct {
	run
	slot slot
}

func indexSlots(stripes []stripe) slotIndex {
	var index slotIndex
	for i, s := range stripes {
		next := slot(i) * band.Lanes
		for _, r := range s {
			if n := len(index) - 1; n >= 0 && index[n].end() == r.first && index[n].slot+slot(index[n].count) == next {
				index[n].count += r.count
			} else {
				index = append(index, span{r, next})
			}
			next += slot(r.count)
		}
	}
	return index
}

// positions yields each once, from spans that are sorted but may overlap.
func (x slotIndex) positions() iter.Seq[int32] {
	return func(yield func(int32) bool) {
		next := int32(0)
		for _, s := range x {
			for next = max(next, s.first); next < s.end(); next++ {
				if !yield(next) {
					return
				}
			}
		}
	}
}

// find returns the slot of the source at a position, if it is stored.
func (x slotIndex) find(position int32) (slot, bool) {
	for len(x) > 1 { // keep the last span that starts at or before position
		if half := len(x) / 2; x[half].first <= position {
			x = x[half:]
		} else {
			x = x[:half]
		}
	}
	if len(x) == 0 || position < x[0].first || position >= x[0].end() {
		return 0, false
	}
	return x[0].slot + slot(position-x[0].first), true
}
