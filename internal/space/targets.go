package space

import (
	"context"
	"fmt"
	"slices"

	"example.com/hoptable/internal/counting"
	"example.com/hoptable/internal/geo"
	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/memory"
	"example.com/hoptable/internal/search"
)

// Targets are the columns of a matrix.
type Targets struct {
	*Joined
	sites Sites
	// A hash table of the numbers in the targets' vicinities. The entries of a bucket are
	// entries[starts[bucket]:starts[bucket+1]], each twice a target's index plus a side.
	starts, entries []int32
}

// Targets joins some places, where nil means all states. It returns nil if that is all
// the nodes, which need no list.
func (s *Space) Targets(ctx context.Context, jobs int, places []Place) (*Targets, error) {
	if places == nil && s.Sites == nil {
		return nil, nil
	}
	count := len(places)
	if places == nil {
		count = s.Names.Len()
	}
	const targetBytes = 200 // for a place, its ends and its entries
	if err := memory.Check(targetBytes*int64(count), "the list of targets"); err != nil {
		return nil, err
	}
	if places == nil {
		states, err := s.Names.All()
		if err != nil {
			return nil, err
		}
		places, _, err = s.LocateAll(ctx, jobs, states, Alike(geo.Landing{Limit: geo.DefaultLimit})) // none is unknown
		if err != nil {
			return nil, err
		}
	}
	_, joined, err := s.Join(ctx, jobs, nil, places)
	if err != nil {
		return nil, err
	}
	t := &Targets{Joined: joined, sites: s.Sites}
	buckets := counting.New[int32](t.buckets())
	for _, v := range t.Vicinities {
		buckets.Count(t.bucket(v[0]))
		buckets.Count(t.bucket(v[1]))
	}
	t.entries = make([]int32, buckets.Total())
	for i, v := range t.Vicinities {
		for side, number := range v {
			t.entries[buckets.Next(t.bucket(number))] = int32(2*i + side)
		}
	}
	t.starts = buckets.Starts()
	return t, nil
}

func (t *Targets) buckets() int { return 2*len(t.Vicinities) + 1 }

func (t *Targets) bucket(number int32) int { return int(uint32(number) % uint32(t.buckets())) }

// ForLayouts returns the ends alone, which is nil for all the nodes.
func (t *Targets) ForLayouts() *graph.Places {
	if t == nil {
		return nil
	}
	return &t.Ends
}

// Direct visits, once each, the targets that a direct trip leads to from a place in a vicinity.
func (t *Targets) Direct(from Place, v Vicinity, visit func(target int, w graph.Weight)) error {
	for side, number := range v {
		bucket := t.bucket(number)
		for _, entry := range t.entries[t.starts[bucket]:t.starts[bucket+1]] {
			i, theirs := entry/2, t.Vicinities[entry/2]
			isFirstMatch := slices.Index(theirs[:], number) == int(entry%2)
			if !isFirstMatch || side == 1 && slices.Contains(theirs[:], v[0]) {
				continue
			}
			w, err := t.sites.Direct(from, t.Places[i])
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

// Shorten puts the direct trips from a place into its row of trips through nodes.
func (t *Targets) Shorten(from Place, v Vicinity, row []graph.Weight) error {
	return t.Direct(from, v, func(i int, w graph.Weight) { row[i] = graph.Least(row[i], w) })
}

// Row sets row to the weights from a place to the targets, given those to all nodes.
func (t *Targets) Row(from Place, v Vicinity, nodes, row []graph.Weight) error {
	for i := range row {
		row[i] = graph.Nearest(t.Ends.At(i), nodes)
	}
	return t.Shorten(from, v, row)
}

// SearchAlong sets along to the second measure from a source to the targets, where nil
// means all nodes. It is for a space that keeps that measure apart, and takes two searches.
func (s *Space) SearchAlong(ctx context.Context, source Place, targets *Targets, along []graph.Weight) error {
	ends, vicinity, err := s.Ends(nil, source, graph.Forward)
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
		err = targets.Row(source, vicinity, nodes, along)
	}
	if slices.Contains(along, graph.TooFar) {
		return fmt.Errorf("from %s: %w", s.Name(source.state), search.ErrTooFar)
	}
	return err
}
