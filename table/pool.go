package table

import (
	"math"

	"example.com/hoptable/internal/cache"
	"example.com/hoptable/internal/memory"
)

// A CachePool is one cache for several tables. Each table brings a share of the budget, within
// which it may keep pages for good, and may use whatever the others leave of theirs. Closing a
// table takes its pages and its share out of the pool. A pool is safe for concurrent use.
type CachePool struct {
	pages  cache.Pool
	tables int64
	most   int64 // bytes that all default shares may add up to, by the memory that was free at first
}

// NewCachePool returns a pool for so many tables.
func NewCachePool(tables int) *CachePool {
	return &CachePool{tables: int64(max(tables, 1)), most: memory.Cache(math.MaxInt64)}
}

// share returns one table's part of a budget. If none is set, that is what the table would
// like to have, as far as memory allows every table as much.
func (p *CachePool) share(budget, liked int64) int64 {
	if budget <= 0 {
		return min(liked, p.most/p.tables)
	}
	return max(budget/p.tables, 1)
}

// CacheStats describe a [CachePool].
type CacheStats struct {
	Budget  int64 // bytes
	Bytes   int64 // in use
	Decoded int64 // pages, since the pool was made
	Evicted int64 // likewise
}

// Stats describes the pool as it is now.
func (p *CachePool) Stats() CacheStats { return CacheStats(p.pages.Stats()) }
