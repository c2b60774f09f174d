package table

import (
	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/space"
)

// WithSites is for hoptable's own commands. It returns a view of a table of roads in which
// the caller says where each state lies, such as on one side of a road. The view shares all
// else with t: it is never closed itself, and must not be used once t is.
func (t *Table) WithSites(sites space.Sites) *Table {
	s := *t.space
	s.Sites = sites
	return &Table{
		public: space.Seal[bfs.Space](&s), space: &s, opts: t.opts, info: t.info,
		file: t.file, stored: t.stored, complete: t.complete, live: t.live,
	}
}
