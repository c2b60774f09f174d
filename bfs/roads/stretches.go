package roads

import (
	"math"
	"slices"

	"example.com/hoptable/internal/geo"
	"example.com/hoptable/internal/graph"
)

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

// eachStretch visits the parts of ways between junctions, with the entries of x.nodes for their ends.
func (x *extract) eachStretch(isJunction []bool, visit func(w *way, first, last int32)) {
	for i := range x.ways {
		w := &x.ways[i]
		x.pieces(w, func(first, end int32) {
			for last := first + 1; last < end; last++ {
				if isJunction[x.nodes[last]] {
					visit(w, first, last)
					first = last
				}
			}
		})
	}
}

// A cutter makes a layout of an extract.
type cutter struct {
	x       *extract
	l       *layout
	shapes  []geo.Point     // by entry of x.nodes
	numbers []int32         // by node: its junction, or -1
	isVia   map[int64]bool  // by id
	gates   map[int32][]arc // by node: the arcs that leave a gate which is split
}

// cut uses up the extract, so that its memory is free for the graph.
func (x *extract) cut(mode *geo.Mode) *layout {
	isJunction := x.findJunctions()
	if x.changed != nil {
		x.eachStretch(isJunction, func(w *way, first, last int32) { x.cutAtChanges(w, first, last, isJunction) })
	}
	l := x.emptyLayout(mode, isJunction)
	c := cutter{x: x, l: l, isVia: map[int64]bool{}, gates: map[int32][]arc{}}
	c.numbers = slices.Repeat([]int32{-1}, len(x.ids))
	c.shapes = make([]geo.Point, len(x.nodes))
	for i, node := range x.nodes {
		c.shapes[i] = x.points[node]
	}
	for _, r := range x.restrictions {
		for _, id := range r.viaNodes {
			c.isVia[id] = true
		}
	}
	x.eachStretch(isJunction, c.addStretch)
	l.exits = graph.Collect(l.junctions(), graph.Columns{}, func(add func(graph.Edge)) {
		for a, tail := range l.tails {
			add(graph.Edge{From: tail, To: int32(a)})
		}
	})
	*x = extract{}
	return l
}

// emptyLayout has room for all stretches, since lists that grew as they went would take twice the memory.
func (x *extract) emptyLayout(mode *geo.Mode, isJunction []bool) *layout {
	size := 0
	x.eachStretch(isJunction, func(_ *way, _, last int32) {
		size++
		if x.controls[x.nodes[last]].leastRight() != allowed {
			size += 2 // for addGate
		}
	})
	return &layout{
		traveller:    x.traveller,
		mode:         mode,
		restrictions: x.restrictions,
		stretches:    make([]geo.Stretch, 0, size),
		controls:     make([]control, 0, size),
		viaNodes:     map[int32]int64{},
		tails:        make([]int32, 0, 2*size),
		rights:       make([]right, 0, 2*size),
	}
}

func (c *cutter) addStretch(w *way, first, last int32) {
	l, forward := c.l, c.l.arcs()
	s := geo.Stretch{Way: w.id, Shape: c.shapes[first : last+1], Street: w.street}
	s.NoStop, s.OffGround, s.Motorway = w.ferry, w.offGround, w.motorway
	metres := metresOf(s.Shape)
	speeds := w.street.Speeds
	if c.x.changed != nil && anyChange(c.x.changed[first:last]) {
		speeds, s.Street = c.changedSpeeds(w, first, last)
	}
	for side, kmh := range speeds {
		s.Weights[side] = graph.Unreachable
		if kmh > 0 {
			s.Weights[side] = l.mode.Weigh(min(metres*3.6/float64(kmh), longestMeasure), metres)
		}
		if kmh > 0 && s.Street.Speeds[side] == 0 {
			l.closures = append(l.closures, forward+arc(side))
		}
		if w.suspended[side] {
			l.suspended = append(l.suspended, forward+arc(side))
		}
		if w.circles[side] {
			l.circling = append(l.circling, forward+arc(side))
		}
	}
	ends := [2]int32{c.x.nodes[first], c.x.nodes[last]}
	l.add(s, [2]int32{c.junction(ends[0]), c.junction(ends[1])}, w.rights)
	for side, node := range ends {
		if c.splitsGate(node) {
			c.addGate(node, forward+arc(side))
		}
	}
}

const (
	shortestStretch = 0.1                 // metres, since no edge may weigh 0
	longestMeasure  = math.MaxInt32 / 100 // seconds or metres, so that several fit in a weight
)

func metresOf(shape []geo.Point) float64 {
	return min(max(geo.Length(shape), shortestStretch), longestMeasure)
}

func (l *layout) add(s geo.Stretch, tails [2]int32, rights [2]right) {
	l.stretches = append(l.stretches, s)
	l.tails = append(l.tails, tails[:]...)
	l.rights = append(l.rights, rights[:]...)
}

// changedSpeeds returns the average km/h of a stretch with changes. Only its street shows closures.
func (c *cutter) changedSpeeds(w *way, first, last int32) ([2]float32, *geo.Street) {
	speeds, street := w.street.Speeds, *w.street
	for side, kmh := range w.street.Speeds {
		if kmh == 0 {
			continue
		}
		if seconds, metres := c.x.travel(first, last, side, kmh); seconds > 0 {
			speeds[side] = float32(metres * 3.6 / seconds)
		}
		street.Speeds[side] = speeds[side]
		if c.x.changed[first][side] == closure { // then all its segments are closed
			street.Speeds[side] = 0
		}
	}
	return speeds, &street
}

// junction returns the number of a node's. Each road to a barrier is a dead end of its own.
func (c *cutter) junction(node int32) int32 {
	control := c.x.controls[node]
	if c.numbers[node] < 0 || control.blocks() || c.splitsGate(node) {
		c.numbers[node] = int32(c.l.junctions())
		if c.splitsGate(node) {
			control = 0 // addGate does its work
		}
		c.l.controls = append(c.l.controls, control)
		if id := c.x.ids[node]; c.isVia[id] {
			c.l.viaNodes[c.numbers[node]] = id
		}
	}
	return c.numbers[node]
}

// splitsGate reports whether a node is a gate in a graph without turns. Such a graph cannot
// tell passing a junction from touching it, so each road to the gate ends at a junction of its own.
func (c *cutter) splitsGate(node int32) bool {
	return !c.l.mode.Turns && c.x.controls[node].leastRight() != allowed
}

// addGate joins a road at a split gate to the earlier ones, by private stretches of no length.
func (c *cutter) addGate(node int32, leaving arc) {
	control := c.x.controls[node]
	r := control.lifted().leastRight()
	if r == forbidden {
		return
	}
	l := c.l
	s := l.stretches[leaving.stretch()]
	street := *s.Street
	kmh := max(street.Speeds[0], street.Speeds[1], minSpeed)
	street.Speeds = [2]float32{kmh, kmh}
	s.Street = &street
	s.Shape = []geo.Point{c.x.points[node], c.x.points[node]}
	s.Weights[0] = l.mode.Weigh(0, shortestStretch)
	s.Weights[1] = s.Weights[0]
	for _, earlier := range c.gates[node] {
		l.add(s, [2]int32{l.tails[earlier], l.tails[leaving]}, [2]right{r, r})
		if control.leastRight() == forbidden || l.shut(earlier.stretch()) || l.shut(leaving.stretch()) {
			l.suspend(l.arcs()-2, l.arcs()-1)
		}
	}
	c.gates[node] = append(c.gates[node], leaving)
}
