package labels

import (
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

// distancesOf returns all of a page's. Their number is even, so wide ones are aligned.
func distancesOf[D distance](p *page) []D {
	return unsafe.Slice((*D)(unsafe.Pointer(&p.words[p.size])), p.size)
}

// entries returns all of a page's.
func entries[D distance](p *page) simd.Label[D] {
	return simd.Label[D]{Hubs: p.words[:p.size:p.size], Distances: distancesOf[D](p)}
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
	if !t.tight {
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
