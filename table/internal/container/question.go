package container

import (
	"cmp"

	"example.com/hoptable/bfs"
)

// A Pair is table.Pair, for the layouts.
type Pair struct{ Source, Target bfs.State }

// Check returns an error unless both states are in the space.
func (p Pair) Check(space *bfs.Space) error {
	return cmp.Or(space.Check(p.Source), space.Check(p.Target))
}

// Missing marks an answer whose source a layout does not store.
const Missing bfs.Distance = -2

// A RowVisitor is given the distances from source i of some list. It is called
// from several goroutines at once, and row is valid until it returns.
type RowVisitor = func(i int, row []bfs.Distance) error

// Options are those of table.Options that a stored layout obeys.
type Options struct {
	CacheBytes int64
	Jobs       int
}

// A Shard is table.Shard, for the layouts.
type Shard struct{ Index, Count int }

// A Summary is the size of a table.
type Summary struct {
	Version      int
	Layout       Layout
	States       int
	Sources      int
	Shard        Shard
	Hubs         int64
	Bytes        int64
	DecodedBytes int64
}
