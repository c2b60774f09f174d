package container

import (
	"slices"
	"sync"
	"sync/atomic"
)

// A Cache decodes a layout's pages on first use and keeps them within a budget,
// dropping the oldest. Hits take no lock.
//
// If the pages do not all fit, new ones are decoded into the memory of dropped
// ones, so a miss allocates nothing. Readers then pin the pages that they hold.
type Cache[P any] struct {
	decode Decoder[P]
	slots  [][]atomic.Pointer[Page[P]]
	tight  bool

	mu             sync.Mutex
	oldest, newest *Page[P]
	resident       int
	budget, room   int64
	reserved       int64
	spare          []*Page[P] // dropped, and pinned by nobody
	closed         bool
}

// A Decoder fills content, whose memory it may reuse, and returns its size in bytes.
type Decoder[P any] func(a, number int, content *P) (size int64, err error)

// A Page is decoded content, valid until it is released.
type Page[P any] struct {
	Content P
	Number  int

	array int
	size  int64
	pins  atomic.Int32
	next  *Page[P]
}

// minResident is enough pages for a few lookups at once, whatever the budget.
const minResident = 8

// NewCache returns an empty cache of some sections, whose pages decode to whole bytes.
// It knows a section as an array, by its place in that list.
func NewCache[P any](sections []*Section, whole, budget int64, decode Decoder[P]) *Cache[P] {
	c := &Cache[P]{decode: decode, tight: whole > budget, budget: budget, room: budget}
	for _, s := range sections {
		c.slots = append(c.slots, make([]atomic.Pointer[Page[P]], s.Pages()))
	}
	return c
}

// Tight reports whether the pages do not all fit.
func (c *Cache[P]) Tight() bool { return c.tight }

// Get returns a page, which the caller must release.
func (c *Cache[P]) Get(a, number int) (*Page[P], error) {
	slot := &c.slots[a][number]
	p := slot.Load()
	if p != nil && c.tight {
		// A page is taken out of its slot before its pins are looked at, so one
		// that is still there after pinning will not be reused.
		if p.pins.Add(1); slot.Load() != p {
			p.pins.Add(-1)
			p = nil
		}
	}
	if p != nil {
		return p, nil
	}
	return c.load(a, number)
}

// Release gives up a page, or does nothing for nil.
func (c *Cache[P]) Release(p *Page[P]) {
	if c.tight && p != nil {
		p.pins.Add(-1)
	}
}

func (c *Cache[P]) load(a, number int) (*Page[P], error) {
	p := c.takeSpare()
	p.pins.Add(1)
	size, err := c.decode(a, number, &p.Content)
	if err != nil {
		return nil, err
	}
	p.array, p.Number, p.size = a, number, size
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed || c.slots[a][number].Load() != nil {
		return p, nil // another goroutine was faster
	}
	if c.keep(p); c.tight {
		c.trim()
	}
	return p, nil
}

func (c *Cache[P]) keep(p *Page[P]) {
	if c.resident == 0 {
		c.oldest = p
	} else {
		c.newest.next = p
	}
	c.newest, c.resident, c.room = p, c.resident+1, c.room-p.size
	c.slots[p.array][p.Number].Store(p)
}

// takeSpare returns a page to decode into: a dropped one if the budget is spent.
func (c *Cache[P]) takeSpare() *Page[P] {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.spare) == 0 {
		return new(Page[P])
	}
	p := c.spare[len(c.spare)-1]
	c.spare = slices.Delete(c.spare, len(c.spare)-1, len(c.spare))
	return p
}

// trim drops pages until the rest fit, and keeps a few as spares. One that is in
// use gets another turn.
func (c *Cache[P]) trim() {
	for turns := c.resident; c.room < 0 && c.resident > minResident && turns > 0; turns-- {
		if p := c.dropOldest(); p.pins.Load() > 0 {
			c.keep(p)
		} else if len(c.spare) < minResident {
			c.spare = append(c.spare, p)
		}
	}
}

func (c *Cache[P]) dropOldest() *Page[P] {
	p := c.oldest
	c.slots[p.array][p.Number].Store(nil)
	c.oldest, p.next, c.resident, c.room = p.next, nil, c.resident-1, c.room+p.size
	return p
}

// Reserve takes bytes out of the budget of a tight cache, for pages that the
// caller decodes itself. It reports false if others have too much reserved.
func (c *Cache[P]) Reserve(bytes int64) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.reserved+bytes > c.budget {
		return false
	}
	c.reserved, c.room = c.reserved+bytes, c.room-bytes
	c.trim()
	return true
}

// Unreserve gives back what Reserve took.
func (c *Cache[P]) Unreserve(bytes int64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.reserved, c.room = c.reserved-bytes, c.room+bytes
}

// Close drops every page, and keeps no more.
func (c *Cache[P]) Close() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for c.resident > 0 {
		c.dropOldest()
	}
	c.closed, c.newest, c.spare = true, nil, nil
}
