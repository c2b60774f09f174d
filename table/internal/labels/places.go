package labels

import (
	"context"
	"math/bits"
	"slices"

	"example.com/hoptable/internal/counting"
	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/memory"
	"example.com/hoptable/internal/pipeline"
	"example.com/hoptable/table/internal/container"
)

// A list is places whose nodes are positions, in the order of their pages.
type list struct {
	graph.Places
	indexes []int32      // where each stood in the question
	offset  graph.Weight // the largest
}

// listOf returns the list of some places, or for nil that of all nodes.
func (t *Table) listOf(places *graph.Places) (*list, error) {
	if places == nil {
		n := t.outline.Nodes
		places = &graph.Places{Ends: make([]graph.End, 0, n), Last: make([]int32, 0, n)}
		for v := range graph.Node(n) {
			places.Add(graph.End{Node: v})
		}
	}
	places, err := t.byPosition(places)
	if err != nil {
		return nil, err
	}
	order := t.pageOrder(places, nil)
	l := &list{Places: pick(graph.Places{}, places, order), indexes: order}
	for _, e := range l.Ends {
		l.offset = max(l.offset, e.Offset)
	}
	return l, nil
}

// pick returns the places that have some indexes, in the memory of picked. They may lie all over
// memory, and when they are fetched in one go their cache misses overlap.
func pick(picked graph.Places, places *graph.Places, indexes []int32) graph.Places {
	last, total := memory.Resize(picked.Last, len(indexes)), 0
	for k, i := range indexes {
		total += len(places.At(int(i)))
		last[k] = int32(total)
	}
	ends := memory.Resize(picked.Ends, total)[:0]
	for _, i := range indexes {
		ends = append(ends, places.At(int(i))...)
	}
	return graph.Places{Ends: ends, Last: last}
}

// positions returns the same ends with a position for each node. They must not be changed.
func (t *Table) positions(ends []graph.End) ([]graph.End, error) {
	if t.file.Numbering.Own() {
		return ends, nil
	}
	ends = slices.Clone(ends)
	for i, e := range ends {
		position, err := t.file.Numbering.Position(e.Node)
		if err != nil {
			return nil, err
		}
		ends[i].Node = graph.Node(position)
	}
	return ends, nil
}

// byPosition is positions for a list of places.
func (t *Table) byPosition(places *graph.Places) (*graph.Places, error) {
	ends, err := t.positions(places.Ends)
	return &graph.Places{Ends: ends, Last: places.Last}, err
}

func firstPosition(ends []graph.End) int {
	if len(ends) == 0 {
		return 0
	}
	return int(ends[0].Node)
}

// pageOrder sorts the places that have some indexes by position, roughly, and returns where each
// stands in indexes. Nil stands for all the places.
func (t *Table) pageOrder(places *graph.Places, indexes []int32) []int32 {
	n := len(indexes)
	if indexes == nil {
		n = places.Len()
	}
	// A short list gets fewer keys, so that it does not pay for the size of the table.
	shift := max(4, bits.Len(uint(t.outline.Nodes/4/(n+1))))
	keys := make([]int32, n)
	for k := range keys {
		i := k
		if indexes != nil {
			i = int(indexes[k])
		}
		keys[k] = int32(firstPosition(places.At(i)) >> shift)
	}
	return counting.Order(n, t.outline.Nodes>>shift+1, func(k int) int { return int(keys[k]) })
}

// chunkSize is how many neighbours a job takes at a time.
const chunkSize = 256

// inChunks divides 0..n-1 among the jobs.
func (t *Table) inChunks(ctx context.Context, n int, work func(first, end int) error) error {
	return pipeline.For(ctx, t.opts.Jobs, container.CeilDiv(n, chunkSize), func(_, i int) error {
		return work(i*chunkSize, min((i+1)*chunkSize, n))
	})
}
