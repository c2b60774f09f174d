// Package cache keeps decoded pages within one budget of bytes.
//
// A [Cache] is the budget. Any number of [Pages] share it, each a sequence of pages of one
// type. A page's key is its number in that sequence, and indexes an array of atomic
// pointers, so a hit hashes nothing and takes no lock. Several caches may join one [Pool],
// where each can use what the others leave of their budgets.
//
// Eviction is CLOCK, or "second chance" (Corbató, 1968). Pages wait in a queue in the order
// in which they were decoded, and a hit marks its page. While the budget is exceeded, the
// page at the front is evicted, unless it is marked: then it loses the mark and goes to the back.
// A hit gives a page of the policy [Favour] several marks, as in generalized CLOCK (Smith, 1978).
//
// Evicting a page can cost time but never changes an answer. Decoding is a function of the
// page's number alone, and nothing writes to a page that a reader can see. Eviction only
// clears the pointer, so a reader that has the page goes on with it. The one policy that
// uses a page's memory again, [Recycle], first makes sure that no reader has it.
package cache

import (
	"sync/atomic"
)

// A Cache is a budget that pages share. It is safe for concurrent use.
type Cache struct {
	pool   *Pool // its own, unless it has joined another
	joined bool

	// These are guarded by the pool's lock.
	budget    int64
	sequences []interface{ Close() } // every Pages that uses the cache
}

// An entry is what a Pool knows of a page, whatever its type.
type entry struct {
	page  interface{ evict() } // is called with the Pool locked
	bytes int64
	marks atomic.Int32 // how often it may still go to the back of the queue
	next  *entry
}

// A queue is the pages that may be evicted.
type queue struct {
	front, back *entry
	pages       int
	bytes       int64
}

func (q *queue) push(e *entry) {
	if q.pages == 0 {
		q.front = e
	} else {
		q.back.next = e
	}
	q.back = e
	q.pages++
	q.bytes += e.bytes
}

func (q *queue) pop() *entry {
	e := q.front
	q.front, e.next = e.next, nil
	if q.front == nil {
		q.back = nil
	}
	q.pages--
	q.bytes -= e.bytes
	return e
}

// New returns an empty cache with a budget of bytes.
func New(budget int64) *Cache { return &Cache{pool: &Pool{budget: budget}, budget: budget} }

// SetBudget changes the budget.
func (c *Cache) SetBudget(bytes int64) {
	p := c.pool
	p.mu.Lock()
	defer p.mu.Unlock()
	p.budget += bytes - c.budget
	c.budget = bytes
	p.trim()
}

// Reserve takes bytes out of the budget, for pages that the caller decodes itself. It
// reports false if others have too much reserved.
func (c *Cache) Reserve(bytes int64) bool {
	p := c.pool
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.reserved+bytes > p.budget {
		return false
	}
	p.reserved += bytes
	p.trim()
	return true
}

// Unreserve gives back what Reserve took.
func (c *Cache) Unreserve(bytes int64) {
	p := c.pool
	p.mu.Lock()
	defer p.mu.Unlock()
	p.reserved -= bytes
}
