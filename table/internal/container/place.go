package container

import (
	"cmp"
	"slices"

	"example.com/hoptable/bfs"
)

// A Place ties the position of a state to where it stands in a caller's list.
type Place struct {
	Position int32
	Index    int
}

// Sorted returns the places of a list of states, where nil means all, by
// position. That is the order in which pages hold them.
func (p *Places) Sorted(states []bfs.State) []Place {
	if states == nil {
		places := make([]Place, p.space.Len())
		for i := range places {
			places[i] = Place{int32(i), int(p.State(int32(i)) - p.lo)}
		}
		return places
	}
	places, _ := sorted(states, func(x bfs.State) (int32, error) { return p.Position(x), nil })
	return places
}

// Sorted is [Places.Sorted], and decodes only the pieces that it needs.
func (n *Numbering) Sorted(states []bfs.State) ([]Place, error) {
	if states != nil {
		return sorted(states, n.Position)
	}
	p, err := n.Places()
	if err != nil {
		return nil, err
	}
	return p.Sorted(nil), nil
}

func sorted(states []bfs.State, position func(bfs.State) (int32, error)) (_ []Place, err error) {
	places := make([]Place, len(states))
	for i, x := range states {
		places[i].Index = i
		if places[i].Position, err = position(x); err != nil {
			return nil, err
		}
	}
	slices.SortFunc(places, func(a, b Place) int { return cmp.Compare(a.Position, b.Position) })
	return places, nil
}
