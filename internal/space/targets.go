package space

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/search"
)

// Targets are the columns of a matrix.
type Targets struct {
	Places
	space  *Space
	bySite map[int32][]int32
}

// Targets locates some states, where nil means all. It returns nil if that is all the
// nodes, which need no list.
func (s *Space) Targets(states []State) (t *Targets, err error) {
	if states == nil && s.Sites == nil {
		return nil, nil
	}
	if states == nil {
		if states, err = s.Names.All(); err != nil {
			return nil, err
		}
	}
	t = &Targets{space: s, bySite: map[int32][]int32{}}
	if err := s.Locate(&t.Places, states, graph.Backward); err != nil {
		return nil, err
	}
	for i, at := range t.Spots {
		t.bySite[at.Site] = append(t.bySite[at.Site], int32(i))
	}
	return t, nil
}

// ForLayouts returns the ends alone, which is nil for all the nodes.
func (t *Targets) ForLayouts() *graph.Places {
	if t == nil {
		return nil
	}
	return &t.Places.Places
}

// Direct visits the targets that a direct trip leads to.
func (t *Targets) Direct(from Spot, visit func(target int, w graph.Weight)) error {
	for _, site := range slices.Compact([]int32{from.Site, from.Far}) {
		for _, i := range t.bySite[site] {
			w, err := t.space.Direct(from, t.Spots[i])
			if err != nil {
				return err
			}
			if w != graph.Unreachable {
				visit(int(i), w)
			}
		}
	}
	return nil
}

// Adjoin reports whether a direct trip may lead from a vicinity to any target.
func (t *Targets) Adjoin(from Vicinity) bool {
	return t.bySite[from.Site] != nil || t.bySite[from.Far] != nil
}

// ShortenFrom puts the direct trips from a source into its row of trips through nodes.
func (t *Targets) ShortenFrom(source State, row []graph.Weight) error {
	from, err := t.space.Sites.Locate(source)
	if err != nil {
		return err
	}
	return t.shorten(from, row)
}

func (t *Targets) shorten(from Spot, row []graph.Weight) error {
	return t.Direct(from, func(i int, w graph.Weight) { row[i] = graph.Least(row[i], w) })
}

// Row sets row to the weights from a spot to the targets, given those to all nodes.
func (t *Targets) Row(from Spot, nodes, row []graph.Weight) error {
	for i := range row {
		row[i] = graph.Nearest(t.At(i), nodes)
	}
	return t.shorten(from, row)
}

// SearchAlong sets along to the second measure from a source to the targets, where nil
// means all nodes. It is for a space that keeps that measure apart, and takes two searches.
func (s *Space) SearchAlong(ctx context.Context, source State, targets *Targets, along []graph.Weight) error {
	from, ends, err := s.Ends(nil, source, graph.Forward)
	if err != nil {
		return err
	}
	plain := search.NewPlain(s.Moves)
	if _, err := plain.From(ctx, ends); err != nil {
		return err
	}
	nodes, err := plain.Along(ctx, ends)
	switch {
	case err != nil:
		return err
	case targets == nil:
		copy(along, nodes)
	default:
		err = targets.Row(from, nodes, along)
	}
	if slices.Contains(along, graph.TooFar) {
		return fmt.Errorf("from %s: %w", s.Name(source), search.ErrTooFar)
	}
	return err
}

// A scatterer is sites that have states between the listed ones.
type scatterer interface {
	Scatter(n int, random *rand.Rand) ([]State, error)
}

// Scatter returns n random states that are not listed, if the space has such states.
func (s *Space) Scatter(n int, random *rand.Rand) ([]State, error) {
	if sites, ok := s.Sites.(scatterer); ok {
		return sites.Scatter(n, random)
	}
	return nil, nil
}
