package table

import (
	"encoding/binary"
	"sync"
	"sync/atomic"
)

// A pager decodes pages on first use and keeps them within a budget, dropping
// the oldest. Hits take no lock: a decoded page never changes, and the garbage
// collector frees a dropped one when its last reader is done.
type pager struct {
	file *file
	*directory
	cached [arrays][]atomic.Pointer[cachedPage]

	mu       sync.Mutex
	resident []*cachedPage // oldest first
	room     int64         // bytes left in the budget
	closed   bool

	// A private pager serves one goroutine, so it can decode into the memory
	// of pages that it has dropped.
	private bool
	spare   [arrays][]*cachedPage
}

type cachedPage struct {
	page
	number uint64
}

// minResident is enough pages for a few lookups at once, whatever the budget.
const minResident = 8

func newPager(f *file, d *directory, budget int64) *pager {
	p := &pager{file: f, directory: d, room: budget}
	for a, pages := range d.pages {
		p.cached[a] = make([]atomic.Pointer[cachedPage], len(pages))
	}
	return p
}

// fork returns an empty private pager of the same file.
func (p *pager) fork(budget int64) *pager {
	q := newPager(p.file, p.directory, budget)
	q.private = true
	return q
}

// span returns the bytes of an array from word i to the end of its page. Those
// of a private pager are valid until its next call.
func (p *pager) span(a array, i uint64) (_ []byte, err error) {
	if i >= p.words[a] {
		return nil, damaged("a reference points past the end of the %s array", a)
	}
	number := i >> p.pageBits[a]
	c := p.cached[a][number].Load()
	if c == nil {
		if c, err = p.load(a, number); err != nil {
			return nil, err
		}
	}
	return c.data[8*(i-number<<p.pageBits[a]):], nil
}

func (p *pager) word(a array, i uint64) (uint64, error) {
	data, err := p.span(a, i)
	if err != nil {
		return 0, err
	}
	return binary.LittleEndian.Uint64(data), nil
}

func (p *pager) load(a array, number uint64) (c *cachedPage, err error) {
	if n := len(p.spare[a]); n > 0 {
		c, p.spare[a] = p.spare[a][n-1], p.spare[a][:n-1]
	} else {
		c = new(cachedPage)
	}
	c.number = number
	if c.page, err = p.decode(a, number, c.data); err != nil {
		return nil, err
	}
	p.keep(c)
	return c, nil
}

type pageBuffers struct{ frame, plain []byte }

var buffers = sync.Pool{New: func() any { return new(pageBuffers) }}

// decode reads a page from the file. It uses the memory of data if that is enough.
func (p *pager) decode(a array, number uint64, data []byte) (_ page, err error) {
	buf := buffers.Get().(*pageBuffers)
	defer buffers.Put(buf)
	e := p.pages[a][number]
	if buf.frame, err = p.file.read(buf.frame[:0], e.offset, int64(e.size)); err != nil {
		return page{}, err
	}
	if checksum(buf.frame) != e.sum {
		return page{}, damaged("%s page %d, at byte %d, fails its checksum", a, number, e.offset)
	}
	size := 8 * int(min(1<<p.pageBits[a], p.words[a]-number<<p.pageBits[a]))
	if cap(data) < size {
		data = make([]byte, size)
	}
	decoded := page{a, data[:size]}
	if err := decoded.decode(buf.frame, p.words, &buf.plain); err != nil {
		return page{}, damaged("%s page %d, at byte %d: %v", a, number, e.offset, err)
	}
	return decoded, nil
}

func (p *pager) keep(c *cachedPage) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed || !p.cached[c.array][c.number].CompareAndSwap(nil, c) {
		return // another goroutine was faster
	}
	p.resident, p.room = append(p.resident, c), p.room-int64(len(c.data))
	for p.room < 0 && len(p.resident) > minResident {
		p.dropOldest()
	}
}

func (p *pager) dropOldest() {
	c := p.resident[0]
	p.resident[0], p.resident, p.room = nil, p.resident[1:], p.room+int64(len(c.data))
	p.cached[c.array][c.number].Store(nil)
	if p.private {
		p.spare[c.array] = append(p.spare[c.array], c)
	}
}

func (p *pager) close() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	for p.closed = true; len(p.resident) > 0; {
		p.dropOldest()
	}
	return p.file.close()
}
