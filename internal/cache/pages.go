package cache

import (
	"slices"
	"sync"
	"sync/atomic"
)

// A Policy says what becomes of pages when the budget is exceeded.
type Policy uint8

const (
	// Drop leaves an evicted page to the garbage collector. A page is valid for as long as
	// anything points into it, and need not be released.
	Drop Policy = iota
	// Favour is Drop for pages that are read again and again while many others pass through.
	Favour
	// Recycle decodes new pages into the memory of evicted ones, so a miss allocates
	// nothing. A page is valid until it is released.
	Recycle
	// Keep never evicts. It is for pages that are known to fit.
	Keep
)

const favouredMarks = 4

// A Decoder fills the content of a page, and returns its size in bytes. Under [Recycle] the
// content may be that of an evicted page. It must not get a page of the same [Pages].
type Decoder[P any] func(number int, content *P) (bytes int64, err error)

// Pages are numbered from 0, and decoded when they are needed. They are safe for concurrent use.
type Pages[P any] struct {
	cache  *Cache
	policy Policy
	decode Decoder[P]
	slots  []atomic.Pointer[Page[P]]

	// A page is decoded under the lock that its number picks, so that readers who miss it
	// together decode it once.
	decoding [64]sync.Mutex

	// These are guarded by the pool's lock.
	spare  []*Page[P] // evicted, and held by nobody
	closed bool
}

// A Page is decoded content.
type Page[P any] struct {
	Content P
	Number  int

	owner   *Pages[P]
	entry   entry
	readers atomic.Int32 // counted only under Recycle
}

// NewPages returns count pages, none of which is decoded yet.
func NewPages[P any](c *Cache, count int, policy Policy, decode Decoder[P]) *Pages[P] {
	ps := &Pages[P]{cache: c, policy: policy, decode: decode, slots: make([]atomic.Pointer[Page[P]], count)}
	c.pool.mu.Lock()
	defer c.pool.mu.Unlock()
	c.sequences = append(c.sequences, ps)
	return ps
}

// Get returns a page. An error is not remembered.
func (ps *Pages[P]) Get(number int) (*Page[P], error) {
	if p := ps.hit(number); p != nil {
		return p, nil
	}
	return ps.miss(number)
}

// Release gives up a page. It does nothing for nil, or unless the policy is [Recycle].
func (p *Page[P]) Release() {
	if p != nil && p.owner.policy == Recycle {
		p.readers.Add(-1)
	}
}

func (ps *Pages[P]) hit(number int) *Page[P] {
	slot := &ps.slots[number]
	p := slot.Load()
	if p == nil || ps.policy == Keep {
		return p
	}
	if ps.policy == Recycle {
		// evict clears the slot and then counts the readers, and this does the reverse. So
		// either evict sees this reader, or this reader sees that the page has gone.
		p.readers.Add(1)
		if slot.Load() != p {
			p.readers.Add(-1)
			return nil
		}
	}
	marks := int32(1)
	if ps.policy == Favour {
		marks = favouredMarks
	}
	if p.entry.marks.Load() != marks { // a store at every hit would pass the page from core to core
		p.entry.marks.Store(marks)
	}
	return p
}

func (ps *Pages[P]) miss(number int) (_ *Page[P], err error) {
	decoding := &ps.decoding[number%len(ps.decoding)]
	decoding.Lock()
	defer decoding.Unlock()
	if p := ps.hit(number); p != nil {
		return p, nil
	}
	p := ps.blank()
	p.readers.Add(1)
	p.Number = number
	p.entry.bytes, err = ps.decode(number, &p.Content)
	if err != nil {
		return nil, err
	}
	ps.add(p)
	return p, nil
}

// blank returns a page to decode into.
func (ps *Pages[P]) blank() *Page[P] {
	ps.cache.pool.mu.Lock()
	defer ps.cache.pool.mu.Unlock()
	last := len(ps.spare) - 1
	if last < 0 {
		p := &Page[P]{owner: ps}
		p.entry.page = p
		return p
	}
	p := ps.spare[last]
	ps.spare = slices.Delete(ps.spare, last, last+1)
	return p
}

func (ps *Pages[P]) add(p *Page[P]) {
	pool := ps.cache.pool
	pool.mu.Lock()
	defer pool.mu.Unlock()
	pool.decoded++
	if ps.closed {
		return
	}
	ps.slots[p.Number].Store(p)
	if ps.policy == Keep {
		pool.kept += p.entry.bytes
	} else {
		pool.queue.push(&p.entry)
	}
	pool.trim()
}

func (p *Page[P]) evict() {
	ps := p.owner
	ps.slots[p.Number].Store(nil)
	if ps.policy == Recycle && p.readers.Load() == 0 && len(ps.spare) < minPages {
		ps.spare = append(ps.spare, p)
	}
}

// Close drops all the pages, and keeps no more.
func (ps *Pages[P]) Close() {
	pool := ps.cache.pool
	pool.mu.Lock()
	defer pool.mu.Unlock()
	ps.closed, ps.spare = true, nil
	for range pool.queue.pages {
		e := pool.queue.pop()
		if p, ok := e.page.(*Page[P]); !ok || p.owner != ps {
			pool.queue.push(e)
		}
	}
	for i := range ps.slots {
		if p := ps.slots[i].Swap(nil); p != nil && ps.policy == Keep {
			pool.kept -= p.entry.bytes
		}
	}
}
