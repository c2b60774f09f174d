package table

import (
	"encoding/binary"
	"sync"
	"sync/atomic"
)

// A chunk is the smallest page. The cache holds larger ones as several chunks,
// so that a lookup needs only constant shifts and no bounds checks within one.
type chunk [chunkBytes]byte

const (
	chunkWords = 1 << minPageBits
	chunkBytes = 8 * chunkWords
)

// word returns word i of the array, which must lie in this chunk.
func (c *chunk) word(i uint64) uint64 {
	at := i % chunkWords * 8
	return binary.LittleEndian.Uint64(c[at : at+8])
}

// A pager decodes pages on first use and keeps them within a budget, dropping
// the oldest. Hits take no lock: a decoded chunk never changes, and the garbage
// collector frees a dropped one when its last reader is done.
type pager struct {
	file *file
	*directory
	pageBits int
	chunks   [arrays][]atomic.Pointer[chunk]

	mu       sync.Mutex
	resident []residentPage // oldest first
	limit    int            // pages; 0 once closed

	// A private pager serves one goroutine, so it can decode into the memory
	// of the page that it dropped last.
	private bool
	spare   []byte
}

type pageID struct {
	array  array
	number uint64
}

type residentPage struct {
	pageID
	data []byte
}

// minResident is enough pages for a few lookups at once.
const minResident = 8

func newPager(f *file, d *directory, pageBits int, budget int64) *pager {
	p := &pager{file: f, directory: d, pageBits: pageBits}
	p.limit = int(max(minResident, min(budget/8>>pageBits, 1<<30)))
	for a, pages := range d.pages {
		p.chunks[a] = make([]atomic.Pointer[chunk], len(pages)*p.chunksPerPage())
	}
	return p
}

// fork returns an empty private pager of the same file.
func (p *pager) fork(budget int64) *pager {
	q := newPager(p.file, p.directory, p.pageBits, budget)
	q.private = true
	return q
}

func (p *pager) pageBytes() int     { return 8 << p.pageBits }
func (p *pager) chunksPerPage() int { return p.pageBytes() / chunkBytes }

// decodedBytes returns the memory that all pages would take.
func (p *pager) decodedBytes() int64 {
	return int64(len(p.pages[tops])+len(p.pages[blocks])+len(p.pages[leaves])) * int64(p.pageBytes())
}

// chunk returns the chunk that holds word i of an array.
func (p *pager) chunk(a array, i uint64) (*chunk, error) {
	if i >= p.words[a] {
		return nil, damaged("a reference points past the end of the %s array", a)
	}
	if c := p.chunks[a][i/chunkWords].Load(); c != nil {
		return c, nil
	}
	data := p.spare
	if data == nil {
		data = make([]byte, p.pageBytes())
	} else {
		p.spare = nil
	}
	id := pageID{a, i >> p.pageBits}
	if err := p.decode(id, data); err != nil {
		return nil, err
	}
	p.keep(residentPage{id, data})
	return (*chunk)(data[i/chunkWords%uint64(p.chunksPerPage())*chunkBytes:]), nil
}

func (p *pager) word(a array, i uint64) (uint64, error) {
	c, err := p.chunk(a, i)
	if err != nil {
		return 0, err
	}
	return c.word(i), nil
}

// span returns the bytes of an array from word i to the end of its chunk.
func (p *pager) span(a array, i uint64) ([]byte, error) {
	c, err := p.chunk(a, i)
	if err != nil {
		return nil, err
	}
	return c[i%chunkWords*8:], nil
}

type pageBuffers struct{ frame, plain []byte }

var buffers = sync.Pool{New: func() any { return new(pageBuffers) }}

// decode reads a page from the file into data, which has room for a full one.
func (p *pager) decode(id pageID, data []byte) (err error) {
	buf := buffers.Get().(*pageBuffers)
	defer buffers.Put(buf)
	e := p.pages[id.array][id.number]
	if buf.frame, err = p.file.read(buf.frame[:0], e.offset, int64(e.size)); err != nil {
		return err
	}
	if checksum(buf.frame) != e.sum {
		return damaged("%s page %d, at byte %d, fails its checksum", id.array, id.number, e.offset)
	}
	words := min(1<<p.pageBits, p.words[id.array]-id.number<<p.pageBits)
	if err := (page{id.array, data[:8*words]}).decode(buf.frame, p.words, &buf.plain); err != nil {
		return damaged("%s page %d, at byte %d: %v", id.array, id.number, e.offset, err)
	}
	return nil
}

// pointers returns the cache's places for a page.
func (p *pager) pointers(id pageID) []atomic.Pointer[chunk] {
	return p.chunks[id.array][int(id.number)*p.chunksPerPage():][:p.chunksPerPage()]
}

func (p *pager) keep(page residentPage) {
	p.mu.Lock()
	defer p.mu.Unlock()
	pointers := p.pointers(page.pageID)
	if pointers[0].Load() != nil {
		return // another goroutine was faster
	}
	for i := range pointers {
		pointers[i].Store((*chunk)(page.data[i*chunkBytes:]))
	}
	p.resident = append(p.resident, page)
	p.evict()
}

func (p *pager) evict() {
	for len(p.resident) > p.limit {
		oldest := p.resident[0]
		p.resident[0], p.resident = residentPage{}, p.resident[1:]
		pointers := p.pointers(oldest.pageID)
		for i := range pointers {
			pointers[i].Store(nil)
		}
		if p.private {
			p.spare = oldest.data
		}
	}
}

func (p *pager) close() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.limit = 0
	p.evict()
	return p.file.close()
}
