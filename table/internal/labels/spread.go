package labels

import "slices"

// A spread is one label laid out by hub, with far elsewhere, so that any other can be held
// against it in one pass.
type spread[D distance] []D

func newSpread[D distance](hubs int) spread[D] { return slices.Repeat(spread[D]{far[D]()}, hubs) }

func (s spread[D]) set(label []entry[D]) {
	for _, e := range label {
		s[e.hub] = e.distance
	}
}

// lower merges in a label whose node lies at an offset.
func (s spread[D]) lower(label []entry[D], offset D) {
	for _, e := range label {
		s[e.hub] = min(s[e.hub], offset+e.distance)
	}
}

func (s spread[D]) unset(label []entry[D]) {
	for _, e := range label {
		s[e.hub] = far[D]()
	}
}

// covers reports whether a hub shared with label gives a path of at most d, which is below far.
func (s spread[D]) covers(label []entry[D], d D) bool {
	for _, e := range label {
		if s[e.hub]+e.distance <= d {
			return true
		}
	}
	return false
}
