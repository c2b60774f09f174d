package table

import (
	"cmp"
	"slices"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/graph"
	"example.com/hoptable/internal/space"
)

// A nearList keeps the nearest of the targets that it is given, once each.
type nearList struct {
	units     space.Units
	neighbors []bfs.Neighbor
	within    graph.Weight // none that is farther can be kept
	most      int
	where     func(bfs.State) bool
}

func (l *nearList) add(index int, x bfs.State, w graph.Weight) {
	if w > l.within || l.where != nil && !l.where(x) {
		return
	}
	d, along := l.units.Split(w)
	l.neighbors = append(l.neighbors, bfs.Neighbor{Index: index, State: x, Distance: d, Along: along})
	if len(l.neighbors) == l.most || l.most > 0 && len(l.neighbors)/2 > l.most {
		l.within = l.units.Limit(l.sorted()[l.most-1].Distance)
	}
}

func (l *nearList) sorted() []bfs.Neighbor {
	slices.SortFunc(l.neighbors, func(a, b bfs.Neighbor) int {
		if a.Distance != b.Distance {
			return cmp.Compare(a.Distance, b.Distance)
		}
		return cmp.Or(cmp.Compare(a.State, b.State), a.Index-b.Index)
	})
	if l.most > 0 {
		l.neighbors = l.neighbors[:min(l.most, len(l.neighbors))]
	}
	return l.neighbors
}
