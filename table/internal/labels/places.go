package labels

import (
	"context"
	"math/bits"
	"slices"
	"sync/atomic"
	"unsafe"

	"example.com/hoptable/internal/counting"
	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/pipeline"
	"example.com/hoptable/internal/simd"
	"example.com/hoptable/table/internal/container"
)

// A list is places whose nodes are positions, in the order of their pages.
type list struct {
	graph.Places
	indexes []int32      // where each stood in the question
	offset  graph.Weight // the largest
}

// locate returns the list of some places, or for nil that of all nodes.
func (t *Table) locate(places *graph.Places) (*list, error) {
	if places == nil {
		n := t.outline.Nodes
		places = &graph.Places{Ends: make([]graph.End, 0, n), Last: make([]int32, 0, n)}
		for v := range graph.Node(n) {
			places.Add(graph.End{Node: v})
		}
	}
	located, err := t.positions(places)
	if err != nil {
		return nil, err
	}
	order := t.byPage(located)
	l := &list{Places: *pick(located, order), indexes: order}
	for _, e := range l.Ends {
		l.offset = max(l.offset, e.Offset)
	}
	return l, nil
}

// pick returns the places that have some indexes.
func pick(places *graph.Places, indexes []int32) *graph.Places {
	ends := 0
	for _, i := range indexes {
		ends += len(places.At(int(i)))
	}
	picked := &graph.Places{Ends: make([]graph.End, 0, ends), Last: make([]int32, 0, len(indexes))}
	for _, i := range indexes {
		picked.Add(places.At(int(i))...)
	}
	return picked
}

// positions returns the same places, with a position for each node.
func (t *Table) positions(places *graph.Places) (*graph.Places, error) {
	located := &graph.Places{Ends: slices.Clone(places.Ends), Last: places.Last}
	for i, e := range places.Ends {
		position, err := t.file.Numbering.Position(e.Node)
		if err != nil {
			return nil, err
		}
		located.Ends[i].Node = graph.Node(position)
	}
	return located, nil
}

func firstPosition(ends []graph.End) int64 {
	if len(ends) == 0 {
		return 0
	}
	return int64(ends[0].Node)
}

// byPage returns the indexes of some places in the order of their pages.
func (t *Table) byPage(places *graph.Places) []int32 {
	// A short list gets fewer keys, so that it does not pay for the size of the table.
	shift := max(t.pageBits, bits.Len(uint(t.outline.Nodes/4/(places.Len()+1))))
	key := func(i int) int { return int(firstPosition(places.At(i)) >> shift) }
	return counting.Order(places.Len(), t.outline.Nodes>>shift+1, key)
}

// inChunks shares out 0..n-1 among the jobs, a few neighbours at a time.
func (t *Table) inChunks(ctx context.Context, n int, work func(m *merger, first, end int) error) error {
	const chunk = 256
	return pipeline.For(ctx, t.opts.Jobs, container.CeilDiv(n, chunk), func(_, i int) error {
		m := t.merger()
		defer m.release()
		return work(m, i*chunk, min((i+1)*chunk, n))
	})
}

// gather returns the labels of some targets, but leaves without hubs, as nil, those that
// would take its own memory beyond a budget.
func gather[D distance](ctx context.Context, t *Table, l *graph.Places, budget int64) ([]simd.Label[D], error) {
	labels := make([]simd.Label[D], l.Len())
	var used atomic.Int64
	return labels, t.inChunks(ctx, l.Len(), func(m *merger, first, end int) error {
		var scratch []D
		copies := simd.Label[D]{Hubs: []uint32{}}
		for i := first; i < end && used.Load() <= budget; i++ {
			label, err := placeLabel(m, t.targets, l.At(i), &scratch)
			if err != nil {
				return err
			}
			if !t.tight && stored[D](t, l.At(i)) { // its page is never dropped
				labels[i] = label
				continue
			}
			n, at := len(label.Hubs), len(copies.Hubs)
			if at+n > cap(copies.Hubs) {
				room := n * min(end-i, 64)
				copies, at = simd.Label[D]{Hubs: make([]uint32, 0, room), Distances: make([]D, 0, room)}, 0
				used.Add(int64(room) * int64(4+unsafe.Sizeof(D(0))))
			}
			copies.Hubs, copies.Distances = append(copies.Hubs, label.Hubs...), append(copies.Distances, label.Distances[:n]...)
			labels[i] = simd.Label[D]{Hubs: copies.Hubs[at:], Distances: copies.Distances[at:]}
		}
		return nil
	})
}
