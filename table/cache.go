package table

import (
	"example.com/hoptable/internal/memory"
	"example.com/hoptable/table/internal/container"
	"example.com/hoptable/table/internal/labels"
)

// DefaultCacheBytes is the cache budget when [Options] sets none. A table of partial labels, as
// a large map has, gets as much more as keeps all of it decoded. No default is above an eighth
// of the memory that is free.
const DefaultCacheBytes = 256 << 20

// CacheBytes returns the budget of the table's cache, or its share of a [CachePool].
func (t *Table) CacheBytes() int64 { return t.opts.CacheBytes }

// openWithCache opens a file's layout, and returns the size of its cache. To find out how
// much memory is left takes longer than a pair, so a table that needs little does not ask.
func openWithCache(f *container.File, opts Options) (container.Stored, int64, error) {
	const little, decodedPerByte = 16 << 20, 64 // the second is of a graph's pages, at most
	open := func(cacheBytes int64) (container.Stored, int64, error) {
		stored, err := openLayout(f, container.Options{CacheBytes: cacheBytes, Jobs: opts.Jobs})
		return stored, cacheBytes, err
	}
	switch {
	case opts.Pool != nil:
		return open(opts.Pool.share(opts.CacheBytes, likedCache(f)))
	case opts.CacheBytes > 0:
		return open(opts.CacheBytes)
	case f.Size() <= little/decodedPerByte:
		stored, cacheBytes, err := open(DefaultCacheBytes)
		if err != nil || stored.Summary().DecodedBytes <= little {
			return stored, cacheBytes, err
		}
		stored.Close()
	}
	return open(memory.Cache(likedCache(f)))
}

// likedCache returns the default budget of a table where memory is plentiful.
func likedCache(f *container.File) int64 {
	if f.Kind != container.Labels {
		return DefaultCacheBytes
	}
	return max(DefaultCacheBytes, labels.LikedCache(f))
}
