package labels

import (
	"math"
	"slices"

	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/simd"
)

// An upwardSearch follows the upward arcs of a partial table from the ends of a place, as far
// as the nodes that have local labels.
//
// It is label-correcting: it scans the nodes as they come, and again if it finds a shorter
// path to one. A search has a dozen nodes, so that is quicker than to keep them in order.
type upwardSearch struct {
	// The queue has every path that seemed the shortest to its node when it was found.
	nodes     []uint32
	distances []uint64
	// memo has tentative distances, by the low bits of the node. One that is overwritten
	// only lets a longer path into the queue. An array of all nodes would take more memory
	// than the cache on a large map, for each job.
	memo []tentative

	labels  []reachedLabel
	access  hubDistances
	regions regions // of the nodes that were reached, and of their local hubs
}

type tentative struct {
	node     uint32
	distance uint64
}

// A reachedLabel is the local label of a node that a search came to.
type reachedLabel struct {
	tentative
	page  *page
	local int // how many of its hubs are not access nodes
}

// run searches from some ends, whose nodes are positions.
func (u *upwardSearch) run(st *store, s side, ends []graph.End) error {
	const leastMemo = 1 << 9
	u.clear()
	for size := max(len(u.memo), leastMemo); ; size *= 2 {
		if size != len(u.memo) {
			u.memo = slices.Repeat([]tentative{{distance: far[uint64]()}}, size)
			u.clear()
		}
		// A memo with room for all nodes loses none, so every search ends with that at last.
		limit := size / 4
		if size >= st.nodes {
			limit = math.MaxInt
		}
		if done, err := u.scan(st, s, ends, limit); done || err != nil {
			return err
		}
	}
}

func (u *upwardSearch) clear() {
	for _, node := range u.nodes {
		u.memoOf(node).distance = far[uint64]()
	}
	u.nodes, u.distances, u.labels, u.regions = u.nodes[:0], u.distances[:0], u.labels[:0], regions{}
	u.access.clear()
}

func (u *upwardSearch) memoOf(node uint32) *tentative { return &u.memo[int(node)&(len(u.memo)-1)] }

// beaten reports whether a shorter path to a node is known.
func (u *upwardSearch) beaten(t tentative) bool {
	known := u.memoOf(t.node)
	return known.distance < t.distance && known.node == t.node
}

// scan is the whole search, unless the queue grows beyond a limit.
func (u *upwardSearch) scan(st *store, s side, ends []graph.End, limit int) (done bool, err error) {
	for _, e := range ends {
		u.relax([]uint32{uint32(e.Node)}, []uint64{0}, uint64(e.Offset))
	}
	var p *page
	for next, number := 0, -1; next < len(u.nodes); next++ { // the queue grows meanwhile
		at := tentative{u.nodes[next], u.distances[next]}
		if next > limit {
			return false, nil
		}
		if u.beaten(at) {
			continue
		}
		if n := int(at.node >> (st.pageBits % 32)); n != number {
			held, err := st.decoded[s].Get(n)
			if err != nil {
				return false, err
			}
			p, number = &held.Content, n
		}
		u.regions.add(st.regionOf(at.node))
		within := st.within(int32(at.node))
		hubs, distances := p.list(within)
		if p.starts[within]&hasArcs != 0 {
			u.relax(hubs, distances, at.distance)
			continue
		}
		u.labels = append(u.labels, reachedLabel{tentative: at, page: p})
		simd.Warm([]simd.Label[uint64]{{Hubs: hubs, Distances: distances}})
	}
	u.readLabels(st)
	return true, nil
}

// relax adds to the queue the heads to which some arcs are the shortest path so far. Which
// those are is hard to foresee, so the loop does not branch on it.
func (u *upwardSearch) relax(heads []uint32, weights []uint64, distance uint64) {
	n, most := len(u.nodes), len(u.nodes)+len(heads)
	if most > cap(u.nodes) {
		u.nodes = append(make([]uint32, 0, 2*most), u.nodes...)
		u.distances = append(make([]uint64, 0, 2*most), u.distances...)
	}
	nodes, distances, memo := u.nodes[:most], u.distances[:most], u.memo
	for i, head := range heads {
		known, d := &memo[int(head)&(len(memo)-1)], extend(distance, weights[i])
		another := -uint64(known.node^head) >> 63 // 1 if the memo is of another node
		before := known.distance | -another>>1    // and then far
		*known = tentative{head, min(before, d)}
		nodes[n], distances[n] = head, d
		n += int((d - before) >> 63) // 1 if it is shorter
	}
	u.nodes, u.distances = u.nodes[:n], u.distances[:n]
}

// readLabels finds the access nodes and the regions, once the distances are final.
func (u *upwardSearch) readLabels(st *store) {
	kept := u.labels[:0]
	for _, l := range u.labels {
		if u.beaten(l.tentative) {
			continue
		}
		hubs, distances := l.page.list(st.within(int32(l.node)))
		l.local = u.access.mergeTail(hubs, distances, uint32(st.nodes), l.distance)
		if l.local > 0 {
			u.regions.addAll(&l.page.regions)
			kept = append(kept, l)
		}
	}
	u.labels = kept
}

// localHubs returns a label without its access nodes.
func (l *reachedLabel) localHubs(v *volume) (hubs []uint32, distances []uint64) {
	hubs, distances = l.page.list(v.within(int32(l.node)))
	return hubs[:l.local], distances[:l.local]
}
