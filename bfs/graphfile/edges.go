package graphfile

import (
	"cmp"
	"hash/maphash"
	"math"
	"slices"
)

type edge struct {
	from, to node
	cost
}

func compareEdges(a, b edge) int {
	if a.from != b.from {
		return cmp.Compare(a.from, b.from)
	}
	return cmp.Or(cmp.Compare(a.to, b.to), cmp.Compare(a.weight, b.weight), cmp.Compare(a.along, b.along))
}

// A way is what a file says about the direction of an edge.
type way int

const (
	unsaid way = iota
	oneWay
	twoWay
)

func wayOf(directed bool) way {
	if directed {
		return oneWay
	}
	return twoWay
}

// An edgeSet is a list that sheds its repeats now and then, so that it grows
// with the graph and not with the file.
type edgeSet struct {
	list     []edge
	distinct int // the length of list after it last shed them
}

// compact sorts the list, and keeps the cheapest of each edge, and of those the one
// with the least second measure.
func (s *edgeSet) compact() {
	slices.SortFunc(s.list, compareEdges)
	s.list = slices.CompactFunc(s.list, func(a, b edge) bool { return a.from == b.from && a.to == b.to })
	s.distinct = len(s.list)
}

// lopsided returns an edge that is not listed backwards at the same cost. If there
// is one, it leaves the set compact.
func (s *edgeSet) lopsided() (edge, bool) {
	// The hashes of a symmetric list cancel out, which is far quicker than sorting.
	seed, sum := maphash.MakeSeed(), uint64(0)
	for _, e := range s.list {
		ends := uint64(uint32(min(e.from, e.to)))<<32 | uint64(uint32(max(e.from, e.to)))
		hash := maphash.Comparable(seed, [...]uint64{ends, math.Float64bits(e.weight), math.Float64bits(e.along)})
		sum += hash * uint64(cmp.Compare(e.from, e.to))
	}
	if sum == 0 {
		return edge{}, false
	}
	s.compact()
	for _, e := range s.list {
		if !s.hasMirror(e) {
			return e, true
		}
	}
	return edge{}, false
}

// hasReverse reports whether an edge of a compact set is listed backwards too.
func (s *edgeSet) hasReverse(e edge) bool {
	at, _ := slices.BinarySearchFunc(s.list, edge{e.to, e.from, cost{weight: -1}}, compareEdges)
	return at < len(s.list) && s.list[at].from == e.to && s.list[at].to == e.from
}

// hasMirror is hasReverse at the same cost.
func (s *edgeSet) hasMirror(e edge) bool {
	_, found := slices.BinarySearchFunc(s.list, edge{e.to, e.from, e.cost}, compareEdges)
	return found
}

// link adds an edge of the current line, unless it is closed.
func (r *reader) link(from, to node, w way, c cost) {
	r.declare(w)
	r.listed++
	switch {
	case from == to:
		r.loops++
		return
	case c == closed:
		r.closed++
		if r.paired && w == twoWay {
			r.shut[[2]node{from, to}] = true
		}
		return
	}
	s := &r.edges[w]
	if n := len(s.list); n == cap(s.list) {
		// Sorting is dear, and a sparse graph is not worth it.
		if n >= max(1<<20, 8*r.nodes.len, 2*s.distinct) {
			s.compact()
		}
		if !r.reserve(bytesPerEdge * int64(len(s.list))) {
			return
		}
		if size := max(64, 2*len(s.list)); size > cap(s.list) {
			s.list = append(make([]edge, 0, size), s.list...) // unlike append, make touches no page before it is used
		}
	}
	s.list = append(s.list, edge{from, to, c})
}

// leaveOut counts an edge of which an end is a mark for none, and keeps the other end.
func (r *reader) leaveOut(ends ...string) {
	r.listed++
	r.closed++
	for _, name := range ends {
		if name != "" && !r.isMark(name) {
			r.node(name)
		}
	}
}

// declare records the first line that says that edges go this way.
func (r *reader) declare(w way) {
	if r.said[w] == 0 {
		r.said[w] = r.line.Number
	}
}

// takeNumbered is the shortcut for lines of two nodes from 1..n and a weight, of
// which there must be width.
func (r *reader) takeNumbered(w way, width int) func([]int64) bool {
	return func(n []int64) bool {
		if len(n) != width || !r.isNumbered(n[0]) || !r.isNumbered(n[1]) {
			return false
		}
		cost, ok := r.wholeCost(n, 2, -1)
		if ok {
			r.link(node(n[0]), node(n[1]), w, cost)
		}
		return ok
	}
}
