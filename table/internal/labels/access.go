package labels

import (
	"errors"
	"slices"

	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/simd"
)

// An accessFinder finds the access nodes of one place after another. Those of a node are
// those of the heads of its upward arcs. It remembers them, so a place whose neighbours
// came before costs a fraction of an upwardSearch. It is the scratch space of one job.
type accessFinder struct {
	store *store
	side  side

	lists   simd.Label[uint64] // of many nodes, one after another
	memo    []accessList       // by the low bits of the node
	latest  []int32            // by top node: 1 more than its last index in lists
	pending []offsetList       // a stack of the lists that wait to be merged
	work    int                // nodes that the place may still visit
}

// An accessList is the access nodes of a node or a place, as a part of some longer list.
type accessList struct {
	start, end int32
	node       uint32  // 1 more than the node that it is remembered for
	regions    regions // of the local hubs
}

type offsetList struct {
	start, end int32
	offset     uint64
}

func (l *accessList) in(all *simd.Label[uint64]) simd.Label[uint64] {
	return simd.Label[uint64]{Hubs: all.Hubs[l.start:l.end], Distances: all.Distances[l.start:l.end]}
}

// The sizes of an accessFinder, which keep it in a processor's own cache.
const (
	memoNodes   = 1 << 11
	memoEntries = 1 << 14
)

var errTooMuchWork = errors.New("the place has too many nodes above it")

// turnTo makes ready for places on one side.
func (f *accessFinder) turnTo(t *Table, s side) {
	if f.store == nil {
		f.store, f.memo, f.latest = t.store, make([]accessList, memoNodes), make([]int32, len(t.topNodes))
	}
	if f.side != s {
		f.side = s
		f.forget()
	}
}

func (f *accessFinder) forget() {
	clear(f.memo)
	clear(f.latest)
	f.lists.Hubs, f.lists.Distances = f.lists.Hubs[:0], f.lists.Distances[:0]
}

// find returns the list of a place, which lies in f.lists until the next call. A place that
// is too much work gets an empty list and all regions, as if it were close to every other.
func (f *accessFinder) find(ends []graph.End) (list accessList, err error) {
	if len(f.latest) == 0 { // without top nodes, all hubs are local
		return accessList{regions: allRegions}, nil
	}
	if len(f.lists.Hubs) > memoEntries {
		f.forget()
	}
	f.pending, f.work = f.pending[:0], memoNodes
	for _, e := range ends {
		err := f.push(uint32(e.Node), uint64(e.Offset), &list.regions)
		if errors.Is(err, errTooMuchWork) {
			return accessList{regions: allRegions}, nil
		}
		if err != nil {
			return list, err
		}
	}
	list.start, list.end = f.merge(0)
	return list, nil
}

// push puts the list of a node on the stack, and adds its regions to others.
func (f *accessFinder) push(node uint32, offset uint64, all *regions) error {
	known := &f.memo[node%memoNodes]
	if known.node != node+1 {
		if err := f.visit(node); err != nil {
			return err
		}
	}
	f.pending = append(f.pending, offsetList{known.start, known.end, offset})
	all.addAll(&known.regions)
	return nil
}

// visit puts the list of a node into the memo.
func (f *accessFinder) visit(node uint32) error {
	if f.work--; f.work < 0 {
		return errTooMuchWork
	}
	held, err := f.store.pageAt(f.side, int32(node))
	if err != nil {
		return err
	}
	p, within := &held.Content, f.store.within(int32(node))
	hubs, distances := p.list(within)
	list := accessList{node: node + 1}
	list.regions.add(f.store.regionOf(node))
	if p.starts[within]&hasArcs != 0 {
		first := len(f.pending)
		for i, head := range hubs {
			if err := f.push(head, distances[i], &list.regions); err != nil {
				return err
			}
		}
		list.start, list.end = f.merge(first)
	} else {
		local := f.store.localHubs(hubs)
		if local > 0 {
			list.regions.addAll(&p.regions)
		}
		list.start, list.end = f.add(hubs[local:], distances[local:])
	}
	f.memo[node%memoNodes] = list
	return nil
}

// add makes a list of the access nodes of a local label.
func (f *accessFinder) add(hubs []uint32, distances []uint64) (start, end int32) {
	start = int32(len(f.lists.Hubs))
	for _, hub := range hubs {
		f.lists.Hubs = append(f.lists.Hubs, hub-uint32(f.store.nodes))
	}
	f.lists.Distances = append(f.lists.Distances, distances...)
	return start, int32(len(f.lists.Hubs))
}

// merge takes the lists from first on off the stack, and makes one of them.
func (f *accessFinder) merge(first int) (start, end int32) {
	parts, room := f.pending[first:], 0
	f.pending = f.pending[:first]
	for _, part := range parts {
		room += int(part.end - part.start)
	}
	start = int32(len(f.lists.Hubs))
	nodes := slices.Grow(f.lists.Hubs, room)[:int(start)+room]
	distances := slices.Grow(f.lists.Distances, room)[:len(nodes)]
	end = start
	for _, part := range parts {
		end = mergeList(nodes, distances, f.latest, part, start, end)
	}
	f.lists.Hubs, f.lists.Distances = nodes[:end], distances[:end]
	return start, end
}

// mergeList adds a part of the lists to the one from start to end, and returns its new end.
func mergeList(nodes []uint32, distances []uint64, latest []int32, part offsetList, start, end int32) int32 {
	distances = distances[:len(nodes)]
	for i := part.start; i < part.end; i++ {
		node, d := nodes[i], extend(distances[i], part.offset)
		if at := latest[node]; at > start {
			distances[at-1] = min(distances[at-1], d)
			continue
		}
		nodes[end], distances[end] = node, d
		end++
		latest[node] = end
	}
	return end
}
