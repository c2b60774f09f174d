package labels

import (
	"cmp"
	"context"
	"slices"
	"sync/atomic"
	"unsafe"

	"example.com/hoptable/internal/cache"
	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/memory"
	"example.com/hoptable/internal/pipeline"
	"example.com/hoptable/internal/simd"
	"example.com/hoptable/table/internal/container"
)

// A merger makes the whole label of a place as one list, for a matrix. Its hubs are those of
// the main volume, so a top node counts on from the last position. D must hold every
// distance from the place. It is the scratch space of one job, who must release it.
type merger[D distance] struct {
	*meeting
	recipe
	held    *cache.Page[page] // of a full table
	widened []uint64
	made    simd.Label[D]
}

// A recipe says how whole labels are made.
type recipe struct {
	prune bool // make them shorter, which takes longer
	shift int  // leave out so many low bits of each distance
}

func (m *merger[D]) release() {
	m.held.Release()
	m.held = nil
	m.meeting.release()
}

// A wholeLabel is the label of a place. In a partial table its local hubs come last.
type wholeLabel[D distance] struct {
	simd.Label[D]
	local   int     // how many those are
	regions regions // where they lie
}

// isStored reports whether the label of a place lies in a page, in the width of D.
func isStored[D distance](t *Table, ends []graph.End) bool {
	return !t.partial && t.wide != simd.IsNarrow[D]() && len(ends) == 1 && ends[0].Offset == 0
}

// label returns the label of a place, valid until the next call.
func (m *merger[D]) label(s side, ends []graph.End) (wholeLabel[D], error) {
	if isStored[D](m.Table, ends) {
		err := m.hold(s, ends[0].Node)
		if err != nil {
			return wholeLabel[D]{}, err
		}
		stored := labelOf[D](&m.held.Content, m.main.within(int32(ends[0].Node)))
		return wholeLabel[D]{Label: unpadded(stored)}, nil
	}
	merge := m.mergePartial
	if !m.partial {
		merge = m.mergeFull
	}
	hubs, err := merge(s, ends)
	if err != nil {
		return wholeLabel[D]{}, err
	}
	// A path that is longer than any shortest one matters to no answer, and might not fit.
	longest := uint64(m.longestFrom(ends))
	if m.prune {
		if err := m.pruneTop(); err != nil {
			return wholeLabel[D]{}, err
		}
	}
	top, shift := len(m.topHubs.reached), m.shift%64
	size := top + len(hubs.hubs)
	l := simd.Label[D]{Hubs: memory.Resize(m.made.Hubs, size), Distances: memory.Resize(m.made.Distances, size)}
	for i, index := range m.topHubs.reached {
		l.Hubs[i], l.Distances[i] = uint32(m.main.nodes)+index, D(min(m.topHubs.byIndex[index], longest)>>shift)
	}
	for i, hub := range hubs.hubs {
		l.Hubs[top+i], l.Distances[top+i] = hub, D(min(hubs.distances[i], longest)>>shift)
	}
	m.made = l
	if !m.partial {
		return wholeLabel[D]{Label: l}, nil
	}
	return wholeLabel[D]{l, len(hubs.hubs), m.anchor.regions}, nil
}

// pruneTop forgets the top hubs of the anchor to which there is a shorter path through another.
func (m *meeting) pruneTop() (err error) {
	top := &m.topHubs
	top.reached = slices.DeleteFunc(top.reached, func(index uint32) bool {
		shortest, fault := m.throughTop(index)
		err = cmp.Or(err, fault)
		if shortest < top.byIndex[index] {
			top.byIndex[index] = far[uint64]()
		}
		return top.byIndex[index] == far[uint64]()
	})
	return err
}

// hold fetches the page of a position in a full table.
func (m *merger[D]) hold(s side, position graph.Node) (err error) {
	m.held.Release()
	m.held, err = m.store.pageAt(s, int32(position))
	return err
}

// mergePartial returns the local hubs of a place, and leaves the others in topHubs.
func (m *merger[D]) mergePartial(s side, ends []graph.End) (*hubSet, error) {
	if err := m.setAnchor(s, ends); err != nil {
		return nil, err
	}
	return m.localHubs(), nil
}

// mergeFull returns all the hubs of a place.
func (m *merger[D]) mergeFull(s side, ends []graph.End) (*hubSet, error) {
	hubs := &m.local
	hubs.clear()
	for _, e := range ends {
		if err := m.hold(s, e.Node); err != nil {
			return nil, err
		}
		p, i := &m.held.Content, m.main.within(int32(e.Node))
		if m.wide {
			label := unpadded(labelOf[uint64](p, i))
			hubs.merge(label.Hubs, label.Distances, uint64(e.Offset))
			continue
		}
		label := unpadded(labelOf[uint32](p, i))
		m.widened = m.widened[:0]
		for _, d := range label.Distances {
			m.widened = append(m.widened, uint64(d))
		}
		hubs.merge(label.Hubs, m.widened, uint64(e.Offset))
	}
	return hubs, nil
}

// gather returns the labels of some targets. Those that would take its own memory beyond a
// budget are left with nil for their hubs.
func gather[D distance](
	ctx context.Context, t *Table, targets *graph.Places, budget int64, how recipe,
) ([]wholeLabel[D], error) {
	labels := make([]wholeLabel[D], targets.Len())
	var used atomic.Int64
	size := min(max(targets.Len()/8, 4), chunkSize) // so that the jobs share a short list too
	err := pipeline.For(ctx, t.opts.Jobs, container.CeilDiv(targets.Len(), size), func(_, chunk int) error {
		first, end := chunk*size, min((chunk+1)*size, targets.Len())
		m := &merger[D]{meeting: t.meeting(), recipe: how}
		defer m.release()
		var hubs arena[uint32]
		var distances arena[D]
		for i := first; i < end && used.Load() <= budget; i++ {
			label, err := m.label(t.targets, targets.At(i))
			if err != nil {
				return err
			}
			if t.tight || !isStored[D](t, targets.At(i)) { // otherwise its page is never evicted
				atOnce := min(end-i, 32)
				label.Hubs, label.Distances = hubs.keep(label.Hubs, atOnce), distances.keep(label.Distances, atOnce)
				used.Add(int64(len(label.Hubs)) * int64(4+unsafe.Sizeof(D(0))))
			}
			labels[i] = label
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return labels, nil
}
