package labels

import (
	"cmp"
	"context"

	"example.com/hoptable/internal/graph"
)

// Trips merges the labels of each place, in the order of the sources' pages.
func (t *Table) Trips(ctx context.Context, sources, targets *graph.Places, out []graph.Weight) error {
	starts, err1 := t.locate(sources)
	goals, err2 := t.positions(targets)
	if err := cmp.Or(err1, err2); err != nil {
		return err
	}
	return t.inChunks(ctx, starts.Len(), func(m *merger, first, end int) (err error) {
		for i := first; i < end && err == nil; i++ {
			index := int(starts.indexes[i])
			out[index], err = m.trip(starts.At(i), goals.At(index))
		}
		return err
	})
}
