package roads

import (
	"math"
	"slices"

	"example.com/hoptable/internal/geo"
	"example.com/hoptable/internal/graph"
)

// An arc is one direction of a stretch: twice the stretch's number, plus the side from
// which it is travelled.
type arc int32

func (a arc) stretch() int { return int(a >> 1) }
func (a arc) side() int    { return int(a & 1) }
func (a arc) reverse() arc { return a ^ 1 }

// A layout is ways that are cut into stretches at their junctions. The stretches are in
// the order of the ways' ids, and along each way.
type layout struct {
	profile   *Profile
	stretches []geo.Stretch
	tails     []int32 // by arc: the junction that it leaves
	local     []bool  // by arc
	junctions []junction
	exits     *graph.Graph // its edges lead from each junction to the arcs that leave it, open or not
}

type junction struct {
	id      int64 // the node's
	control control
}

func (l *layout) arcs() arc                 { return arc(len(l.tails)) }
func (l *layout) head(a arc) int32          { return l.tails[a.reverse()] }
func (l *layout) weight(a arc) graph.Weight { return l.stretches[a.stretch()].Weights[a.side()] }
func (l *layout) open(a arc) bool           { return l.weight(a) != graph.Unreachable }

// signal returns the weight of the wait at the end of an arc.
func (l *layout) signal(a arc) graph.Weight {
	if l.junctions[l.head(a)].control&(signalForward<<a.side()) == 0 {
		return 0
	}
	return geo.Weigh(l.profile.signal, 0)
}

// pieces visits the parts of a way that have all their nodes, as ranges of x.nodes.
func (x *extract) pieces(w *way, visit func(first, last int32)) {
	first := w.first
	for i := first; i <= w.last; i++ {
		if i == w.last || x.points[x.nodes[i]] == missing {
			if i-first > 1 {
				visit(first, i)
			}
			first = i + 1
		}
	}
}

// findJunctions marks the nodes where ways meet or end, or where traffic is controlled.
func (x *extract) findJunctions() []bool {
	seen, junction := make([]bool, len(x.ids)), make([]bool, len(x.ids))
	for i := range x.ways {
		x.pieces(&x.ways[i], func(first, last int32) {
			nodes := x.nodes[first:last]
			junction[nodes[0]], junction[nodes[len(nodes)-1]] = true, true
			for j, node := range nodes {
				if seen[node] && j > 0 && slices.Contains(nodes[:j], node) {
					junction[nodes[j-1]] = true // so that no stretch ends where it begins
				}
				junction[node] = junction[node] || seen[node] || x.controls[node] != 0
				seen[node] = true
			}
		})
	}
	return junction
}

func (x *extract) cut() *layout {
	isJunction := x.findJunctions()
	shapes := make([]geo.Point, len(x.nodes))
	for i, node := range x.nodes {
		shapes[i] = x.points[node]
	}
	size := 0 // lists that grew as they went would take twice the memory
	for i := range x.ways {
		x.pieces(&x.ways[i], func(first, last int32) {
			for _, node := range x.nodes[first+1 : last] {
				if isJunction[node] {
					size++
				}
			}
		})
	}
	l := &layout{
		profile: x.profile, stretches: make([]geo.Stretch, 0, size), junctions: make([]junction, 0, size),
		tails: make([]int32, 0, 2*size), local: make([]bool, 0, 2*size),
	}
	numbers := slices.Repeat([]int32{-1}, len(x.ids))
	number := func(node int32) int32 {
		if numbers[node] < 0 || x.controls[node]&barrier != 0 { // each road to a barrier is a dead end of its own
			numbers[node] = int32(len(l.junctions))
			l.junctions = append(l.junctions, junction{x.ids[node], x.controls[node]})
		}
		return numbers[node]
	}
	for _, w := range x.ways {
		x.pieces(&w, func(first, last int32) {
			if w.seconds > 0 && first == w.first && last == w.last {
				w.change(max(geo.Length(shapes[first:last]), 0.1) * 3.6 / float64(w.seconds))
			}
			for i := first + 1; i < last; i++ {
				if isJunction[x.nodes[i]] {
					l.stretches = append(l.stretches, w.stretch(shapes[first:i+1]))
					l.tails = append(l.tails, number(x.nodes[first]), number(x.nodes[i]))
					l.local = append(l.local, w.passages[0].local, w.passages[1].local)
					first = i
				}
			}
		})
	}
	l.exits = graph.Collect(len(l.junctions), graph.Columns{}, func(add func(graph.Edge)) {
		for a, tail := range l.tails {
			add(graph.Edge{From: tail, To: int32(a)})
		}
	})
	return l
}

func (w *way) stretch(shape []geo.Point) geo.Stretch {
	s := geo.Stretch{Way: w.id, Shape: shape, NoStop: w.ferry}
	metres := min(max(geo.Length(shape), 0.1), math.MaxInt32/100) // no edge may weigh 0
	for side, p := range w.passages {
		s.Weights[side] = graph.Unreachable
		if p.kmh > 0 {
			s.Weights[side] = geo.Weigh(min(metres*3.6/float64(p.kmh), math.MaxInt32/100), metres)
		}
	}
	return s
}
