package labels

import (
	"math"
	"sync"

	"example.com/hoptable/internal/memory"
	"example.com/hoptable/internal/simd"
	"example.com/hoptable/table/internal/container"
)

// A page is decoded labels. Its three slices share one block of words.
type page struct {
	words           []uint32
	starts          []uint32 // of each node's label, and the end of the last
	hubs, distances []uint32
}

// label returns that of node i of the page.
func (p *page) label(i int) simd.Label {
	start, end := p.starts[i], p.starts[i+1]
	return simd.Label{Hubs: p.hubs[start:end], Distances: p.distances[start:end]}
}

// A slab hands out memory for pages that are kept for good. Its blocks grow, so
// that a few questions cost little and many get huge pages.
type slab struct {
	mu          sync.Mutex
	free        []uint32
	given, left int64 // words
}

func (s *slab) take(words int) []uint32 {
	s.mu.Lock()
	defer s.mu.Unlock()
	if words > len(s.free) {
		s.free = memory.Huge[uint32](max(words, int(min(4*s.given, s.left, 16<<20))))
	}
	block := s.free[:words:words]
	s.free, s.given, s.left = s.free[words:], s.given+int64(words), s.left-int64(words)
	return block
}

// load is the table's container.Decoder.
func (t *Table) load(a container.Array, number int, p *page) (bytes int64, err error) {
	if !t.cache.Tight() {
		p.words = t.slab.take(t.words(side(a), number))
	}
	err = t.decode(a, number, p)
	return 4 * int64(cap(p.words)), err
}

// decode fills a page, in its own memory if that is enough.
func (t *Table) decode(a container.Array, number int, p *page) error {
	const maxPerEntry, maxPerNode = 18, 12 // bytes
	size := t.sizes[a][number]
	first, end := t.nodes(number)
	return t.file.Page(a, number, maxPerEntry*size+maxPerNode*(end-first+1), func(plain []byte) error {
		if int64(size) > maxRun*int64(len(plain)) {
			return container.ErrMalformed
		}
		p.words = memory.Resize(p.words, t.words(side(a), number))
		p.hubs, p.distances, p.starts = p.words[:size:size], p.words[size:2*size:2*size], p.words[2*size:][:end-first+1]
		if !p.read(&container.Cursor{Rest: plain}, first, t.space.Len()) {
			return container.ErrMalformed
		}
		return nil
	})
}

// read is the inverse of encoder.encode, for a graph of the given size.
func (p *page) read(c *container.Cursor, first, nodes int) bool {
	var buf [512]entry
	list, hub := buf[:0], 0 // each with its last distance
	for range c.Count() {
		hub += c.UpTo(nodes - 1 - hub)
		list = append(list, entry{hub: uint32(hub)})
	}
	edits := c.Bytes(c.Count())
	var lengths [1 << maxPageBits]int32
	hubs, distances, at := p.hubs, p.distances[:len(p.hubs)], 0
	all := simd.Label{Hubs: hubs, Distances: distances}
	for i := range len(p.starts) - 1 {
		p.starts[i], lengths[i] = uint32(at), 0
		model := i - c.UpTo(i)
		next, end := int(p.starts[model]), int(p.starts[model])+int(lengths[model])
		step, listed := uint32(c.UpTo(math.MaxInt32)), 0
		changes := [4]uint32{editFarther: step, editNearer: -step}
		for ; len(edits) > 0 && edits[0]>>runBits != editEnd; edits = edits[1:] {
			kind, n := edits[0]>>runBits, int(edits[0]%maxRun)+1
			if kind <= editDrop && next+n > end || kind != editDrop && at+n > len(hubs) {
				return false
			}
			switch kind {
			case editDrop:
				next += n
			case editSelf:
				hubs[at], distances[at], at = uint32(first+i), 0, at+1
			case editInsert:
				for range n {
					if listed += c.UpTo(len(list) - 1 - listed); c.Bad {
						return false
					}
					e := &list[listed]
					e.distance += uint32(c.Signed())
					hubs[at], distances[at], at = e.hub, e.distance, at+1
				}
			case editShift:
				changes[editShift] = uint32(c.Signed())
				fallthrough
			default:
				all.CopyWithin(at, next, n, changes[kind%4])
				at, next = at+n, next+n
			}
		}
		if lengths[i] = int32(at) - int32(p.starts[i]); len(edits) == 0 || lengths[i] == 0 {
			return false
		}
		for edits = edits[1:]; at%simd.LabelAlign != 0; at++ {
			hubs[at] = simd.NoHub
		}
	}
	p.starts[len(p.starts)-1] = uint32(at)
	return c.Done() && len(edits) == 0 && at == len(hubs)
}
