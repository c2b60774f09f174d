package labels

import (
	"unsafe"

	"example.com/hoptable/internal/simd"
)

// A page is decoded labels, in one block of words: their hubs, their distances, and
// where each starts.
type page struct {
	words   []uint32
	size    int      // entries
	starts  []uint32 // of each node's entries, and the end of the last
	regions regions  // in a partial table, of the local hubs of all its labels
}

// hasArcs marks the start of a node whose entries are upward arcs, and no label.
const hasArcs = 1 << 31

// entries returns all the entries of a page. Their number is even, so wide distances are aligned.
func entries[D distance](p *page) simd.Label[D] {
	distances := unsafe.Slice((*D)(unsafe.Pointer(&p.words[p.size])), p.size)
	return simd.Label[D]{Hubs: p.words[:p.size:p.size], Distances: distances}
}

// labelOf returns the entries of node i of a page. In a full table they have their padding.
func labelOf[D distance](p *page, i int) simd.Label[D] {
	all, start, end := entries[D](p), p.starts[i]&^hasArcs, p.starts[i+1]&^hasArcs
	return simd.Label[D]{Hubs: all.Hubs[start:end], Distances: all.Distances[start:end]}
}

// list is labelOf for a partial table. Two slices stay in registers, which a simd.Label would not.
func (p *page) list(i int) (hubs []uint32, distances []uint64) {
	start, end := p.starts[i]&^hasArcs, p.starts[i+1]&^hasArcs
	return p.words[start:end], unsafe.Slice((*uint64)(unsafe.Pointer(&p.words[p.size])), p.size)[start:end]
}

// unpadded returns a label of a full table without its padding.
func unpadded[D distance](l simd.Label[D]) simd.Label[D] {
	n := len(l.Hubs)
	for l.Hubs[n-1] == simd.NoHub {
		n--
	}
	return simd.Label[D]{Hubs: l.Hubs[:n], Distances: l.Distances[:n]}
}
