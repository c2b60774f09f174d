package container

import (
	"context"

	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/memory"
)

// TripsByPairs is [Layout.Trips] for a layout that knows only pairs of nodes. It looks
// up each end of a source with each end of its target.
func TripsByPairs(ctx context.Context, l Layout, sources, targets *graph.Places, out []graph.Weight) error {
	var pairs Pairs
	for i := range sources.Len() {
		for _, from := range sources.At(i) {
			for _, to := range targets.At(i) {
				pairs.List = append(pairs.List, [2]int64{int64(from.Node), int64(to.Node)})
			}
		}
	}
	weights := make([]graph.Weight, len(pairs.List))
	if _, err := l.Lookup(ctx, pairs, weights); err != nil {
		return err
	}
	for i := range sources.Len() {
		out[i] = graph.Unreachable
		for _, from := range sources.At(i) {
			for _, to := range targets.At(i) {
				out[i] = graph.Least(out[i], graph.Add(weights[0], from.Offset+to.Offset))
				weights = weights[1:]
			}
		}
	}
	return nil
}

// ColumnsByTrips are [Columns] that ask their layout a cell at a time.
type ColumnsByTrips struct {
	Layout  Layout
	Targets *graph.Places
}

// Rows implements [Columns].
func (c ColumnsByTrips) Rows(ctx context.Context, sources *graph.Places, visit RowVisitor) error {
	const batch = 1 << 18 // cells
	l, targets := c.Layout, c.Targets
	width := targets.Len()
	var cells []graph.Weight
	for first := 0; first < sources.Len(); {
		end := min(first+1+batch/(width+1), sources.Len())
		var from, to graph.Places
		for i := first; i < end; i++ {
			for j := range width {
				from.Add(sources.At(i)...)
				to.Add(targets.At(j)...)
			}
		}
		cells = memory.Resize(cells, from.Len())
		if err := l.Trips(ctx, &from, &to, cells); err != nil {
			return err
		}
		for row := cells; first < end; first, row = first+1, row[width:] {
			if err := visit(first, row[:width:width]); err != nil {
				return err
			}
		}
	}
	return nil
}

// FromByPairs is Stored.From for a layout that has nothing better than to ask for each end.
func FromByPairs(l Stored, source []graph.End) Weigher {
	return func(target graph.Node) (graph.Weight, error) {
		best := graph.Unreachable
		for _, e := range source {
			w, err := l.Distance(context.Background(), e.Node, target)
			if err != nil {
				return best, err
			}
			best = graph.Least(best, graph.Add(e.Offset, w))
		}
		return best, nil
	}
}
