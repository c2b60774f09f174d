package server

import (
	"context"
	"net/http"
	"sync"
)

// A budget is the memory that all clients together may make the server use. Each connection
// has one claim on it, which grows before the bytes are spent: on a header, a body, the work
// and the answer. Three rules keep some clients from shutting out the others:
//
//   - A claim must leave eight times its size free, up to an eighth of the budget. So large
//     claims never take the room of small ones.
//   - The claims that wait for more hold a quarter of the budget at most.
//   - None waits for more than half. With the rule before, there is room for any of them once
//     the others are done, so they cannot wait for each other.
type budget struct {
	total   int64
	largest int64 // that one request may need, by what the machine has; it may be over the total

	mu      sync.Mutex
	held    int64         // by all claims
	waiting int64         // the part of that whose claims wait for more
	freed   chan struct{} // is closed when a claim shrinks; nil if nobody would notice
}

// A claim is a part of a budget. One goroutine uses it at a time.
type claim struct {
	budget *budget
	bytes  int64
}

var (
	errBusy   = refusef(http.StatusServiceUnavailable, causeBusy, "the server is busy: try again")
	errNoRoom = tooLargef("the server has too little memory for this request: ask for less at a time")
)

// fits reports whether there is room for a claim beside so many bytes of others.
func (b *budget) fits(bytes, others int64) bool {
	return others+bytes+min(8*bytes, b.total/8) <= b.total
}

// inUse returns the bytes of all claims.
func (b *budget) inUse() int64 {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.held
}

// resize sets the size of the claim at once, or fails.
func (c *claim) resize(bytes int64) error {
	b := c.budget
	b.mu.Lock()
	defer b.mu.Unlock()
	switch {
	case c.set(bytes):
		return nil
	case b.fits(bytes, b.total/8):
		return errBusy
	}
	return errNoRoom // to try again would be of no use
}

// shrink gives back all but so many bytes.
func (c *claim) shrink(bytes int64) {
	_ = c.resize(min(bytes, c.bytes)) // only growth can fail
}

// await sets the size of the claim as soon as there is room. One of over half the budget
// counts as half, which makes it the only such.
func (c *claim) await(ctx context.Context, bytes int64) error {
	b := c.budget
	if bytes > b.largest {
		return errNoRoom
	}
	bytes = min(bytes, b.total/2)
	b.mu.Lock()
	defer b.mu.Unlock()
	for !c.set(bytes) {
		if ctx.Err() != nil || b.waiting+c.bytes > b.total/4 {
			return errBusy
		}
		c.wait(ctx)
	}
	return nil
}

// set resizes the claim if there is room. The budget is locked.
func (c *claim) set(bytes int64) bool {
	b := c.budget
	if bytes > c.bytes && !b.fits(bytes, b.held-c.bytes) {
		return false
	}
	if bytes < c.bytes && b.freed != nil {
		close(b.freed)
		b.freed = nil
	}
	b.held += bytes - c.bytes
	c.bytes = bytes
	return true
}

// wait unlocks the budget until some claim shrinks or ctx ends.
func (c *claim) wait(ctx context.Context) {
	b := c.budget
	if b.freed == nil {
		b.freed = make(chan struct{})
	}
	freed := b.freed
	b.waiting += c.bytes
	b.mu.Unlock()
	select {
	case <-freed:
	case <-ctx.Done():
	}
	b.mu.Lock()
	b.waiting -= c.bytes
}
