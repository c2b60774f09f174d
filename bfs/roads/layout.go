package roads

import (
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
	*traveller
	mode         *geo.Mode
	stretches    []geo.Stretch
	tails        []int32         // by arc: the junction that it leaves
	rights       []right         // by arc
	controls     []control       // by junction
	viaNodes     map[int32]int64 // by junction: its node's id, if a restriction leads through that
	exits        *graph.Graph    // its edges lead from each junction to the arcs that leave it, open or not
	restrictions []restriction
	circling     []arc // those that go round roundabouts
	closures     []arc // those that changes close, but which are open until private roads are worked out
	suspended    []arc // those that are closed only by the classes to avoid, or at the time of the build
}

func (l *layout) junctions() int            { return len(l.controls) }
func (l *layout) arcs() arc                 { return arc(len(l.tails)) }
func (l *layout) head(a arc) int32          { return l.tails[a.reverse()] }
func (l *layout) weight(a arc) graph.Weight { return l.stretches[a.stretch()].Weights[a.side()] }
func (l *layout) open(a arc) bool           { return l.weight(a) != graph.Unreachable }
func (l *layout) isFerry(a arc) bool        { return l.stretches[a.stretch()].NoStop }

// shut reports whether a stretch is closed from both sides.
func (l *layout) shut(stretch int) bool { return !l.open(arc(2*stretch)) && !l.open(arc(2*stretch+1)) }

func (l *layout) setWeight(a arc, w graph.Weight) { l.stretches[a.stretch()].Weights[a.side()] = w }

// ahead returns what the node at the end of an arc does to traffic.
func (l *layout) ahead(a arc) control { return l.controls[l.head(a)] }

// wait returns the weight of any signal at the end of an arc.
func (l *layout) wait(a arc) graph.Weight {
	if !l.ahead(a).has(signal, a.side()) {
		return 0
	}
	return l.mode.Weigh(l.signal, 0)
}

// metres returns those of a weight.
func (l *layout) metres(w graph.Weight) float64 {
	if l.mode.Shortest {
		return float64(w>>geo.AlongBits) / 10
	}
	return float64(w&(1<<geo.AlongBits-1)) / 10
}

func (l *layout) close(arcs []arc) {
	for _, a := range arcs {
		l.setWeight(a, graph.Unreachable)
	}
}

func (l *layout) suspend(arcs ...arc) {
	l.close(arcs)
	l.suspended = append(l.suspended, arcs...)
}

// bearing returns the direction in which an arc sets out.
func (l *layout) bearing(a arc) float64 {
	shape := l.stretches[a.stretch()].Shape
	i, step := 0, 1
	if a.side() == 1 {
		i, step = len(shape)-1, -1
	}
	start := shape[i]
	for n := 1; n < len(shape) && shape[i] == start; n++ {
		i += step
	}
	return geo.Bearing(start, shape[i])
}
