package table

import (
	"path/filepath"
	"testing"

	"example.com/hoptable/bfs"
)

func TestClosedTablesLeaveNothingInTheirPool(t *testing.T) {
	t.Parallel()
	const budget = 1 << 20
	pool := NewCachePool(2)
	var tables []*Table
	for _, layout := range []Layout{Tiles, Labels} {
		space, _, err := bfs.FromGraph(bfs.Graph{
			Nodes: bfs.Named([]string{"a", "b", "c"}),
			Edges: []bfs.Edge{{From: 0, To: 1}, {From: 1, To: 2}},
		})
		path := filepath.Join(t.TempDir(), "line.hop")
		must(Build(t.Context(), path, must(space, err), BuildOptions{Layout: layout}))
		opened := must(Open(path, Options{CacheBytes: budget, Pool: pool}))
		if route := must(opened.Route(t.Context(), 0, 2)); route.Distance() != 2 {
			t.Errorf("%s give the route %v", layout, route)
		}
		tables = append(tables, opened)
	}
	if got := pool.Stats(); got.Budget != budget || got.Bytes == 0 {
		t.Errorf("with two tables the pool is %+v", got)
	}
	for _, opened := range tables {
		must(0, opened.Close())
	}
	if got := pool.Stats(); got.Budget != 0 || got.Bytes != 0 {
		t.Errorf("without tables the pool is %+v", got)
	}
}
