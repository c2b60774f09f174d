package labels

import (
	"math"
	"sync"
	"unsafe"

	"example.com/hoptable/internal/memory"
	"example.com/hoptable/internal/simd"
	"example.com/hoptable/table/internal/container"
)

// A page is decoded labels, in one block of words: their hubs, their distances, and
// where each starts.
type page struct {
	words  []uint32
	size   int      // entries
	starts []uint32 // of each node's entries, and the end of the last
}

// hasWays marks the start of a node whose entries are ways, and no label.
const hasWays = 1 << 31

// entries returns all of a page's. Their size is even, so wide distances are aligned.
func entries[D distance](p *page) simd.Label[D] {
	return simd.Label[D]{Hubs: p.words[:p.size:p.size], Distances: unsafe.Slice((*D)(unsafe.Pointer(&p.words[p.size])), p.size)}
}

// labelOf returns the entries of node i of a page.
func labelOf[D distance](p *page, i int) simd.Label[D] {
	all, start, end := entries[D](p), p.starts[i]&^hasWays, p.starts[i+1]&^hasWays
	return simd.Label[D]{Hubs: all.Hubs[start:end], Distances: all.Distances[start:end]}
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
func (t *Table) load(section, number int, p *page) (bytes int64, err error) {
	if !t.cache.Tight() {
		p.words = t.slab.take(t.words(side(section), number))
	}
	err = t.decode(side(section), number, p)
	return 4 * int64(cap(p.words)), err
}

// decode fills a page, in its own memory if that is enough.
func (t *Table) decode(s side, number int, p *page) error {
	const maxPerEntry, maxPerNode = 32, 24 // bytes
	size := t.sizes[s][number]
	first, end := t.nodes(number)
	return t.sections[s].Page(number, maxPerEntry*size+maxPerNode*(end-first+1), func(plain []byte) error {
		if int64(size) > maxRun*int64(len(plain)) {
			return container.ErrMalformed
		}
		p.words, p.size = memory.Resize(p.words, t.words(s, number)), size
		p.starts = p.words[len(p.words)-padded(1<<t.pageBits+1):][:end-first+1]
		read := readPage[uint32]
		if t.wide {
			read = readPage[uint64]
		}
		if !read(t.header, p, first, plain) {
			return container.ErrMalformed
		}
		return nil
	})
}

// A pageReader is the inverse of an encoder.
type pageReader[D distance] struct {
	*header
	all     simd.Label[D]
	at      int // the entries so far
	edits   []byte
	ways    container.Cursor
	numbers container.Cursor
}

func readPage[D distance](h *header, p *page, first int, plain []byte) bool {
	var list [512]entry[D]
	r := pageReader[D]{header: h, all: entries[D](p), numbers: container.Cursor{Rest: plain}}
	c, hubs, hub := &r.numbers, list[:0], 0
	for range c.Count() {
		hub += c.UpTo(h.outline.Nodes - 1 - hub)
		hubs = append(hubs, entry[D]{hub: uint32(hub)})
	}
	r.edits = c.Bytes(c.Count())
	if h.partial {
		r.ways.Rest = c.Bytes(c.Count())
	}
	var lengths [1 << maxPageBits]int32 // of the labels
	for i := range len(p.starts) - 1 {
		start := r.at
		p.starts[i] = uint32(start)
		if h.partial && r.readWays(first+i) {
			p.starts[i] |= hasWays
			continue
		}
		model := i - c.UpTo(i)
		if !r.readLabel(first+i, int(p.starts[model]&^hasWays), int(lengths[model]), hubs) || r.at == start {
			return false
		}
		lengths[i] = int32(r.at - start)
		for ; !h.partial && r.at%simd.LabelAlign != 0; r.at++ {
			r.all.Hubs[r.at] = simd.NoHub
		}
	}
	p.starts[len(p.starts)-1] = uint32(r.at)
	return c.Done() && r.ways.Done() && len(r.edits) == 0 && padded(r.at) == p.size
}

// readWays reads those of node v, and reports false if it has a label instead.
func (r *pageReader[D]) readWays(v int) bool {
	count := r.ways.UpTo(len(r.all.Hubs)-r.at+1) - 1
	for range count {
		v = r.ways.Step(v, r.outline.Nodes)
		weight := D(r.readChange(&r.ways))
		r.ways.Require(weight < far[D]())
		r.all.Hubs[r.at], r.all.Distances[r.at] = uint32(v), weight
		r.at++
	}
	return count >= 0
}

// readLabel makes that of node v from a model, whose entries start at next.
func (r *pageReader[D]) readLabel(v, next, length int, list []entry[D]) bool {
	c, edits, hubs, distances := &r.numbers, r.edits, r.all.Hubs, r.all.Distances
	at, end, listed := r.at, next+length, 0
	var step D
	if r.outline.AlongBits == 0 {
		step = D(c.Number(uint64(far[D]())))
	} else {
		step = D(r.readChange(c))
	}
	changes := [4]D{editFarther: step, editNearer: -step}
	for ; len(edits) > 0 && edits[0]>>runBits != editEnd; edits = edits[1:] {
		kind, n := edits[0]>>runBits, int(edits[0]%maxRun)+1
		if kind <= editDrop && next+n > end || kind != editDrop && at+n > len(hubs) {
			return false
		}
		switch kind {
		case editDrop:
			next += n
		case editSelf:
			hubs[at], distances[at], at = uint32(v), 0, at+1
		case editInsert:
			for range n {
				listed += c.UpTo(len(list) - 1 - listed)
				if c.Bad {
					return false
				}
				e := &list[listed]
				e.distance += D(r.readChange(c))
				hubs[at], distances[at], at = e.hub, e.distance, at+1
			}
		case editShift:
			changes[editShift] = D(r.readChange(c))
			fallthrough
		default:
			r.all.CopyWithin(at, next, n, changes[kind%4])
			at, next = at+n, next+n
		}
	}
	if len(edits) == 0 {
		return false
	}
	r.at, r.edits = at, edits[1:]
	return true
}

// readChange is the inverse of appendChange.
func (h *header) readChange(c *container.Cursor) int64 {
	signed := func(zigzag uint64) int64 { return int64(zigzag>>1 ^ -(zigzag & 1)) }
	change := signed(c.Number(math.MaxUint64))
	if bits := h.outline.AlongBits; bits > 0 {
		change = change<<bits + signed(c.Number(math.MaxUint64))
	}
	return change
}
