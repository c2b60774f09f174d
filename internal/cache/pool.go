package cache

import "sync"

// A Pool holds the pages of some caches within the sum of their budgets. It evicts from one
// queue, whichever cache a page belongs to. The zero value is an empty pool.
type Pool struct {
	mu       sync.Mutex
	queue    queue
	budget   int64
	kept     int64 // the bytes of the pages that are never evicted
	reserved int64

	decoded, evicted int64 // pages, ever
}

// Stats describe a [Pool]. Hits are not counted, since a shared counter would cost more than a hit.
type Stats struct {
	Budget  int64 // bytes
	Bytes   int64 // in use
	Decoded int64 // pages, ever
	Evicted int64 // likewise
}

// Stats describes the pool as it is now.
func (p *Pool) Stats() Stats {
	p.mu.Lock()
	defer p.mu.Unlock()
	return Stats{Budget: p.budget, Bytes: p.queue.bytes + p.kept + p.reserved, Decoded: p.decoded, Evicted: p.evicted}
}

// Join moves a cache into a pool, with a budget of 0 until [Cache.SetBudget] gives it one.
// The cache must not be in concurrent use yet.
func (c *Cache) Join(p *Pool) {
	own := c.pool
	c.pool, c.joined, c.budget = p, true, 0
	p.mu.Lock()
	defer p.mu.Unlock()
	p.kept += own.kept
	for own.queue.pages > 0 {
		p.queue.push(own.queue.pop())
	}
}

// Leave takes a cache's pages and its budget out of the pool that it has joined, if any.
// Its pages can still be read, but are decoded each time.
func (c *Cache) Leave() {
	if !c.joined {
		return
	}
	c.pool.mu.Lock()
	sequences := c.sequences
	c.pool.mu.Unlock()
	for _, pages := range sequences {
		pages.Close()
	}
	c.SetBudget(0)
}

// minPages is enough for a few lookups at once. The queue may hold them whatever the budget.
const minPages = 8

// trim evicts pages until the rest fit. Pages that are never evicted may fill the whole
// budget, so the queue is always allowed an eighth of it.
func (p *Pool) trim() {
	room := max(p.budget-p.kept-p.reserved, p.budget/8)
	chances := favouredMarks * p.queue.pages // or readers could mark pages as fast as they are unmarked
	for p.queue.bytes > room && p.queue.pages > minPages {
		e := p.queue.pop()
		if chances > 0 && e.marks.Load() > 0 {
			e.marks.Add(-1)
			p.queue.push(e)
			chances--
		} else {
			e.page.evict()
			p.evicted++
		}
	}
}
